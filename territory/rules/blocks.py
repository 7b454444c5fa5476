"""The map's top-level quadtree: square blocks of longitude and latitude, 156 km from south to north."""

from math import floor
from typing import NamedTuple

COLUMNS = 256
ROWS = COLUMNS // 2
COUNT = COLUMNS * ROWS
DEGREES = 360 / COLUMNS

Block = int


class Box(NamedTuple):
    """Degrees. A box across the antimeridian has a longitude beyond ±180."""

    south: float
    west: float
    north: float
    east: float


def _row(lat: float) -> int:
    return max(0, min(ROWS - 1, floor((lat + 90) / DEGREES)))


def _column(lng: float) -> int:
    return floor((lng + 180) / DEGREES)


def block_at(lat: float, lng: float) -> Block:
    return _row(lat) * COLUMNS + _column(lng) % COLUMNS


def blocks_in(box: Box) -> set[Block]:
    return {
        row * COLUMNS + column % COLUMNS
        for row in range(_row(box.south), _row(box.north) + 1)
        for column in range(_column(box.west), _column(box.east) + 1)
    }


def box_of(block: Block) -> Box:
    row, column = divmod(block, COLUMNS)
    south, west = row * DEGREES - 90, column * DEGREES - 180
    return Box(south, west, south + DEGREES, west + DEGREES)


def wrap_lng(lng: float) -> float:
    return (lng + 180) % 360 - 180
