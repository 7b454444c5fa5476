"""How much hex land lies in a view."""

from collections import defaultdict
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from config.lib.sql import query
from territory.models import Parcel, World
from territory.rules import hexes
from territory.rules.blocks import Box
from territory.rules.hexes import Cell
from territory.rules.hexes.grid import bits_in, cell_of, full_mask
from territory.rules.hexes.parcels import packed

from . import places
from .masks import unpack


def land_in(world: World, view: Box) -> dict[str, float]:
    """A cell counts if its centre is in view. In a view wider than the live map's, a whole parcel does."""
    parcels = places.parcels_in(view, world.resolution)
    if parcels is None:
        return _by_parcel(world.pk, view)
    land: dict[str, float] = defaultdict(float)
    rows = Parcel.objects.filter(world=world, parcel__in=parcels).values_list("parcel", "side_id", "cells")
    shown: dict[Cell, int] = {}
    for parcel, side, cells in rows:
        if parcel not in shown:
            lats, lngs = _centres(parcel)
            between = (lngs - view.west) % 360 <= view.east - view.west
            shown[parcel] = packed((view.south <= lats) & (lats <= view.north) & between)
        if count := (unpack(cells) & shown[parcel]).bit_count():
            land[side] += count * hexes.cell_area(parcel)
    return dict(land)


@lru_cache(maxsize=128)
def _centres(parcel: Cell) -> NDArray[np.float64]:
    """Latitudes and longitudes by bit. A bit that is no cell lies beyond the pole, out of any view."""
    mask = full_mask(parcel)
    centres = np.full((mask.bit_length(), 2), 180.0)
    for bit in bits_in(mask):
        centres[bit] = hexes.centre(cell_of(parcel, bit))
    return centres.T


def _by_parcel(world_id: int, view: Box) -> dict[str, float]:
    return dict(
        query(
            """SELECT side_id, cells * area_m2 / pieces
               FROM (SELECT side_id, sum(count) AS cells FROM territory_parcel
                     WHERE world_id = %(world)s AND (
                        centre && ST_MakeEnvelope(%(west)s, %(south)s, %(east)s, %(north)s, 4326) OR
                        centre && ST_MakeEnvelope(%(west)s - 360, %(south)s, %(east)s - 360, %(north)s, 4326))
                     GROUP BY side_id) seen
               JOIN territory_standing USING (side_id) WHERE world_id = %(world)s AND pieces > 0""",
            {"world": world_id, **view._asdict()},
        )
    )
