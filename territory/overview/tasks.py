from celery import shared_task

from . import pyramid


@shared_task
def repaint() -> None:
    """Takes a small share of one core at most. On a crowded server the overview lags, and play does not."""
    pyramid.catch_up(seconds=0.2)
