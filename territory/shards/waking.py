"""Telling workers that a shard has commands. A wake-up carries nothing, so it may be lost or doubled."""

from collections.abc import Iterable
from contextlib import suppress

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


def wake(shards: Iterable[int], bulk: bool = False) -> None:
    """Wakes each shard's own worker, or the one that plays bulky commands. Each hands over to the other."""
    # With the broker away the commands are safe in the queue, and the sweep finds them.
    with suppress(*BROKER_ERRORS):
        for shard in shards:
            if first_within(f"{'bulk' if bulk else 'woken'}:{shard}", 2):
                _send_play(shard, bulk)


def wake_soon(shard: int, bulk: bool = False) -> None:
    """The worker plays its other worlds meanwhile, where waiting for a lock would hold them up."""
    with suppress(*BROKER_ERRORS):
        if first_within(f"soon:{shard}:{bulk}", RETRY_SECONDS * 0.9):
            _send_play(shard, bulk, countdown=RETRY_SECONDS)


def bulk_awake(shard: int) -> None:
    with suppress(*BROKER_ERRORS):
        broker().delete(f"bulk:{shard}")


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


def _send_play(shard: int, bulk: bool, countdown: float | None = None) -> None:
    task, queue = ("play_bulk", settings.BULK) if bulk else ("play_shard", queue_name(shard))
    _send(task, shard, queue, countdown)


def _send(task: str, shard: int, queue: str, countdown: float | None = None) -> None:
    current_app.send_task(
        f"territory.tasks.{task}",
        [shard],
        queue=queue,
        countdown=countdown,
        expires=60,
        retry=False,
        ignore_result=True,
    )


def waiting_shards() -> list[int]:
    return [shard for (shard,) in query("SELECT DISTINCT shard FROM territory_queuedcommand")]
