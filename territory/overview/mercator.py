"""Web Mercator tiles."""

from math import asinh, floor, pi, radians, tan
from typing import NamedTuple

import numpy as np

from territory.games.canvas import Canvas
from territory.rules.blocks import Box

# Samples along a tile's side. Leaflet shows each as two pixels.
SIZE = 128
BASE_ZOOM = 13


class Square(NamedTuple):
    z: int
    x: int
    y: int

    @property
    def parent(self) -> "Square":
        return Square(self.z - 1, self.x // 2, self.y // 2)

    def canvas(self) -> Canvas:
        # Both edges and, between them, the middle of each sample.
        across = np.concatenate([[0], (np.arange(SIZE) + 0.5) / SIZE, [1]])
        lngs = (self.x + across) / 2**self.z * 360 - 180
        lats = np.degrees(np.arctan(np.sinh(pi * (1 - 2 * (self.y + across) / 2**self.z))))
        box = Box(float(lats[-1]), float(lngs[0]), float(lats[0]), float(lngs[-1]))
        return Canvas(box, lats[1:-1], lngs[1:-1], np.zeros((SIZE, SIZE), np.uint32))


def squares_in(box: Box, z: int = BASE_ZOOM) -> set[Square]:
    count = 1 << z

    def row(lat: float) -> int:
        return max(0, min(count - 1, floor((1 - asinh(tan(radians(lat))) / pi) / 2 * count)))

    def column(lng: float) -> int:
        return floor((lng + 180) / 360 * count)

    if box.south > 85.06 or box.north < -85.06:
        return set()
    columns = range(column(box.west), column(box.east) + 1)
    return {Square(z, x % count, y) for x in columns for y in range(row(box.north), row(box.south) + 1)}
