"""Telling workers that a shard has commands. A wake-up carries nothing, so it may be lost or doubled."""

from collections.abc import Iterable
from contextlib import suppress

from celery import current_app

from config.lib.broker import BROKER_ERRORS, broker, first_within
from config.lib.sql import query

from .meters import backlogs

# Every play worker listens here too, for shards whose own worker is down or stuck in another shard.
SPARE_QUEUE = "shard.spare"
SILENT_SECONDS = 3


def queue_name(shard: int) -> str:
    return f"shard.{shard}"


def wake(shards: Iterable[int]) -> None:
    # With the broker away the commands are safe in the queue, and the sweep finds them.
    with suppress(*BROKER_ERRORS):
        for shard in shards:
            if first_within(f"woken:{shard}", 2):
                _send("play_shard", shard, queue_name(shard))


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
            _send("stand_in", shard, SPARE_QUEUE)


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


def _send(task: str, shard: int, queue: str) -> None:
    current_app.send_task(
        f"territory.tasks.{task}", [shard], queue=queue, expires=60, retry=False, ignore_result=True
    )


def waiting_shards() -> list[int]:
    return [shard for (shard,) in query("SELECT DISTINCT shard FROM territory_queuedcommand")]
