"""Where shapes lie: in which blocks, and in which area of the live map.

The areas are a loose quadtree. A shape belongs to the square that holds the south-west corner of its bounds,
in the finest grid whose squares are no smaller than it. So it is in exactly one area, and reaches at most one
square further north and east.
"""

from collections.abc import Sequence

from territory.rules.blocks import Block, Box, block_at, blocks_in
from territory.rules.triangles import Point, lat_lng
from territory.rules.triangles.plane import DEGREE, HALF_TURN, TURN, bounds, unwrap, wrap

# The squares of each grid, in millionths of a degree: from 2.8 km to half the globe.
SIZES = (25_000, 100_000, 2_000_000, HALF_TURN)
MAX_FINEST_IN_VIEW = 56
# A match's watchers see all of its field live, and towards the poles the squares grow narrow.
MAX_FINEST_IN_A_FIELD = 240
POLE = 90 * DEGREE


def flat(points: Sequence[Point]) -> list[Point]:
    """The points laid flat with the westernmost in [-180°, 180°), so the others may be east of 180°."""
    laid = unwrap(points)
    west = bounds(laid)[0]
    return [(x + wrap(west) - west, y) for x, y in laid]


def block_of(point: Point) -> Block:
    return block_at(*lat_lng(point))


def blocks_of(points: Sequence[Point]) -> set[Block]:
    """Every block that the shape's bounds touch, so two shapes that meet have a block in common."""
    west, south, east, north = bounds(unwrap(points))
    # A hair wider, or rounding could put a meridian and its copy a turn away in different blocks.
    return blocks_in(Box(south / DEGREE, (west - 1) / DEGREE, north / DEGREE, (east + 1) / DEGREE))


def area_of(points: Sequence[Point]) -> str:
    west, south, east, north = bounds(tuple(flat(points)))
    level = sum(size < max(east - west, north - south) for size in SIZES[:-1])
    return f"{level}-{(west + HALF_TURN) // SIZES[level]}-{(south + POLE) // SIZES[level]}"


def area_of_draft(points: Sequence[Point]) -> str:
    """It follows from P1 alone while the others are within 0.05°: a change of area would betray them."""
    (x, y), reach = points[0], SIZES[1] // 2
    return area_of([*points, (wrap(x - reach), y - reach), (wrap(x + reach), y + reach)])


def box_of(area: str) -> Box:
    level, column, row = map(int, area.split("-"))
    size = SIZES[level] / DEGREE
    south, west = row * size - 90, column * size - 180
    return Box(south, west, min(90, south + 2 * size), west + 2 * size)


def areas_in(view: Box, most: int = MAX_FINEST_IN_VIEW) -> list[str] | None:
    """The areas whose shapes can show in a view, or None if there are too many."""
    south, west, north, east = (round(degrees * DEGREE) for degrees in view)
    areas = []
    for level, size in enumerate(SIZES):
        columns = range((west + HALF_TURN) // size - 1, (east + HALF_TURN) // size + 1)
        rows = range(max(0, (south + POLE) // size - 1), (north + POLE) // size + 1)
        if len(columns) * len(rows) > most:
            return None
        areas += [f"{level}-{column % (TURN // size)}-{row}" for column in columns for row in rows]
    return list(dict.fromkeys(areas))
