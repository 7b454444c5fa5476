"""Celery's tasks. Each takes ids and calls one function."""

from celery import shared_task

from . import health, upkeep
from .clock import every
from .shards import drain, waking


@shared_task
def play_shard(shard: int) -> None:
    waking.awake(shard)
    if drain.drain(shard):
        waking.wake([shard])


@every(2)
def sweep() -> None:
    """Covers a wake-up that was lost, or a worker that died in the middle of one."""
    waking.wake(waking.waiting_shards())


@every(600)
def expire() -> None:
    upkeep.queue_expiries()


@shared_task
def answer(queue: str) -> None:
    health.note_answer(queue)
