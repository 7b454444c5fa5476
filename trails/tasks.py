"""Celery's tasks. Each takes ids and calls one function."""

from celery import shared_task

from .intake import taking
from .sources.api import standing


@shared_task
def settle_waiting() -> None:
    taking.settle_waiting()


@shared_task
def note_walkers() -> None:
    standing.note_walkers()
