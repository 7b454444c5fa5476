"""One side's land and trail as far as the board knows them, with what has been derived from the land."""

from collections.abc import Iterable
from dataclasses import dataclass

from . import grid, parcels
from .corners import Corner
from .grid import Cell, Mask

# Where a border leaves a tract, how many corners it passed there, and how many of them were right turns.
Arc = tuple[Corner, int, int]


@dataclass(eq=False)
class Piece:
    """Land that is connected within one parcel, and the cells of other parcels that touch it."""

    parcel: Cell
    mask: Mask
    exits: list[tuple[Cell, Mask]]


class Estate:
    """Each cached fact depends on the land in a single tract, and is forgotten when that land changes."""

    def __init__(self) -> None:
        self.land: dict[Cell, Mask] = {}
        self.trail: dict[Cell, dict[Cell, float]] = {}
        self.tracts: set[Cell] = set()  # every tract that has, or had, some of the land
        self.base_cells: set[Cell] = set()
        self.arcs: dict[Cell, dict[Corner, Arc]] = {}
        self._pieces: dict[Cell, list[Piece]] = {}

    def set_land(self, parcel: Cell, mask: Mask) -> None:
        if mask == self.land.get(parcel, 0):
            return
        if mask:
            self.land[parcel] = mask
        else:
            del self.land[parcel]
        self._pieces.pop(parcel, None)
        tract: Cell | None = parcel
        while tract and (self.arcs or tract not in self.tracts):
            self.arcs.pop(tract, None)
            self.tracts.add(tract)
            tract = grid.parent(tract)
        if not tract:
            self.base_cells.add(grid.base_cell(parcel))

    def owned(self, cells: Iterable[Cell]) -> list[Cell]:
        """Those of the cells that are land."""
        owned = []
        for cell in cells:
            parcel, bit = grid.locate(cell)
            if parcel in self.land and self.land[parcel] >> bit & 1:
                owned.append(cell)
        return owned

    def pieces(self, parcel: Cell, cells: Mask) -> list[Piece]:
        """The pieces that hold any of these cells."""
        cells &= self.land.get(parcel, 0)
        if not cells:
            return []
        known = self._pieces.setdefault(parcel, [])
        found = [piece for piece in known if piece.mask & cells]
        for piece in found:
            cells &= ~piece.mask
        while cells:
            mask = parcels.flood(parcel, cells & -cells, self.land[parcel])
            seams = parcels.seams(parcel).items()
            exits = [(other, seam.across(mask)) for other, seam in seams if mask & seam.near]
            found.append(Piece(parcel, mask, exits))
            known.append(found[-1])
            cells &= ~mask
        return found
