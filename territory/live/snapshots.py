"""Reading areas whole, with all that is hidden in them."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

import orjson

from config.lib.sql import query
from territory.games import GAMES
from territory.games.turns import Json

from .changes import describe_sides, sides_in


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
