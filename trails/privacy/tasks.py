"""Celery's tasks. Each calls one function."""

from territory.clock import every

from . import erasure, retention


@every(3600)
def forget_old_positions() -> None:
    retention.forget_old()


@every(10)
def finish_erasures() -> None:
    erasure.finish_erasures()
