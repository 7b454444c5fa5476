"""Celery's tasks. Each takes ids and calls one function."""

from celery import shared_task

from .checkpoints import checkpoint_if_due


@shared_task
def checkpoint() -> None:
    """Asked every hour, since the clock's own count starts again with the server."""
    checkpoint_if_due()
