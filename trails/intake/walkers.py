"""Reading and writing where a player's walk stands."""

import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

import orjson

from config.lib import clock
from config.lib.sql import array, query, upsert
from territory.games.turns import Json
from territory.models import World
from territory.rules.outings import Diary, Doors, Walking
from territory.rules.walking import Fences, Walk
from trails.models import Walker
from trails.outings.doorsteps import doors_of, store_doors
from trails.outings.fences import fences_of

DUE_STEP_S = 300
REMEMBERED_S = 30
KEY = ("player_id", "world_id")
# Changes with every write to the row, whoever makes it.
_VERSION = "t.xmin::text || t.seen_at::text"

# The ids of a world and a player.
Who = tuple[int, int]
Unpacked = tuple[Walk, list[Walking]]


@dataclass
class State:
    """A row of `Walker`, unpacked."""

    walk: Walk
    diary: Diary

    def dump(self) -> bytes:
        outings = self.diary.dump()
        return orjson.dumps(self.walk.dump() | ({"outings": outings} if outings else {}))

    def columns(self, dumped: bytes, now: float) -> Json:
        # A fix that waits may yet show that the outing goes on.
        waiting = self.walk.waiting
        due = self.walk.due if waiting else None
        return {
            "state": orjson.Fragment(dumped),
            "waiting": waiting,
            "riding": self.walk.riding,
            "due_at": _early(self.diary.due, now) if due is None else due,
            "silent_at": self.diary.silent_at,
        }


def _unpack(stored: str | bytes) -> Unpacked:
    data = orjson.loads(stored)
    return Walk.load(data), list(map(Walking.load, data.get("outings", ())))


def _early(due: float | None, now: float) -> float | None:
    """Looking too early does no harm, and a row whose indexed columns stay the same is cheap to rewrite."""
    if due is not None and (rounded := due - due % DUE_STEP_S) > now + DUE_STEP_S:
        return rounded
    return due


class _Written(NamedTuple):
    version: str
    stored: str | bytes
    unpacked: Unpacked


class _Memory:
    """What this process wrote lately. A runner's next fix mostly finds it, and is spared the reading."""

    def __init__(self) -> None:
        self._new: dict[Who, _Written] = {}
        self._old: dict[Who, _Written] = {}
        self._since = time.monotonic()

    def take(self, who: Who) -> _Written | None:
        return self._new.pop(who, None) or self._old.pop(who, None)

    def keep(self, written: dict[Who, _Written]) -> None:
        if time.monotonic() > self._since + REMEMBERED_S:
            self._old, self._new, self._since = self._new, {}, time.monotonic()
        self._new |= written


_memory = _Memory()


class Walkers:
    """Those of one transaction, whose players are locked. A state that is not `put` back changes nothing."""

    def __init__(self, whose: Collection[Who], now: float) -> None:
        self._now = now
        self._stored: dict[Who, str | bytes] = {}
        self._unpacked: dict[Who, Unpacked] = {}
        self._rows: dict[Who, Json] = {}
        known = {who: written for who in whose if (written := _memory.take(who))}
        for world_id, player_id, stored in query(
            f"""SELECT world_id, player_id, CASE WHEN {_VERSION} <> version THEN state END
                FROM unnest(%s::bigint[], %s::bigint[], string_to_array(%s, '|'))
                     AS v (world_id, player_id, version)
                JOIN trails_walker t USING (world_id, player_id)""",
            [
                array(world_id for world_id, _player in whose),
                array(player_id for _world, player_id in whose),
                "|".join([known[who].version if who in known else "none" for who in whose]),
            ],
        ):
            who = world_id, player_id
            if stored is None:
                _version, stored, self._unpacked[who] = known[who]
            self._stored[who] = stored

    def get(self, who: Who, world: World, doors: Doors, fences: Fences) -> State:
        unpacked = self._unpacked.pop(who, None)
        walk, outings = unpacked or _unpack(self._stored.get(who, "{}"))
        return State(walk, Diary(outings, doors, world.limits, fences))

    def put(self, who: Who, state: State) -> None:
        self._stored[who] = dumped = state.dump()
        self._unpacked[who] = state.walk, state.diary.outings
        self._rows[who] = {"world_id": who[0], "player_id": who[1], **state.columns(dumped, self._now)}

    def store(self) -> None:
        seen = {"seen_at": clock.moment(self._now).isoformat()}
        rows = [row | seen for row in self._rows.values()]
        written = {}
        for world_id, player_id, version in upsert(
            Walker, KEY, rows, give=f"world_id, player_id, {_VERSION}"
        ):
            if unpacked := self._unpacked.get(who := (world_id, player_id)):
                written[who] = _Written(version, self._stored[who], unpacked)
        _memory.keep(written)


def state_of(world: World, player_id: int) -> State:
    stored = Walker.objects.filter(world=world, player_id=player_id).values_list("state", flat=True).first()
    walk, outings = _unpack(stored or "{}")
    return State(walk, Diary(outings, doors_of(world, player_id), world.limits, fences_of(world, player_id)))


@contextmanager
def editing(world: World, player_id: int) -> Iterator[State]:
    """For a change that plays no fix. The caller has locked the player."""
    state = state_of(world, player_id)
    yield state
    store_doors(player_id, state.diary.doors)
    rows = Walker.objects.filter(world=world, player_id=player_id).values("world_id", "player_id", "seen_at")
    upsert(Walker, KEY, [{**row, **state.columns(state.dump(), clock.now())} for row in rows])
