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


def _meets(parcel: Cell, view: Box) -> bool:
    box = box_of(parcel)
    apart = abs(wrap_lng((box.west + box.east - view.west - view.east) / 2))
    widths = box.east - box.west + view.east - view.west
    return box.south <= view.north and box.north >= view.south and apart <= widths / 2


def parcels_in(view: Box, resolution: int) -> list[Cell] | None:
    """The parcels that show in a view, or None if there are too many. A street's view is never too wide."""
    lat, lng = (view.south + view.north) / 2, wrap_lng((view.west + view.east) / 2)
    street = max(view.north - view.south, (view.east - view.west) * cos(radians(lat))) < 0.03
    found = [hexes.parcel_of(hexes.cell_at(lat, lng, resolution))]
    seen = set(found)
    for parcel in found:
        fresh = set(h3.grid_disk(parcel)) - seen
        seen |= fresh
        found += [other for other in fresh if _meets(other, view)]
        if len(found) > MAX_PARCELS_IN_VIEW:
            return found[:MAX_PARCELS_IN_VIEW] if street else None
    return found
