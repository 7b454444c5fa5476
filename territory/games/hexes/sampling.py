"""Which cell lies under each point of a grid. Asking H3 for every point would be far slower."""

from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import h3.api.basic_int as h3
import numpy as np
from numpy.typing import NDArray

from territory.rules.blocks import wrap_lng
from territory.rules.hexes import grid, parcels

CELLS = 7**grid.DEPTH
# A parcel that bends by more than this share of a cell, as on an edge of H3's icosahedron, is left to H3.
MAX_BEND = 0.05
PROBES_ACROSS = 9
# A parcel is measured by its farthest cells in these directions of the lattice.
OUTWARD = np.array([way for way in product((-1, 0, 1), repeat=2) if any(way)]).T

Degrees = NDArray[np.float64]


def cells_under(lats: Degrees, lngs: Degrees, resolution: int) -> tuple[list[int], NDArray[np.int32]]:
    """The parcels, and for each point its parcel's place among them times `CELLS`, plus its cell's bit."""
    probes = product(*(np.linspace(axis[0], axis[-1], PROBES_ACROSS).tolist() for axis in (lats, lngs)))
    found = {grid.parcel_of(h3.latlng_to_cell(lat, lng, resolution)) for lat, lng in probes}
    order = {parcel: number for number, parcel in enumerate(sorted(found))}
    places = np.full((len(lats), len(lngs)), -1, np.int32)
    for parcel, number in order.items():
        if flat := _flattened(parcel):
            _lay(parcel, flat, lats, lngs, places, number * CELLS)
    for row, column in np.argwhere(places < 0).tolist():
        parcel, bit = grid.locate(h3.latlng_to_cell(lats[row], lngs[column], resolution))
        places[row, column] = order.setdefault(parcel, len(order)) * CELLS + bit
    return list(order), places


class _Flat(NamedTuple):
    """Over one parcel the lattice is all but flat, so a few cells' centres tell where the rest are."""

    middle: tuple[float, float]
    reach: tuple[float, float]
    # For each axis of the lattice: its steps to a degree north and to a degree east, and the middle's place.
    axes: list[list[float]]


@lru_cache(maxsize=16_384)
def _flattened(parcel: int) -> _Flat | None:
    if not grid.is_regular(parcel):
        return None
    bits, middle = parcels.layout(parcel), grid.centre(parcel)
    inside = np.argwhere(bits < CELLS)
    known = inside[(inside @ OUTWARD).argmax(axis=0)]
    centres = [grid.centre(grid.cell_of(parcel, bit)) for bit in bits[*known.T].tolist()]
    offsets = np.array([(lat - middle[0], wrap_lng(lng - middle[1]), 1) for lat, lng in centres])
    fit = np.linalg.lstsq(offsets, known)[0]
    north, east, _ = (1.3 * abs(offsets).max(axis=0)).tolist()
    return (
        _Flat(middle, (north, east), fit.T.tolist()) if abs(offsets @ fit - known).max() < MAX_BEND else None
    )


def _lay(
    parcel: int, flat: _Flat, lats: Degrees, lngs: Degrees, places: NDArray[np.int32], first: int
) -> None:
    north, east = lats - flat.middle[0], (lngs - flat.middle[1] + 180) % 360 - 180
    rows, columns = (
        slice(*way.searchsorted([-reach, reach]))
        for way, reach in zip((-north, east), flat.reach, strict=True)
    )
    down, across = north[rows, None].astype(np.float32), east[columns].astype(np.float32)
    i, j = _nearest(*(down * by_north + (across * by_east + at) for by_north, by_east, at in flat.axes))
    bits = parcels.layout(parcel)
    under = bits.take(i.clip(0, bits.shape[0] - 1) * bits.shape[1] + j.clip(0, bits.shape[1] - 1))
    np.copyto(places[rows, columns], first + under, where=under < CELLS)


def _nearest(i: NDArray[Any], j: NDArray[Any]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The hexagon that holds each point, on axes that are 120° apart."""
    a, b, c = (np.floor(strip).astype(np.int32) for strip in (2 * i - j, 2 * j - i, i + j))
    return (a + c + 2) // 3, (b + c + 2) // 3
