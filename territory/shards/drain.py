"""Playing what waits in the shards of one number: each world in order, and the worlds in turn.

A drain holds a world's shard and plays the oldest commands. When one needs more shards, it stores those
before it, lets go, and takes the larger set. It then plays the commands of all those shards in order of
arrival, so the shards are in step when that command's turn comes, and nobody waits for another worker.
"""

import time
from collections.abc import Sequence
from enum import Enum, IntEnum, auto
from itertools import batched, takewhile

from cachetools import LRUCache

from . import waiting, waking
from .kept_tables import tables_in_memory, versions_of
from .locks import LONG_PATIENCE_MS, PATIENCE_MS, Busy, Hold, NeedsShards, holding, holding_free, shard_key
from .playing import play_alone, play_together
from .waiting import Queued, next_commands, waiting_worlds

__all__ = ["Lane", "Left", "drain", "drain_world", "tables_in_memory"]

# A worker turns to its other shards after this long.
SLICE_SECONDS = 0.25
# Each may be a savepoint, and PostgreSQL slows down past 64 of those.
WORLDS_TOGETHER = 32


class Lane(Enum):
    """What a worker plays: ordinary commands, bulky ones, or both where there is no other worker."""

    LIVE = auto()
    BULK = auto()
    BOTH = auto()


class Left(IntEnum):
    """What a drain leaves. Over several worlds, the greatest counts."""

    NOTHING = 0
    BLOCKED = 1  # commands that need a shard which somebody else holds
    MORE = 2


# By the key of a home shard: the key of the shard that was busy at the last try, and its version then.
_obstacles: LRUCache[int, tuple[int, dict[int, int]]] = LRUCache(1000)


def drain(home: int, lane: Lane = Lane.BOTH) -> Left:
    """Plays for a slice of time."""
    deadline = time.monotonic() + SLICE_SECONDS
    while (left := _round(home, lane)) is Left.MORE and time.monotonic() < deadline:
        pass
    return left


def _round(home: int, lane: Lane) -> Left:
    """One batch for each world. Those with little to play go first, and share transactions."""
    mine = []
    for world in waiting_worlds(home):
        if world.bulky and lane is Lane.LIVE:
            waking.wake_bulk(world.world_id, home)
        else:
            mine.append(world)
    alone = [world.world_id for world in mine if world.many or world.bulky]
    small = [world.world_id for world in mine if not (world.many or world.bulky)]
    left: dict[int, Left] = {}
    if len(small) > 1:
        for some in batched(small, WORLDS_TOGETHER, strict=False):
            left |= _drain_together(some, home, lane)
    for world_id in small + alone:
        if world_id not in left:
            left[world_id] = drain_world(world_id, home, lane)
    return max(left.values(), default=Left.NOTHING)


def _drain_together(world_ids: Sequence[int], home: int, lane: Lane) -> dict[int, Left]:
    """A world that is missing from the result must be played alone."""
    with holding_free(world_ids, home) as holds:
        queued = next_commands(holds, home)
        commands = {id_: own for id_, some in queued.items() if (own := _in_lane(some, lane))}
        ready = [hold for hold in holds if hold.world_id in commands]
        played = play_together(ready, commands) if ready else {}
    return {id_: _left_after(queued[id_], count) for id_, count in played.items()}


def drain_world(world_id: int, home: int, lane: Lane) -> Left:
    """Plays one batch."""
    wanted, patience = {home}, _patience(shard_key(world_id, home))
    try:
        with holding_free([world_id], home) as holds:
            return _play_next(holds[0], home, lane) if holds else Left.BLOCKED
    except NeedsShards as needs:
        wanted |= needs.shards
    while True:
        try:
            with holding(world_id, wanted, patience) as hold:
                return _play_next(hold, home, lane)
        except NeedsShards as needs:
            # The set only grows until a batch is through, so this ends.
            wanted |= needs.shards
        except Busy as busy:
            if busy.shard is not None:
                key = shard_key(world_id, busy.shard)
                _obstacles[shard_key(world_id, home)] = key, versions_of([key])
            return Left.BLOCKED


def _play_next(hold: Hold, home: int, lane: Lane) -> Left:
    queued = next_commands([hold], home)[hold.world_id]
    if commands := _in_lane(queued, lane):
        return _left_after(queued, len(commands)) if play_alone(hold, commands) else Left.MORE
    return Left.BLOCKED if queued else Left.NOTHING


def _in_lane(commands: list[Queued], lane: Lane) -> list[Queued]:
    """Live play stops at a bulky command. The bulk worker also plays what lies between two of them."""
    if lane is Lane.BULK:
        return commands[: max((count for count, one in enumerate(commands, 1) if one.bulky), default=0)]
    return list(takewhile(lambda command: not command.bulky, commands)) if lane is Lane.LIVE else commands


def _left_after(queued: Sequence[Queued], played: int) -> Left:
    """Whatever came after the queue was read has its own wake-up, so a short batch is the last."""
    return Left.NOTHING if played == len(queued) < waiting.MAX_COMMANDS else Left.MORE


def _patience(home_key: int) -> int:
    """How many milliseconds to wait for a lock, while holding others.

    A shard that is stuck is not waited for, or it would hold up this worker's other worlds too. One that is
    only busy is, or a command that needs several busy shards might never find them all free.
    """
    if not (obstacle := _obstacles.pop(home_key, None)):
        return PATIENCE_MS
    key, version = obstacle
    return 1 if versions_of([key]) == version else LONG_PATIENCE_MS
