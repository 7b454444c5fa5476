from celery import shared_task

from . import edits, reports


@shared_task
def forget_old_positions() -> None:
    reports.forget_old_tracks()
    edits.forget_old_trails()
