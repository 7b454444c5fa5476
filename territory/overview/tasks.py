from celery import shared_task

from . import painter


@shared_task
def repaint() -> None:
    painter.catch_up(seconds=20, gather_s=10)
