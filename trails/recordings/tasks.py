"""Celery's tasks for uploads."""

from celery import shared_task

from territory.clock import every

from . import playing


@shared_task
def play_upload(upload_id: int) -> None:
    playing.play_upload(upload_id)


@every(5)
def sweep_uploads() -> None:
    """Covers a wake-up that was lost, or a worker that died."""
    playing.wake_waiting()


@every(3600)
def forget_uploads() -> None:
    playing.forget_old()
