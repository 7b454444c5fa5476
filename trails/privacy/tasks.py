"""Celery's tasks. Each calls one function."""

from celery import shared_task

from . import erasure, retention


@shared_task
def forget_old_positions() -> None:
    retention.forget_old()


@shared_task
def remove_closed_accounts() -> None:
    erasure.remove_closed_accounts()


@shared_task
def finish_erasures() -> None:
    erasure.finish_erasures()
