"""Celery's tasks. Each calls one function."""

from celery import shared_task

from . import closing, forgetting


@shared_task
def follow_clocks() -> None:
    closing.follow_clocks()


@shared_task
def forget_guests() -> None:
    forgetting.forget_due()
