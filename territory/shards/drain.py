"""Playing a shard's queue in order.

A drain holds its own shard and plays the oldest commands. When one needs more shards, it stores those
before it, lets go, and takes the larger set. It then plays the commands of all those shards in order of
arrival, so the shards are in step when that command's turn comes, and nobody waits for another worker.
"""

import logging
import time
from collections.abc import Sequence

from django.db import InterfaceError, OperationalError, transaction
from kombu.exceptions import KombuError
from redis import RedisError

from territory.games.turns import MustGoFirst
from territory.live.broadcast import Message, publish
from territory.live.changes import announce

from . import crashes, meters
from .batch import MAX_COMMANDS, Batch, Queued, log, log_entry, next_commands
from .kept_tables import KeptTables, keep_tables, tables_in_memory, take_tables, versions_of
from .locks import LONG_PATIENCE_MS, PATIENCE_MS, Busy, Hold, NeedsShards, holding
from .results import store_results

__all__ = ["drain", "tables_in_memory"]

logger = logging.getLogger(__name__)

# A worker turns to its other shards after this long.
SLICE_SECONDS = 0.25
# A command is tried again after these for as long as it takes, so they must be no fault of its own.
OUTAGES = (OperationalError, InterfaceError, RedisError, KombuError, ConnectionError)

# By home shard: the shard that was busy at the last try, and its version then.
_obstacles: dict[int, tuple[int, dict[int, int]]] = {}


def drain(home: int) -> bool:
    """Plays for a slice of time. Returns whether commands may be left."""
    deadline, patience = time.monotonic() + SLICE_SECONDS, _patience(home)
    wanted = {home}
    while True:
        try:
            with holding(wanted, patience) as hold:
                commands = next_commands(hold, home)
                # Whatever came after the queue was read has its own wake-up, so a short batch is the last.
                if not commands or (_play_marked(hold, commands) and len(commands) < MAX_COMMANDS):
                    return False
        except NeedsShards as needs:
            # The set only grows until a batch is through, so this ends.
            wanted |= needs.shards
            continue
        except Busy as busy:
            if busy.shard != home:
                _obstacles[home] = busy.shard, versions_of([busy.shard])
            return True
        if time.monotonic() > deadline:
            return True
        wanted = {home}


def _patience(home: int) -> int:
    """How long to wait for a lock, while holding others.

    A shard that is stuck is not waited for, or it would hold up those too. One that is only busy is, or a
    command that needs several busy shards might never find them all free.
    """
    if not (obstacle := _obstacles.pop(home, None)):
        return PATIENCE_MS
    shard, version = obstacle
    return PATIENCE_MS if versions_of([shard]) == version else LONG_PATIENCE_MS


def _play_marked(hold: Hold, commands: Sequence[Queued]) -> bool:
    with crashes.marked(commands) as count:
        if len(commands) > 1 and count >= crashes.CRASHES_BEFORE_SPLITTING:
            return all(_play_marked(hold, [command]) for command in commands)
        if count >= crashes.CRASHES_ALONE:
            _set_aside(hold, commands[0], "WorkerDied")
            return True
        return _play(hold, commands)


def _play(hold: Hold, commands: Sequence[Queued]) -> bool:
    """Plays the commands, or as many of the first as can be played now. Returns whether that was all."""
    kept = take_tables(hold)
    was_cold = not kept.tables
    batch = Batch(kept.hold, kept.tables, commands)
    try:
        _commit(hold, kept, batch)
    except MustGoFirst:
        _play(hold, commands[: batch.done])
        return False
    except NeedsShards:
        if 0 < batch.done < len(commands) and not _play(hold, commands[: batch.done]):
            return False
        raise
    except Exception as error:
        if _is_outage(error):
            raise
        # The batch is narrowed until the command at fault fails alone, on tables fresh from the database.
        if len(commands) > 1:
            _play(hold, commands[: batch.done if 0 < batch.done < len(commands) else len(commands) // 2])
        elif was_cold:
            _set_aside(hold, commands[0], type(error).__name__, error)
        return False
    return batch.done == len(commands)


def _commit(hold: Hold, kept: KeptTables, batch: Batch) -> None:
    messages: list[Message] = []
    stored: list[bool] = []
    try:
        with transaction.atomic():
            hold.confirm()
            transaction.on_commit(lambda: stored.append(True))
            batch.play()
            items = batch.save()
            store_results(batch.turns)
            kept.stamp(batch.commands[batch.done - 1].id)
            messages = announce(items, batch.turns)
    except Exception:
        if not stored:
            raise
        logger.exception("A batch was stored, but something that was to follow it failed")
    publish(messages)
    keep_tables(kept)
    meters.count_played(batch.entries, batch.turns)


def _is_outage(error: Exception) -> bool:
    """Whether a server failed, not the command. Class 54 is a statement past one of PostgreSQL's limits."""
    state = getattr(error.__cause__, "sqlstate", None) or ""
    return isinstance(error, OUTAGES) and not state.startswith("54")


def _set_aside(hold: Hold, command: Queued, reason: str, error: Exception | None = None) -> None:
    entry = log_entry(command, "failed", reason=reason[:60])
    with transaction.atomic():
        hold.confirm()
        log([entry])
    logger.error("Command %d (%s) is set aside: %s", command.id, command.kind, reason, exc_info=error)
    meters.count_played([entry], [])
