"""Celery's tasks for uploads."""

from celery import shared_task

from . import deleting
from .importer import Importer


@shared_task
def play_uploads() -> None:
    """A new upload sends this at once. The clock covers a lost wake-up and a worker that died."""
    Importer().see_through()


@shared_task
def forget_uploads() -> None:
    deleting.forget_old()
