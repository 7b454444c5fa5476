"""Reading and writing where a player's walk stands."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import orjson

from config.lib.sql import upsert
from territory.games.turns import Json
from territory.models import World
from territory.rules.outings import Diary, Doors
from territory.rules.walking import Fences, Walk
from trails.models import Walker
from trails.outings.doorsteps import doors_of, store_doors
from trails.outings.fences import fences_of


@dataclass
class State:
    """A row of `Walker`, unpacked."""

    walk: Walk
    diary: Diary

    @classmethod
    def load(cls, stored: str | bytes, world: World, doors: Doors, fences: Fences) -> "State":
        data = orjson.loads(stored)
        return cls(Walk.load(data), Diary(data.get("outings", ()), doors, world.limits, fences))

    def dump(self) -> bytes:
        outings = self.diary.dump()
        return orjson.dumps(self.walk.dump() | ({"outings": outings} if outings else {}))

    def columns(self, dumped: bytes) -> Json:
        # A fix that waits may yet show that the outing goes on.
        due = self.walk.due
        return {
            "state": orjson.Fragment(dumped),
            "waiting": self.walk.waiting,
            "riding": self.walk.riding,
            "due_at": self.diary.due if due is None else due,
            "silent_at": self.diary.silent_at,
        }


def state_of(world: World, player_id: int) -> State:
    stored = Walker.objects.filter(world=world, player_id=player_id).values_list("state", flat=True).first()
    return State.load(stored or "{}", world, doors_of(world, player_id), fences_of(world, player_id))


@contextmanager
def editing(world: World, player_id: int) -> Iterator[State]:
    """For a change that plays no fix. The caller has locked the player."""
    state = state_of(world, player_id)
    yield state
    store_doors(player_id, state.diary.doors)
    rows = Walker.objects.filter(world=world, player_id=player_id).values("world_id", "player_id", "seen_at")
    upsert(Walker, ["player_id", "world_id"], [{**row, **state.columns(state.dump())} for row in rows])
