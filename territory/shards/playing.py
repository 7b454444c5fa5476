"""Playing commands whose shards are held, and finding the one at fault when that fails."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import nullcontext

from django.db import InterfaceError, OperationalError, transaction
from kombu.exceptions import KombuError
from redis import RedisError

from territory.games.turns import MustGoFirst

from . import crashes, meters
from .batch import Batch, log, log_entry, read_players, storing
from .kept_tables import take_tables
from .locks import Hold, NeedsShards
from .waiting import Queued

logger = logging.getLogger(__name__)

# A command is tried again after these for as long as it takes, so they must be no fault of its own.
OUTAGES = (OperationalError, InterfaceError, RedisError, KombuError, ConnectionError)


def play_together(holds: Sequence[Hold], commands: Mapping[int, Sequence[Queued]]) -> dict[int, int]:
    """Plays several worlds in one transaction, since a commit for each would cost more than its play.

    Returns how many commands were played, by world. A world in which anything out of the way happens is left
    out, to be played alone.
    """
    with crashes.marked(commands[holds[0].world_id][0], "together") as crashed:
        if crashed:
            return {}
        try:
            with storing(holds[0]) as batches:
                tried = [Batch(kept, commands[kept.hold.world_id]) for kept in take_tables(holds)]
                read_players(tried)
                batches += filter(_plays_cleanly, tried)
        except Exception as error:
            if _is_outage(error):
                raise
            return {}
    return {batch.hold.world_id: batch.done for batch in batches}


def _plays_cleanly(batch: Batch) -> bool:
    try:
        with nullcontext() if batch.only_in_memory else transaction.atomic():
            batch.play()
    except Exception as error:
        if _is_outage(error):
            raise
        return False
    return True


def play_alone(hold: Hold, commands: Sequence[Queued]) -> bool:
    """Plays one world's commands, or as many of the first as can be played now. Returns whether all were."""
    with crashes.marked(commands[0], "alone" if len(commands) == 1 else "first") as crashed:
        if len(commands) > 1 and crashed >= crashes.CRASHES_BEFORE_SPLITTING:
            return all(play_alone(hold, [command]) for command in commands)
        if crashed >= crashes.CRASHES_ALONE:
            _set_aside(hold, commands[0], "WorkerDied")
            return True
        return _play(hold, commands)


def _play(hold: Hold, commands: Sequence[Queued]) -> bool:
    (kept,) = take_tables([hold])
    was_cold = kept.table is None
    batch = Batch(kept, commands)
    try:
        with storing(hold) as batches:
            read_players([batch])
            batch.play()
            batches.append(batch)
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
        # The batch is narrowed until the command at fault fails alone, on a table fresh from the database.
        if len(commands) > 1:
            _play(hold, commands[: batch.done if 0 < batch.done < len(commands) else len(commands) // 2])
        elif was_cold:
            _set_aside(hold, commands[0], type(error).__name__, error)
        return False
    return batch.done == len(commands)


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
