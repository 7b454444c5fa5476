"""A grid of sample points on which a game paints who owns what, for the zoomed-out map."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from territory.rules.blocks import Box

# Land in an area whose box is taller than this is painted when a tile is asked for, not ahead of time:
# it would touch thousands of tiles, and few such pieces fit in one.
WIDE_DEGREES = 0.5


def is_wide(box: Box) -> bool:
    return box.north - box.south > WIDE_DEGREES


@dataclass
class Canvas:
    """`pixels[row, column]` is the number of the side that owns (`lats[row]`, `lngs[column]`), or 0."""

    box: Box
    lats: NDArray[np.float64]  # from north to south
    lngs: NDArray[np.float64]  # from west to east
    pixels: NDArray[np.uint32]
    sides: dict[str, int] = field(default_factory=dict)

    def number(self, side: str) -> int:
        return self.sides.setdefault(side, len(self.sides) + 1)
