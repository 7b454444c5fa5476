"""Web Mercator tiles."""

from math import pi
from typing import NamedTuple

import mercantile
import numpy as np

from territory.games.canvas import Canvas
from territory.rules.blocks import Box, wrap_lng

# Samples along a tile's side. Leaflet shows each as two pixels.
SIZE = 128
BASE_ZOOM = 13
# One painter at a time works under a tile of this zoom, which is 300 km across at most.
REGION_ZOOM = 7
# The latitude at which the map ends.
EDGE = 85.05


class Square(NamedTuple):
    z: int
    x: int
    y: int

    @property
    def exists(self) -> bool:
        return self.z <= BASE_ZOOM and max(self.x, self.y) < 1 << self.z

    @property
    def parent(self) -> "Square":
        return Square(self.z - 1, self.x // 2, self.y // 2)

    @property
    def region(self) -> "Square":
        up = self.z - REGION_ZOOM
        return Square(REGION_ZOOM, self.x >> up, self.y >> up)

    def canvas(self) -> Canvas:
        west, south, east, north = mercantile.bounds(self.x, self.y, self.z)
        # The middle of each sample. mercantile takes one point at a time, which is too slow for these.
        across = (np.arange(SIZE) + 0.5) / SIZE
        lats = np.degrees(np.arctan(np.sinh(pi * (1 - 2 * (self.y + across) / 2**self.z))))
        lngs = west + (east - west) * across
        return Canvas(Box(south, west, north, east), lats, lngs, np.zeros((SIZE, SIZE), np.uint32))


def squares_in(box: Box, z: int = BASE_ZOOM) -> set[Square]:
    if box.south > EDGE or box.north < -EDGE:
        return set()
    # mercantile takes a box across the antimeridian as one whose west lies east of its east.
    west, east = (-180.0, 180.0) if box.east - box.west >= 360 else map(wrap_lng, (box.west, box.east))
    return {Square(z, x, y) for x, y, _ in mercantile.tiles(west, box.south, east, box.north, z)}
