"""Finding a side's nearest cell."""

from collections.abc import Iterable
from math import ceil

from territory.rules import hexes
from territory.rules.hexes import Board, Cell, Mask, Masks, Side
from territory.rules.sphere import LatLng, distance_m

_GROUP = 49  # the cells under one grandchild of a parcel are that many bits in a row


def _width_m(parcel: Cell) -> float:
    """A little less than the distance between the centres of two of its cells that touch."""
    return float(hexes.cell_area(parcel) ** 0.5)


def nearest_own(board: Board, side: Side, cell: Cell, within_m: float) -> Cell | None:
    """The side's nearest land or trail, from centre to centre."""
    around = hexes.masks_of(hexes.disk(cell, ceil(1.3 * within_m / _width_m(hexes.parcel_of(cell)))))
    nearest = nearest_within(board, side, cell, around, trail=True)
    return nearest if nearest and distance_m(hexes.centre(cell), hexes.centre(nearest)) <= within_m else None


def nearest_within(board: Board, side: Side, cell: Cell, area: Masks, trail: bool) -> Cell | None:
    """The side's nearest land among the cells of an area, or with `trail` its nearest land or trail."""
    board.load(area)
    own: list[Cell] = []
    for parcel, mask in area.items():
        plot = board.plots[parcel]
        laid = hexes.masks_of(plot.trails.get(side, ())).get(parcel, 0) if trail else 0
        own += hexes.cells_in(parcel, mask & (plot.land.get(side, 0) | laid))
    here = hexes.centre(cell)
    return min(own, key=lambda one: (distance_m(here, hexes.centre(one)), one), default=None)


def nearest_among(land: Iterable[tuple[Cell, Mask]], place: LatLng) -> Cell | None:
    """The nearest of these cells. Groups of 49 are ranked first, by one cell of each."""

    def away(cell: Cell) -> float:
        return distance_m(place, hexes.centre(cell))

    groups = [
        (away(hexes.cells_in(parcel, group & -group)[0]), parcel, group)
        for parcel, mask in land
        for shift in range(0, mask.bit_length(), _GROUP)
        if (group := mask & ((1 << _GROUP) - 1) << shift)
    ]
    if not groups:
        return None
    reach = min(groups)[0] + 10 * _width_m(groups[0][1])  # no group is wider than ten cells
    near = [hexes.cells_in(parcel, group) for metres, parcel, group in groups if metres <= reach]
    return min((cell for cells in near for cell in cells), key=away)
