"""Doorsteps as cells, and which of them can bear on a route or a fence."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil

from ..sphere import LatLng, distance_m
from . import grid, parcels
from .grid import Cell, Mask, Masks


def lies_in(cells: Iterable[tuple[Cell, Mask]], doorsteps: Masks) -> bool:
    return not any(mask & ~doorsteps.get(parcel, 0) for parcel, mask in cells)


def _disk(cell: Cell, cell_m2: float, radius_m: float) -> list[Cell]:
    """At least the cells of this size that a circle round a place in this one reaches."""
    return grid.disk(cell, ceil(1.3 * radius_m / cell_m2**0.5) + 1)


@lru_cache(maxsize=256)
def circle(centre: LatLng, radius_m: float, res: int) -> Masks:
    """The cells whose centres lie in a circle. The result is shared, so leave it as it is."""
    middle = grid.cell_at(*centre, res)
    around = _disk(middle, grid.cell_area(grid.parcel_of(middle)), radius_m)
    return grid.masks_of(cell for cell in around if distance_m(centre, grid.centre(cell)) <= radius_m)


def with_rim(cells: Masks) -> Masks:
    """These cells, and those that touch them."""
    around = {other: grid.full_mask(other) for parcel in cells for other in (parcel, *parcels.seams(parcel))}
    return grid.union([*cells.items(), *parcels.beside(around, cells).items()])


def near(centres: Iterable[LatLng], radius_m: float, line: Masks) -> list[LatLng]:
    """The circles that can change what a route or fence takes: those that touch it, or touch one that does.

    A pocket touches the line and is connected, so no other circle can help to cover one.
    """
    if not line:
        return []
    res = grid.cell_resolution(next(iter(line)))
    waiting = {}
    for centre in centres:
        parcel = grid.parcel_of(grid.cell_at(*centre, res))
        waiting[centre] = _disk(parcel, grid.cell_area(parcel) * grid.full_mask(parcel).bit_count(), radius_m)
    found, reached = [], [line]
    for cells in reached:
        for centre, its_parcels in list(waiting.items()):
            if cells.keys().isdisjoint(its_parcels):
                continue
            own = circle(centre, radius_m, res)
            if any(mask & cells.get(parcel, 0) for parcel, mask in own.items()) or parcels.beside(own, cells):
                del waiting[centre]
                found.append(centre)
                reached.append(own)
    return sorted(found)
