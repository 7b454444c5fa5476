"""Finding shapes by their bounds, at a cost that follows what is near and not the size of the world."""

from collections import defaultdict
from collections.abc import Hashable
from itertools import product
from typing import Generic, TypeVar

from .plane import Box, Shape, boxes

Key = TypeVar("Key", bound=Hashable)
Square = tuple[int, int]

FINEST = 11  # Squares of 2**11 millionths of a degree, about 230 m.
COARSER = 2  # Each grid's squares are 2**2 times as wide as those of the one before.


class Index(Generic[Key]):
    """Grids of growing squares. A box is filed in the finest grid where it spans at most two by two."""

    def __init__(self) -> None:
        self._grids: defaultdict[int, dict[Square, list[tuple[Box, Key]]]] = defaultdict(dict)

    def add(self, key: Key, shape: Shape) -> None:
        for box in boxes(shape):
            scale, entry = _scale_of(box), (box, key)
            for square in product(*_span(box, scale)):
                self._grids[scale].setdefault(square, []).append(entry)

    def remove(self, key: Key, shape: Shape) -> None:
        for box in boxes(shape):
            scale = _scale_of(box)
            grid = self._grids[scale]
            for square in product(*_span(box, scale)):
                grid[square].remove((box, key))
                if not grid[square]:
                    del grid[square]

    def near(self, shape: Shape) -> list[Key]:
        """The keys whose bounds meet those of the shape, each once."""
        found: dict[Key, None] = {}
        for box in boxes(shape):
            west, south, east, north = box
            for scale, grid in self._grids.items():
                columns, rows = _span(box, scale)
                # A huge box has more squares than the grid has in use.
                squares = (
                    product(columns, rows)
                    if len(columns) * len(rows) <= len(grid)
                    else [square for square in grid if square[0] in columns and square[1] in rows]
                )
                for square in squares:
                    for (w, s, e, n), key in grid.get(square, ()):
                        if w <= east and west <= e and s <= north and south <= n:
                            found[key] = None
        return list(found)


def _scale_of(box: Box) -> int:
    bits = max(box[2] - box[0], box[3] - box[1]).bit_length()
    return max(FINEST, bits + (FINEST - bits) % COARSER)


def _span(box: Box, scale: int) -> tuple[range, range]:
    west, south, east, north = box
    return range(west >> scale, (east >> scale) + 1), range(south >> scale, (north >> scale) + 1)
