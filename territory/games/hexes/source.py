"""Reading the hex map from PostGIS, never beyond the shards that are held."""

from collections import defaultdict
from collections.abc import Collection, Iterator

import orjson

from config.lib.sql import array, query
from territory.games.base import Reach
from territory.rules.blocks import Block
from territory.rules.hexes import Cell, Guard, Mask, Plot, Side

from . import signs
from .masks import unpack
from .places import block_of

_PLOTS = """
    SELECT parcel, side_id, cells, NULL::jsonb, NULL::text, NULL::float, NULL::bigint[], NULL::jsonb
    FROM territory_parcel WHERE {0}
    UNION ALL SELECT parcel, side_id, NULL, cells, NULL, NULL, layers, signs FROM territory_trail WHERE {0}
    UNION ALL SELECT parcel, side_id, cells, NULL, key, until, NULL, NULL FROM territory_guard WHERE {0}
""".format("world_id = %(world)s AND parcel = ANY(%(parcels)s::bigint[])")

_LINKS = """
    SELECT block, borders FROM territory_parcel WHERE {0}
    UNION SELECT block, borders FROM territory_trail WHERE {0}
""".format("world_id = %(world)s AND side_id = %(side)s AND borders <> '{}'")

_ESTATE = """
    SELECT parcel, land.cells, trail.cells
    FROM (SELECT parcel, cells FROM territory_parcel WHERE {0}) land
    FULL JOIN (SELECT parcel, cells FROM territory_trail WHERE {0}) trail USING (parcel)
""".format("world_id = %(world)s AND side_id = %(side)s AND block = ANY(%(blocks)s::int[])")


def _trail(stored: str | None) -> dict[Cell, float]:
    return dict(orjson.loads(stored)) if stored else {}


class Stored:
    """The `Source` of a board."""

    def __init__(self, world_id: int, reach: Reach) -> None:
        self.world_id = world_id
        self.reach = reach
        self.rows_read = 0
        self.signs: dict[tuple[Cell, Side], signs.Signs] = defaultdict(dict)
        self._given: dict[Side, set[Block]] = defaultdict(set)

    def plots(self, parcels: Collection[Cell]) -> dict[Cell, Plot]:
        self.reach.require(map(block_of, parcels))
        plots: dict[Cell, Plot] = defaultdict(Plot)
        rows = query(_PLOTS, {"world": self.world_id, "parcels": array(parcels)})
        self.rows_read += len(rows)
        for parcel, side, cells, trail, key, until, layers, signed in rows:
            if key:
                plots[parcel].guards[key] = Guard(unpack(cells), side, until)
            elif trail:
                plots[parcel].trails[side] = _trail(trail)
                self.signs[parcel, side] = signs.unpack(parcel, orjson.loads(signed))
                if layers:
                    plots[parcel].layers[side] = frozenset(layers)
            else:
                plots[parcel].land[side] = unpack(cells)
        return dict(plots)

    def estate(self, side: Side, parcels: Collection[Cell]) -> Iterator[tuple[Cell, Mask, dict[Cell, float]]]:
        """The side's rows in these parcels' blocks, and in every block that a chain of its rows borders on.

        Those blocks are all required, even empty ones: a clanmate there could otherwise lengthen the walls
        at the same moment. The side's land in other cities is neither read nor locked.
        """
        given = self._given[side]
        blocks = set(map(block_of, parcels)) - given
        if not blocks:
            return
        links = defaultdict(set)
        for block, borders in query(_LINKS, {"world": self.world_id, "side": side}):
            links[block].update(borders)
        frontier = list(blocks)
        for block in frontier:
            fresh = links[block] - blocks - given
            blocks |= fresh
            frontier += fresh
        self.reach.require(blocks)
        given |= blocks
        rows = query(_ESTATE, {"world": self.world_id, "side": side, "blocks": array(blocks)})
        self.rows_read += len(rows)
        for parcel, land, trail in rows:
            yield parcel, unpack(land or b""), _trail(trail)

    def parcels_with(self, tables: Collection[str], side: Side | None) -> list[Cell]:
        """The parcels where a side, or anybody, has rows in these tables."""
        where = "world_id = %(world)s" + (" AND side_id = %(side)s" if side else "")
        sql = " UNION ".join(f"SELECT parcel FROM territory_{table} WHERE {where}" for table in tables)
        return [parcel for (parcel,) in query(sql, {"world": self.world_id, "side": side})]
