from celery import shared_task

from . import arrivals, fetching


@shared_task
def check_connections() -> None:
    fetching.check_all_due()


@shared_task
def follow_arrivals() -> None:
    arrivals.follow_uploads()


@shared_task
def forget_arrivals() -> None:
    arrivals.forget_old()
