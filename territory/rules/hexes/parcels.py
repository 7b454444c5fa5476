"""Connectivity of masks: flooding within a parcel, and crossing the seams between parcels."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from . import grid
from .grid import Cell, Mask, Masks

MASK_BYTES = 7**grid.DEPTH // 8 + 1


class _Lattice:
    """The one shape of all regular parcels of a resolution, laid out in rows so that a step is a shift."""

    def __init__(self, res: int) -> None:
        parcel = grid.parcel_of(grid.first_cell(grid.base_cells()[0], res))
        cells = grid.cells_in(parcel, grid.full_mask(parcel))
        positions = np.array([grid.local_position(cells[0], cell) for cell in cells])
        i, j = (positions - positions.min(axis=0) + 1).T
        self.width = int(j.max()) + 2
        self.place_of_bit = i * self.width + j
        self.bit_of_place = np.full((int(i.max()) + 2) * self.width, len(cells))
        self.bit_of_place[self.place_of_bit] = np.arange(len(cells))
        place_of = dict(zip(cells, self.place_of_bit, strict=True))
        steps = [place_of[other] - place_of[cells[0]] for other in grid.neighbours(cells[0])]
        self.rings = self.bit_of_place[self.place_of_bit[:, None] + steps]
        self.size = len(self.bit_of_place) // 8 + 1
        margin = self._grow(self._lay_out(grid.full_mask(parcel)) ^ (1 << len(self.bit_of_place)) - 1)
        self.edge = self._permute(margin & (1 << len(self.bit_of_place)) - 1, self.place_of_bit)

    def _permute(self, bits: int, order: NDArray[np.int64]) -> int:
        return packed(flags(bits, self.size).take(order))

    def _lay_out(self, mask: Mask) -> int:
        return self._permute(mask, self.bit_of_place)

    def _grow(self, places: int) -> int:
        # A cell with its six neighbours is the sum of three unit segments, so three shifts are enough.
        places |= places << 1
        places |= places << self.width
        return places | places >> self.width + 1

    def grown(self, mask: Mask) -> Mask:
        return self._permute(self._grow(self._lay_out(mask)), self.place_of_bit)

    def flood(self, seeds: Mask, within: Mask) -> Mask:
        wet, room = self._lay_out(seeds), self._lay_out(within)
        # Open ground is crossed in strides: a lane is the cells that have eight in a row clear behind them.
        lanes = []
        for shift in (1, self.width):
            clear = room & room << shift
            for span in (1, 2, 4):
                clear &= clear << span * shift
            lanes.append((8 * shift, clear))
        while (wetter := self._grow(wet) & room) != wet:
            wet = wetter
            for shift, clear in lanes:
                wet |= wet << shift & clear | (wet & clear) >> shift
        return self._permute(wet, self.place_of_bit)


_lattice = cache(_Lattice)


def inland(parcel: Cell) -> tuple[Mask, NDArray[np.int64]]:
    """The cells whose neighbours can be looked up by bit, and the table of those neighbours' bits."""
    lattice = _lattice(max(grid.cell_resolution(parcel), grid.DEPTH))
    return grid.full_mask(parcel) ^ lattice.edge if grid.is_regular(parcel) else 0, lattice.rings


def layout(parcel: Cell) -> NDArray[np.int64]:
    """A regular parcel's bits by their place in the lattice. Around them stands the number of its cells."""
    lattice = _lattice(grid.cell_resolution(parcel))
    return lattice.bit_of_place.reshape(-1, lattice.width)


def flags(mask: int, size: int = MASK_BYTES) -> NDArray[np.bool]:
    """A mask of `size` bytes as an array."""
    return np.unpackbits(np.frombuffer(mask.to_bytes(size, "little"), np.uint8), bitorder="little").view(bool)


def packed(flags: NDArray[np.bool]) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def _beyond(cell: Cell) -> list[Cell]:
    parcel = grid.parcel_of(cell)
    return [other for other in grid.neighbours(cell) if grid.parcel_of(other) != parcel]


def flood(parcel: Cell, seeds: Mask, within: Mask) -> Mask:
    """The cells of `within` that are connected to a seed without leaving the parcel."""
    seeds &= within
    if not seeds or seeds == within:
        return seeds
    if within == grid.full_mask(parcel):
        return within
    if grid.is_regular(parcel):
        return _lattice(grid.cell_resolution(parcel)).flood(seeds, within)
    wet, dry = grid.cells_in(parcel, seeds), set(grid.cells_in(parcel, within ^ seeds))
    for cell in wet:
        reached = dry.intersection(grid.neighbours(cell))
        dry -= reached
        wet += reached
    return grid.masks_of(wet)[parcel]


def _grown(parcel: Cell, mask: Mask) -> Mask:
    """The cells of a mask, and those in the same parcel that touch them."""
    if grid.is_regular(parcel):
        return _lattice(grid.cell_resolution(parcel)).grown(mask)
    around = (other for cell in grid.cells_in(parcel, mask) for other in grid.neighbours(cell))
    return mask | grid.masks_of(around).get(parcel, 0)


def beside(cells: Masks, others: Masks) -> Masks:
    """Those of the cells that are not among the others, but touch one."""
    found = {}
    for parcel, mask in cells.items():
        touched = 0
        if here := others.get(parcel):
            mask &= ~here
            touched = _grown(parcel, here)
        for other, seam in seams(parcel).items():
            if (there := others.get(other, 0) & seam.far) and (open_ := mask & seam.near & ~touched):
                touched |= sum(1 << bit for bit in grid.bits_in(open_) if seam.touching[bit] & there)
        if mask & touched:
            found[parcel] = mask & touched
    return found


@dataclass
class Seam:
    """Where one parcel meets another: the cells on this side, and those that each touches on the other."""

    near: Mask
    far: Mask
    touching: dict[int, Mask]

    def across(self, mask: Mask) -> Mask:
        if mask & self.near == self.near:
            return self.far
        reached = 0
        for bit in grid.bits_in(mask & self.near):
            reached |= self.touching[bit]
        return reached


# Between regular parcels a seam depends only on which two of their sides meet: 36 at most a resolution.
_regular_seams: dict[tuple[int, int, int], Seam] = {}


@lru_cache(maxsize=4096)
def seams(parcel: Cell) -> dict[Cell, Seam]:
    """The parcel's seams, by neighbouring parcel."""
    if not grid.is_regular(parcel):
        return _survey(parcel, grid.full_mask(parcel))
    res = grid.cell_resolution(parcel)
    edge, found = _lattice(res).edge, {}
    for side, other in enumerate(grid.tracts_around(parcel)):
        if not grid.is_regular(other):
            return _survey(parcel, edge)
        key = res, side, grid.tracts_around(other).index(parcel)
        if key not in _regular_seams:
            _regular_seams[key] = _survey(parcel, edge)[other]
        found[other] = _regular_seams[key]
    return found


@lru_cache(maxsize=128)
def _survey(parcel: Cell, edge: Mask) -> dict[Cell, Seam]:
    found: dict[Cell, Seam] = {}
    for cell in grid.cells_in(parcel, edge):
        bit = grid.bit_of(cell)
        for other, mask in grid.masks_of(_beyond(cell)).items():
            seam = found.setdefault(other, Seam(0, 0, {}))
            seam.near |= 1 << bit
            seam.far |= mask
            seam.touching[bit] = mask
    return found
