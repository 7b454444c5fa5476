"""Where parcels lie: in which block, in which view."""

from functools import lru_cache
from math import cos, radians

import h3.api.basic_int as h3

from territory.rules import hexes
from territory.rules.blocks import Block, Box, block_at, wrap_lng
from territory.rules.hexes import Cell

MAX_PARCELS_IN_VIEW = 32


@lru_cache(maxsize=65_536)
def block_of(parcel: Cell) -> Block:
    return block_at(*hexes.centre(parcel))


@lru_cache(maxsize=16_384)
def borders_of(parcel: Cell) -> list[Block]:
    return sorted(set(map(block_of, h3.grid_disk(parcel))) - {block_of(parcel)})


@lru_cache(maxsize=16_384)
def box_of(parcel: Cell) -> Box:
    """A parcel's cells stray a little beyond its hexagon, so the hexagon's box is widened."""
    lat, lng = hexes.centre(parcel)
    corners = h3.cell_to_boundary(parcel)
    north = 1.25 * max(abs(corner[0] - lat) for corner in corners)
    east = 1.25 * max(abs(wrap_lng(corner[1] - lng)) for corner in corners)
    return Box(max(-90, lat - north), lng - east, min(90, lat + north), lng + east)


@lru_cache(maxsize=16_384)
def _around(parcel: Cell) -> list[tuple[Cell, Box]]:
    return [(other, box_of(other)) for other in set(h3.grid_disk(parcel)) - {parcel}]


def parcels_in(view: Box, resolution: int) -> list[Cell] | None:
    """The parcels that show in a view, or None if there are too many. A street's view is never too wide."""
    south, west, north, east = view
    lat, lng = (south + north) / 2, wrap_lng((west + east) / 2)
    street = max(north - south, (east - west) * cos(radians(lat))) < 0.03
    found = [hexes.parcel_of(hexes.cell_at(lat, lng, resolution))]
    for parcel in found:
        for other, (low, left, high, right) in _around(parcel):
            if low <= north and high >= south and other not in found:
                apart = abs(wrap_lng((left + right - west - east) / 2))
                if apart <= (right - left + east - west) / 2:
                    found.append(other)
        if len(found) > MAX_PARCELS_IN_VIEW:
            return found[:MAX_PARCELS_IN_VIEW] if street else None
    return found
