"""Telling workers that a shard has commands. A wake-up carries nothing, so it may be lost or doubled."""

from collections.abc import Iterable
from contextlib import suppress
from typing import cast

from celery import current_app
from django.conf import settings

from config.lib.broker import BROKER_ERRORS, broker, first_within
from config.lib.sql import query

from .meters import backlogs

# Every play worker listens here too, for shards whose own worker is down or stuck in another shard.
SPARE_QUEUE = "shard.spare"
SILENT_SECONDS = 3
# Commands whose shard somebody else holds are tried again after this long.
RETRY_SECONDS = 0.05


def queue_name(shard: int) -> str:
    return f"shard.{shard}"


def wake(shards: Iterable[int]) -> None:
    # With the broker away the commands are safe in the queue, and the sweep finds them.
    with suppress(*BROKER_ERRORS):
        for shard in shards:
            if first_within(f"woken:{shard}", 2):
                _send("play_shard", [shard], queue_name(shard))


def wake_soon(shard: int) -> None:
    """The worker plays its other worlds meanwhile, where waiting for a lock would hold them up."""
    with suppress(*BROKER_ERRORS):
        if first_within(f"soon:{shard}", RETRY_SECONDS * 0.9):
            _send("play_shard", [shard], queue_name(shard), RETRY_SECONDS)


def wake_bulk(world_id: int, shard: int, countdown: float | None = None) -> None:
    """Asks any bulk worker for the shard's next batch. While all are busy the sweep asks again and again."""
    with suppress(*BROKER_ERRORS):
        if first_within(f"bulk:{world_id}:{shard}", 2):
            _send("play_bulk", [world_id, shard, bulk_batch(world_id, shard)], settings.BULK, countdown)


def bulk_batch(world_id: int, shard: int) -> int:
    """The number of the next batch. A call for an earlier one has been answered already."""
    return int(cast(bytes | None, broker().get(f"bulk-batch:{world_id}:{shard}")) or 0)


def bulk_done(world_id: int, shard: int) -> None:
    with suppress(*BROKER_ERRORS), broker().pipeline() as pipeline:
        pipeline.incr(f"bulk-batch:{world_id}:{shard}")
        pipeline.expire(f"bulk-batch:{world_id}:{shard}", 3600)
        pipeline.delete(f"bulk:{world_id}:{shard}")
        pipeline.execute()


def awake(shard: int) -> None:
    """Called before a worker reads the queue: whatever is queued from now on needs a new wake-up."""
    with suppress(*BROKER_ERRORS), broker().pipeline(transaction=False) as pipeline:
        pipeline.delete(f"woken:{shard}")
        pipeline.set(f"heard:{shard}", 1, ex=SILENT_SECONDS)
        pipeline.execute()


def call_spare(shard: int) -> None:
    """Asks any worker to play the shard, unless its own has answered lately."""
    with suppress(*BROKER_ERRORS):
        if not broker().exists(f"heard:{shard}") and first_within(f"spare:{shard}", SILENT_SECONDS):
            _send("stand_in", [shard], SPARE_QUEUE)


def standing_in(shard: int) -> None:
    with suppress(*BROKER_ERRORS):
        broker().delete(f"spare:{shard}")


def sweep() -> None:
    """Covers a wake-up that was lost, and a worker that died or does not answer."""
    waiting = backlogs()
    wake(waiting)
    for shard, backlog in waiting.items():
        if backlog.delay > 1:
            call_spare(shard)


def _send(task: str, args: list[int], queue: str, countdown: float | None = None) -> None:
    current_app.send_task(
        f"territory.tasks.{task}",
        args,
        queue=queue,
        countdown=countdown,
        expires=60,
        retry=False,
        ignore_result=True,
    )


def waiting_shards() -> list[int]:
    return [shard for (shard,) in query("SELECT DISTINCT shard FROM territory_queuedcommand")]
