"""Celery's tasks for uploads."""

from territory.clock import every

from . import deleting
from .turns import TURNS


@every(1)
def play_uploads() -> None:
    """A new upload sends this at once. The clock covers a lost wake-up, a rest and a worker that died."""
    TURNS.work()


@every(3600)
def forget_uploads() -> None:
    deleting.forget_old()
