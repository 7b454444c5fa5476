from celery import shared_task

from . import delivery


@shared_task
def deliver() -> None:
    delivery.deliver(seconds=30)
