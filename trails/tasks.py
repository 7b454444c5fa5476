"""Celery's tasks. Each takes ids and calls one function."""

from territory.clock import every

from . import intake


@every(1)
def settle_waiting() -> None:
    intake.settle_waiting()
