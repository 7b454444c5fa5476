"""Following a border through one parcel, as a walk from corner to corner.

At a corner three cells meet: a wall on the left, a free cell on the right, and a cell ahead. If that is a
wall too, the border turns right, else left. A corner belongs to the parcel of the cell ahead, and is numbered
there by that cell's bit and by which of its neighbours is the wall.
"""

from collections.abc import Callable, Container
from functools import lru_cache

import numpy as np

from . import grid, parcels
from .grid import Cell, Mask

Corner = tuple[Cell, int]  # a parcel, and a number: bit << 4 | wall's place among the neighbours << 1

_BITS = [1 << (number >> 4) for number in range(128)]


class _Shape:
    """Where each turn leads, learnt as it is first taken. All regular parcels of a resolution are alike."""

    def __init__(self) -> None:
        self.within = [-1] * (7**grid.DEPTH << 4)
        self._sides: dict[int, int] = {}  # for a turn that leaves the parcel, by which of its sides
        self._entries: dict[tuple[int, int], int] = {}  # and where it arrives, by the side that it enters

    def turn(self, parcel: Cell, number: int) -> Corner:
        if (side := self._sides.get(number)) is not None:
            other = grid.tracts_around(parcel)[side]
            if grid.is_regular(other):
                key = number, grid.tracts_around(other).index(parcel)
                if (entry := self._entries.get(key)) is None:
                    entry = self._entries[key] = _turn(parcel, number)[1]
                return other, entry
        other, reached = _turn(parcel, number)
        if other == parcel:
            self.within[number] = reached
        elif grid.is_regular(parcel):
            self._sides[number] = grid.tracts_around(parcel).index(other)
        return other, reached


@lru_cache(maxsize=16)
def _shape(resolution_or_parcel: int) -> _Shape:
    return _Shape()


def follow(start: Corner, walls: Mask, stops: Container[int] = ()) -> tuple[Corner, list[int], int]:
    """Go on until the border leaves the parcel or comes to a stop.

    Returns the corner reached, the numbers of those passed, and how many of them were right turns.
    """
    parcel, number = start
    shape = _shape(grid.cell_resolution(parcel) if grid.is_regular(parcel) else parcel)
    within, passed, right_turns = shape.within, [], 0
    octets = walls.to_bytes(parcels.MASK_BYTES, "little")  # a shift would copy the mask at every corner
    while True:
        passed.append(number)
        if octets[number >> 7] & _BITS[number & 127]:
            number += 1
            right_turns += 1
        if (reached := within[number]) < 0:
            other, reached = shape.turn(parcel, number)
            if other != parcel:
                return (other, reached), passed, right_turns
        number = reached
        if number in stops:
            return (parcel, number), passed, right_turns


def _turn(parcel: Cell, number: int) -> Corner:
    """The next corner. The lowest bit of the number is set for a right turn."""
    cell = grid.cell_of(parcel, number >> 4)
    ring, place = grid.neighbours(cell), number >> 1 & 7
    wall, ahead = (cell, ring[(place + 2) % len(ring)]) if number & 1 else (ring[place], ring[place - 1])
    parcel, bit = grid.locate(ahead)
    return parcel, bit << 4 | grid.neighbours(ahead).index(wall) << 1


def leading_onto(parcel: Cell, cells: Mask, walls: Callable[[Cell], Mask]) -> set[int]:
    """The numbers of the corners at which a border comes onto one of these wall cells."""
    inland, rings = parcels.inland(parcel)
    bits = parcels.flags(cells & inland).nonzero()[0]
    around = parcels.flags(walls(parcel)).take(rings.take(bits, axis=0))
    rows, places = (around > around.take([1, 2, 3, 4, 5, 0], axis=1)).nonzero()
    numbers = set((bits.take(rows) << 4 | places << 1).tolist())
    for cell in grid.cells_in(parcel, cells & ~inland):
        ring = [walls(other) >> bit & 1 for other, bit in map(grid.locate, grid.neighbours(cell))]
        for place, wall in enumerate(ring):
            if wall > ring[place + 1 - len(ring)]:
                numbers.add(grid.bit_of(cell) << 4 | place << 1)
    return numbers


def cells_ahead(numbers: list[int]) -> Mask:
    flags = np.zeros(7**grid.DEPTH, bool)
    flags[np.array(numbers) >> 4] = True
    return parcels.packed(flags)


def free_cell(corner: Corner) -> Cell:
    parcel, number = corner
    ring = grid.neighbours(grid.cell_of(parcel, number >> 4))
    return ring[((number >> 1 & 7) + 1) % len(ring)]
