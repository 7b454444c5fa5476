"""Telling workers that a shard has commands. A wake-up carries nothing, so it may be lost or doubled."""

from collections.abc import Iterable
from contextlib import suppress

from celery import current_app

from territory.broker import BROKER_ERRORS, broker, first_within
from territory.sql import query


def queue_name(shard: int) -> str:
    return f"shard.{shard}"


def wake(shards: Iterable[int]) -> None:
    # With the broker away the commands are safe in the queue, and the sweep finds them.
    with suppress(*BROKER_ERRORS):
        for shard in shards:
            if first_within(f"woken:{shard}", 2):
                current_app.send_task(
                    "territory.tasks.play_shard",
                    [shard],
                    queue=queue_name(shard),
                    expires=60,
                    retry=False,
                    ignore_result=True,
                )


def awake(shard: int) -> None:
    """Called before a worker reads the queue: whatever is queued from now on needs a new wake-up."""
    with suppress(*BROKER_ERRORS):
        broker().delete(f"woken:{shard}")


def waiting_shards() -> list[int]:
    return [shard for (shard,) in query("SELECT DISTINCT shard FROM territory_queuedcommand")]
