from celery import shared_task

from . import totals


@shared_task
def publish_distances() -> None:
    totals.publish_distances()
