"""Celery's tasks. Each takes ids and calls one function."""

from typing import Any

from celery import Task, shared_task
from celery.signals import task_prerun
from django.db import close_old_connections

from . import health, upkeep
from .clock import every
from .shards import drain, queue, waking
from .shards.deaths import time_limit


@task_prerun.connect
def check_connection(task: "Task[Any, Any]", **_: Any) -> None:
    """Workers keep their connections, and Celery would keep one that PostgreSQL's restart has broken."""
    if not task.request.is_eager:
        close_old_connections()


@shared_task
def play_shard(shard: int) -> None:
    waking.awake(shard)
    with time_limit():
        if drain.drain(shard):
            waking.wake([shard])


@shared_task
def stand_in(shard: int) -> None:
    waking.standing_in(shard)
    with time_limit():
        if drain.drain(shard):
            waking.call_spare(shard)


@every(2)
def sweep() -> None:
    waking.sweep()


@every(600)
def expire() -> None:
    upkeep.queue_expiries()


@every(600)
def drop_orphans() -> None:
    queue.drop_orphans()


@shared_task
def answer(queue: str) -> None:
    health.note_answer(queue)
