"""Playing a shard's queue in order.

A drain holds its own shard and plays the oldest commands. When one needs more shards, it stores those
before it, lets go, and takes the larger set. It then plays the commands of all those shards in order of
arrival, so the shards are in step when that command's turn comes, and nobody waits for another worker.
"""

import logging
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from cachetools import LRUCache
from django.db import InterfaceError, OperationalError, transaction

from territory.games.base import Table
from territory.games.turns import MustGoFirst
from territory.live.broadcast import publish
from territory.live.changes import announce
from territory.models import Shard
from territory.sql import array, query, upsert

from .batch import MAX_COMMANDS, Batch, Queued, log, log_entry, next_commands
from .locks import Busy, Hold, NeedsShards, holding
from .results import store_results

logger = logging.getLogger(__name__)

# A worker turns to its other shards after this long.
SLICE_SECONDS = 0.25
# The rows that a worker keeps in memory between batches, over all its shards.
WARM_ROWS = 100_000


@dataclass
class Warm:
    """Tables kept between batches. They hold good while these shards' versions are as they left them."""

    hold: Hold
    versions: dict[int, int]
    tables: dict[int, Table] = field(default_factory=dict)

    def weight(self) -> int:
        return 100 + sum(table.weight for table in self.tables.values())


warm_tables: LRUCache[frozenset[int], Warm] = LRUCache(WARM_ROWS, getsizeof=Warm.weight)


def drain(home: int) -> bool:
    """Plays for a slice of time. Returns whether commands may be left."""
    deadline = time.monotonic() + SLICE_SECONDS
    wanted = {home}
    while True:
        try:
            with holding(wanted) as hold:
                commands = next_commands(hold, home)
                # Whatever came after the queue was read has its own wake-up, so a short batch is the last.
                if not commands or (_play(hold, commands) and len(commands) < MAX_COMMANDS):
                    return False
        except NeedsShards as needs:
            # The set only grows until a batch is through, so this ends.
            wanted |= needs.shards
            continue
        except Busy:
            return True
        if time.monotonic() > deadline:
            return True
        wanted = {home}


def _play(hold: Hold, commands: Sequence[Queued]) -> bool:
    """Plays the commands, or as many of the first as can be played now. Returns whether that was all."""
    warm = _take_warm(hold)
    batch = Batch(warm.hold, warm.tables, commands)
    try:
        with transaction.atomic():
            batch.play()
            items = batch.save()
            store_results(batch.turns)
            warm.versions = dict.fromkeys(hold.shards, commands[batch.done - 1].id)
            upsert(Shard, ["number"], [{"number": n, "version": v} for n, v in warm.versions.items()])
            messages = announce(items, batch.turns)
    except MustGoFirst:
        _play(hold, commands[: batch.done])
        return False
    except NeedsShards:
        if batch.done and not _play(hold, commands[: batch.done]):
            return False
        raise
    except Exception as error:
        if _is_outage(error):
            raise
        _after_crash(hold, commands, batch.done, error)
        return False
    publish(messages)
    if warm.weight() <= WARM_ROWS:
        warm_tables[hold.shards] = warm
    return batch.done == len(commands)


def _is_outage(error: Exception) -> bool:
    """Whether the database failed, not the command. Class 54 is a statement past one of its limits."""
    state = getattr(error.__cause__, "sqlstate", None) or ""
    return isinstance(error, OperationalError | InterfaceError) and not state.startswith("54")


def _after_crash(hold: Hold, commands: Sequence[Queued], done: int, error: Exception) -> None:
    """Narrows the batch until the command at fault stands alone, then sets it aside."""
    if len(commands) > 1:
        _play(hold, commands[: done if 0 < done < len(commands) else len(commands) // 2])
        return
    logger.error("Command %d (%s) crashed and is set aside", commands[0].id, commands[0].kind, exc_info=error)
    with transaction.atomic():
        log([log_entry(commands[0], "failed", reason=type(error).__name__[:60])])


def _take_warm(hold: Hold) -> Warm:
    rows = query(
        "SELECT number, version FROM territory_shard WHERE number = ANY(%s::int[])", [array(hold.shards)]
    )
    versions = dict(rows)
    warm = warm_tables.pop(hold.shards, None)
    if warm and warm.versions == versions and warm.hold.plan.id == hold.plan.id:
        return warm
    return Warm(hold, versions)
