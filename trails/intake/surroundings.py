"""The places that bear on the fixes of many players: quiet zones, doorsteps, bases and worlds' areas."""

from collections.abc import Collection

import orjson

from config.lib.sql import array, query
from territory.models import World
from territory.rules.outings import Base, Door, Doors
from territory.rules.walking import Circle, Fences
from territory.rules.walking.fixes import Row
from territory.worlds.bounds import fences_in
from trails.outings import doorsteps

# All in one statement: a tracker's every fix is a transaction of its own.
_PLACES = """
    SELECT 'zone', player_id, json_build_array(lat, lng, radius_m)::text, id FROM trails_quietzone WHERE {0}
    UNION ALL SELECT 'door', player_id, json_build_array(key, lat, lng, private, shown_in)::text, id
    FROM territory_doorstep WHERE {0}
    UNION ALL SELECT 'base', player_id, json_build_array(world_id, lat, lng, at)::text, id
    FROM outings_base WHERE {0} ORDER BY id
""".format("player_id = ANY(%(players)s::bigint[])")


class Surroundings:
    """For one transaction, whose players are locked."""

    def __init__(self, player_ids: Collection[int]) -> None:
        self._zones: dict[int, list[Circle]] = {}
        self._doors: dict[int, list[Row]] = {}
        self._bases: dict[int, list[Row]] = {}
        for kind, player_id, stored, _id in query(_PLACES, {"players": array(player_ids)}):
            if kind == "zone":
                self._zones.setdefault(player_id, []).append(Circle(*orjson.loads(stored)))
            else:
                rows = self._doors if kind == "door" else self._bases
                rows.setdefault(player_id, []).append(orjson.loads(stored))

    def fences(self, world: World, player_id: int) -> Fences:
        return fences_in(world, self._zones.get(player_id, ()))

    def doors(self, world: World, player_id: int) -> Doors:
        if not world.has_doorsteps:
            return Doors(doorsteps.RANDOM, in_force=False)
        return Doors(
            doorsteps.RANDOM,
            [
                Door(key, lat, lng, private and world.pk not in shown_in)
                for key, lat, lng, private, shown_in in self._doors.get(player_id, ())
            ],
            [Base(*base) for only_in, *base in self._bases.get(player_id, ()) if only_in in (None, world.pk)],
        )

    def keep_doors(self, player_id: int, doors: Doors) -> None:
        if doors.made or doors.unmade:
            doorsteps.store_doors(player_id, doors)
            kept = [row for row in self._doors.get(player_id, ()) if row[0] not in doors.unmade]
            self._doors[player_id] = kept + [[*door, []] for door in doors.made]
