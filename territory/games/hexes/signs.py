"""Who laid each cell of a trail. The rules do not care, but who may see the cell depends on it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from territory.games.turns import Json
from territory.rules import hexes
from territory.rules.hexes import Cell
from territory.rules.hexes.grid import cell_of


class Sign(NamedTuple):
    by: str
    tapped: bool = False


Signs = dict[Cell, Sign]


def stretches(side: str, trail: Mapping[Cell, float], signs: Signs) -> list[Json]:
    """A cell with no sign may have been walked by anybody of the side."""
    cells, unsigned = defaultdict(list), Sign(side)
    for cell in sorted(trail):
        cells[signs.get(cell, unsigned)].append(cell)
    return [
        {"by": by, "tapped": tapped, "marks": some, "times": [trail[cell] for cell in some]}
        for (by, tapped), some in cells.items()
    ]


def pack(laid: Sequence[Json]) -> list[Any]:
    return [[one["by"], one["tapped"], list(map(hexes.bit_of, one["marks"]))] for one in laid]


def unpack(parcel: Cell, stored: Sequence[Any]) -> Signs:
    return {cell_of(parcel, bit): Sign(by, tapped) for by, tapped, bits in stored for bit in bits}
