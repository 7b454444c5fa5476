"""H3, wrapped once: cells as integers, their parcels, and masks of a parcel's cells.

A parcel is a cell's ancestor four levels up. Bit i of a mask is the cell whose last four digits read i in
base 7. Cells coarser than resolution 4 have their base cell for a parcel, with the number of missing levels
in H3's reserved bits; only the referee meets those.
"""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import product, repeat
from typing import Any

import h3.api.basic_int as h3
import h3.api.memview_int as h3_buffers

Cell = int
Mask = int
Masks = dict[Cell, Mask]  # by parcel
Side = str
LatLng = tuple[float, float]

DEPTH = 4
_LEVEL = 1 << 52
_RESOLUTION = 15 << 52
_MISSING_LEVELS = 7 << 56
_DIGITS = [a << 9 | b << 6 | c << 3 | d for a, b, c, d in product(range(7), repeat=DEPTH)]
_BITS = {digits: bit for bit, digits in enumerate(_DIGITS)}
_BIT_OF_DIGITS = [_BITS.get(digits, 0) for digits in range(8**DEPTH)]


def _layout(res: int) -> tuple[int, int, int]:
    depth, shift = min(res, DEPTH), 3 * (15 - res)
    return shift, (8**depth - 1) << shift, ((DEPTH - depth) << 56) - depth * _LEVEL


# By resolution: where a cell's digits within its parcel start, their bits, and the step up to the parcel.
_LAYOUTS = [_layout(res) for res in range(16)]
_PENTAGONS = {
    (c | digits) + up for res, (_, digits, up) in enumerate(_LAYOUTS) for c in h3.get_pentagons(res)
}
_BESIDE_PENTAGONS = {cell for res in range(16) for p in h3.get_pentagons(res) for cell in h3.grid_disk(p, 1)}
# Offsets to the neighbours of a cell, by its place in a regular parcel; none for those on the parcel's edge.
_offsets: dict[int, tuple[int, ...]] = {}
_SPELLING = re.compile("[0-9a-fA-F]{15}")


def cell_at(lat: float, lng: float, res: int) -> Cell:
    return h3.latlng_to_cell(lat, lng, res)


def centre(cell: Cell) -> LatLng:
    return h3.cell_to_latlng(cell)


def parse(text: object) -> Cell:
    if isinstance(text, str) and _SPELLING.fullmatch(text) and h3.is_valid_cell(cell := int(text, 16)):
        return cell
    raise ValueError(f"{text!r:.40} is not an H3 cell.")


def parse_all(texts: list[Any]) -> list[Cell]:
    """As `parse` for each, without a call for each while all is well."""
    with suppress(TypeError):
        if all(map(_SPELLING.fullmatch, texts)):
            cells = list(map(int, texts, repeat(16)))
            if all(map(h3.is_valid_cell, cells)):
                return cells
    return list(map(parse, texts))


def spell(cell: Cell) -> str:
    return f"{cell:x}"


def resolution(cell: Cell) -> int:
    return cell >> 52 & 15


def neighbours(cell: Cell) -> tuple[Cell, ...]:
    """The six cells that touch this one (five at a pentagon), anticlockwise from H3's I axis."""
    _, digits, up = _LAYOUTS[cell >> 52 & 15]
    place = cell & (digits | _RESOLUTION)
    regular = (cell | digits) + up not in _PENTAGONS
    if regular and (offsets := _offsets.get(place)):
        a, b, c, d, e, f = offsets
        return cell + a, cell + b, cell + c, cell + d, cell + e, cell + f
    ring = _neighbours_from_h3(cell)
    if regular and offsets is None:
        inside = all(other | digits == cell | digits for other in ring)
        _offsets[place] = tuple(other - cell for other in ring) if inside else ()
    return ring


@lru_cache(maxsize=1024)  # A capture asks for each cell of its route twice.
def _neighbours_from_h3(cell: Cell) -> tuple[Cell, ...]:
    if cell not in _BESIDE_PENTAGONS:
        return tuple(memoryview(h3_buffers.grid_ring(cell, 1)))
    # grid_ring keeps no order here, but edges sort by their direction digit.
    ends = [h3.get_directed_edge_destination(edge) for edge in sorted(h3.origin_to_directed_edges(cell))]
    return tuple(ends[i] for i in ((3, 2, 4, 0, 1) if len(ends) == 5 else (3, 5, 1, 2, 0, 4)))


def touch(a: Cell, b: Cell) -> bool:
    return h3.are_neighbor_cells(a, b)


def disk(cell: Cell, k: int) -> list[Cell]:
    return h3.grid_disk(cell, k)


def parcel_of(cell: Cell) -> Cell:
    _, digits, up = _LAYOUTS[cell >> 52 & 15]
    return (cell | digits) + up


def bit_of(cell: Cell) -> int:
    shift, digits, _ = _LAYOUTS[cell >> 52 & 15]
    return _BIT_OF_DIGITS[(cell & digits) >> shift]


def locate(cell: Cell) -> tuple[Cell, int]:
    """The cell's parcel, and its bit there."""
    shift, digits, up = _LAYOUTS[cell >> 52 & 15]
    return (cell | digits) + up, _BIT_OF_DIGITS[(cell & digits) >> shift]


def cell_of(parcel: Cell, bit: int) -> Cell:
    shift, digits, up = _LAYOUTS[cell_resolution(parcel)]
    return (parcel - up) ^ digits | _DIGITS[bit] << shift


def cell_resolution(parcel: Cell) -> int:
    return (parcel >> 52 & 15) + DEPTH - (parcel >> 56 & 7)


def bits_in(mask: Mask) -> Iterator[int]:
    text, bit = f"{mask:b}"[::-1], -1
    while (bit := text.find("1", bit + 1)) >= 0:
        yield bit


def cells_in(parcel: Cell, mask: Mask) -> list[Cell]:
    """The cells of a mask, in rising order."""
    shift, digits, up = _LAYOUTS[cell_resolution(parcel)]
    first = (parcel - up) ^ digits
    return [first | _DIGITS[bit] << shift for bit in bits_in(mask)]


def masks_of(cells: Iterable[Cell]) -> dict[Cell, Mask]:
    masks: dict[Cell, Mask] = {}
    for cell in cells:
        shift, digits, up = _LAYOUTS[cell >> 52 & 15]
        parcel = (cell | digits) + up
        masks[parcel] = masks.get(parcel, 0) | 1 << _BIT_OF_DIGITS[(cell & digits) >> shift]
    return masks


def union(pairs: Iterable[tuple[Cell, Mask]]) -> Masks:
    masks: Masks = {}
    for parcel, mask in pairs:
        masks[parcel] = masks.get(parcel, 0) | mask
    return masks


def count(masks: Masks) -> int:
    return sum(mask.bit_count() for mask in masks.values())


def is_regular(parcel: Cell) -> bool:
    """Whether the parcel has the usual 2,401 cells."""
    return parcel not in _PENTAGONS and not parcel & _MISSING_LEVELS


_FULL = (1 << 7**DEPTH) - 1


def full_mask(parcel: Cell) -> Mask:
    return _FULL if is_regular(parcel) else _irregular_mask(parcel)


@lru_cache(maxsize=1024)
def _irregular_mask(parcel: Cell) -> Mask:
    return masks_of(h3.cell_to_children(parcel & ~_MISSING_LEVELS, cell_resolution(parcel)))[parcel]


def cell_area(parcel: Cell) -> float:
    """The mean area of one of the parcel's cells, in square metres."""
    return h3.cell_area(parcel & ~_MISSING_LEVELS, "m^2") / full_mask(parcel).bit_count()


def local_position(origin: Cell, cell: Cell) -> tuple[int, int]:
    """Lattice coordinates, in which (1, 0), (0, 1) and (1, 1) are steps. Sound only within one hexagon."""
    return h3.cell_to_local_ij(origin, cell)


# A tract is a parcel or any of its ancestors, taken as the set of all the cells below it.


def parent(tract: Cell) -> Cell | None:
    res = tract >> 52 & 15
    return (tract | 7 << 3 * (15 - res)) - _LEVEL if res else None


def ancestor(cell: Cell, res: int) -> Cell:
    return (cell | (1 << 3 * (15 - res)) - 1) & ~_RESOLUTION | res << 52


def with_ancestors(parcels: Iterable[Cell]) -> set[Cell]:
    tracts: set[Cell] = set()
    for parcel in parcels:
        tract: Cell | None = parcel
        while tract and tract not in tracts:
            tracts.add(tract)
            tract = parent(tract)
    return tracts


def base_cell(tract: Cell) -> Cell:
    return ancestor(tract, 0) & ~_MISSING_LEVELS


def base_cells() -> list[Cell]:
    return h3.get_res0_cells()


def is_pentagon(cell: Cell) -> bool:
    return h3.is_pentagon(cell)


@lru_cache(maxsize=4096)
def tracts_around(tract: Cell) -> tuple[Cell, ...]:
    missing = tract & _MISSING_LEVELS
    return tuple(other | missing for other in neighbours(tract ^ missing)) if missing else neighbours(tract)


def tract_size(tract: Cell, res: int) -> int:
    return h3.cell_to_children_size(tract & ~_MISSING_LEVELS, res)


def first_cell(tract: Cell, res: int) -> Cell:
    return h3.cell_to_center_child(tract & ~_MISSING_LEVELS, res)


def parcels_in(tract: Cell, res: int) -> list[Cell]:
    return h3.cell_to_children(tract, res - DEPTH) if res > DEPTH else [tract]


def line(start: LatLng, end: LatLng, res: int) -> list[Cell]:
    """Every cell on the great circle between two points, ends included, each touching the next.

    Found by halving, which knows nothing of pentagons, poles or the antimeridian. A corner clipped by less
    than a hundredth of a cell's edge may be passed over.
    """
    cells, last = [cell_at(*start, res)], cell_at(*end, res)
    if cells[0] == last:
        return cells
    grain = h3.average_hexagon_edge_length(res, "km") / 6371 / 100
    here, ahead = _vector(*start), [(_vector(*end), last)]
    while ahead:
        there, cell = ahead[-1]
        if cell != cells[-1]:
            if math.dist(here, there) > grain:
                x, y, z = here[0] + there[0], here[1] + there[1], here[2] + there[2]
                length = math.hypot(x, y, z)
                if length < 1e-9:
                    raise ValueError("No one line joins two opposite points of the globe.")
                lat, lng = math.degrees(math.atan2(z, math.hypot(x, y))), math.degrees(math.atan2(y, x))
                ahead.append(((x / length, y / length, z / length), cell_at(lat, lng, res)))
                continue
            cells.append(cell)
        here = ahead.pop()[0]
    return cells


def _vector(lat: float, lng: float) -> tuple[float, float, float]:
    lat, lng = math.radians(lat), math.radians(lng)
    return math.cos(lat) * math.cos(lng), math.cos(lat) * math.sin(lng), math.sin(lat)
