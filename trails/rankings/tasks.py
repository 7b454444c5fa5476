"""Celery's tasks. Each takes ids and calls one function."""

from territory.clock import every

from . import totals


@every(15)
def enter_distances() -> None:
    totals.enter_distances()
