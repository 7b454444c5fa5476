"""Celery's tasks. Each takes ids and calls one function."""

from random import Random
from typing import Any

from celery import Task, shared_task
from celery.signals import task_prerun
from django.db import close_old_connections

from .bots import playing as bots
from .shards import bulk, health, queue, waking
from .shards.crashes import time_limit
from .shards.drain import Lane, Left, drain
from .worlds import expiry


@task_prerun.connect
def check_connection(task: "Task[Any, Any]", **_: Any) -> None:
    """Workers keep their connections, and Celery would keep one that PostgreSQL's restart has broken."""
    if not task.request.is_eager:
        close_old_connections()


@shared_task
def play_shard(shard: int) -> None:
    waking.awake(shard)
    with time_limit():
        left = drain(shard, Lane.LIVE)
    if left is Left.MORE:
        waking.wake([shard])
    elif left is Left.BLOCKED:
        waking.wake_soon(shard)


@shared_task
def play_bulk(world_id: int, shard: int, batch: int) -> None:
    if batch == waking.bulk_batch(world_id, shard):
        with time_limit():
            bulk.play(world_id, shard)


@shared_task
def stand_in(shard: int) -> None:
    waking.standing_in(shard)
    with time_limit():
        if drain(shard, Lane.LIVE) is Left.MORE:
            waking.call_spare(shard)


@shared_task
def sweep() -> None:
    waking.sweep()


@shared_task
def expire() -> None:
    expiry.queue_expiries()


@shared_task
def drop_orphans() -> None:
    queue.drop_orphans()


@shared_task
def answer(queue: str) -> None:
    health.note_answer(queue)


@shared_task
def move_bots(world_id: int, district: str, lat: float, lng: float) -> None:
    bots.move_bots(world_id, district, (lat, lng), Random())
