"""A web process's copy of one area, shared by all its sockets that look at it."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import orjson

from territory.games import GAMES
from territory.games.turns import Json
from territory.sql import query

from .changes import describe_sides, sides_in


class Listener(Protocol):
    @property
    def player_id(self) -> int | None: ...

    def say(self, text: str) -> None: ...


class Place(NamedTuple):
    game: str
    world_id: int
    area: str


class Snapshot(NamedTuple):
    version: int
    items: dict[str, Json | None]
    sides: dict[str, Json]


def stored_versions(places: Collection[Place]) -> dict[Place, int]:
    rows = query(
        """SELECT world_id, area, version FROM territory_areaversion
           JOIN json_to_recordset(%s) AS wanted (world_id bigint, area text) USING (world_id, area)""",
        [orjson.dumps([{"world_id": place.world_id, "area": place.area} for place in places]).decode()],
    )
    versions = {(world_id, area): version for world_id, area, version in rows}
    return {place: versions.get(place[1:], 0) for place in places}


def read_snapshots(places: Collection[Place]) -> dict[Place, Snapshot]:
    """Versions are read first. Items may then be newer, which is harmless: a change holds whole items."""
    versions = stored_versions(places)
    areas = defaultdict(list)
    for game, world_id, area in places:
        areas[game, world_id].append(area)
    stored = {(game, id_): GAMES[game].snapshot(id_, some) for (game, id_), some in areas.items()}
    items = {place: stored[place[:2]].get(place.area, {}) for place in places}
    named = {place: sides_in(some.values()) for place, some in items.items()}
    sides = describe_sides(set().union(*named.values()))
    return {
        place: Snapshot(
            versions[place], items[place], {key: sides[key] for key in named[place] if key in sides}
        )
        for place in places
    }


@dataclass(eq=False)
class Room:
    """`version` is None while a snapshot is awaited; changes that come meanwhile are kept for after it."""

    place: Place
    listeners: set[Listener] = field(default_factory=set)
    version: int | None = None
    items: dict[str, Json] = field(default_factory=dict)
    sides: dict[str, Json] = field(default_factory=dict)
    _early: list[str] = field(default_factory=list)

    def enter(self, listener: Listener) -> None:
        self.listeners.add(listener)
        if self.version is not None:
            listener.say(self._whole())

    def fill(self, snapshot: Snapshot) -> None:
        self.version, self.sides = snapshot.version, snapshot.sides
        self.items = {key: item for key, item in snapshot.items.items() if item}
        self._say(self._whole())
        early, self._early = self._early, []
        for text in early:
            self.change(text)

    def change(self, text: str) -> None:
        """Applies the next change and passes it on. After a gap the room awaits a snapshot instead."""
        change = orjson.loads(text)
        if self.version is None or change["version"] > self.version + 1:
            self.version = None
            self._early = [*self._early[-100:], text]
        elif change["version"] > self.version:
            self.version = change["version"]
            self.sides |= change["sides"]
            for key, item in change["items"].items():
                if item:
                    self.items[key] = item
                else:
                    self.items.pop(key, None)
            self._say(text)

    def _say(self, text: str) -> None:
        for listener in self.listeners:
            listener.say(text)

    def _whole(self) -> str:
        self.sides = {key: self.sides[key] for key in sides_in(self.items.values()) if key in self.sides}
        whole = {"area": self.place.area, "version": self.version, "items": self.items, "sides": self.sides}
        return orjson.dumps({"type": "area", **whole}).decode()
