"""The geometry of a plan: straight lines from corner to corner, and back to the first."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, cos, pi, radians, sin, tau

from territory.rules.blocks import wrap_lng
from territory.rules.sphere import LatLng, distance_m
from territory.rules.walking.fences import METRES_PER_DEGREE

# Near enough together that no doorstep falls between two places.
SPACING_M = 100
RING_CORNERS = 8


def loop_m(corners: Sequence[LatLng]) -> float:
    return sum(distance_m(a, b) for a, b in pairwise([*corners, corners[0]]))


def places_along(corners: Sequence[LatLng]) -> list[LatLng]:
    places = [corners[0]]
    for start, end in pairwise([*corners, corners[0]]):
        count = ceil(distance_m(start, end) / SPACING_M)
        north, east = end[0] - start[0], wrap_lng(end[1] - start[1])
        places += [
            (start[0] + north * step / count, wrap_lng(start[1] + east * step / count))
            for step in range(1, count + 1)
        ]
    return places


def ring(start: LatLng, metres: float, bearing: float) -> list[LatLng]:
    """A round loop of this length from `start`, whose middle lies that many degrees from north."""
    radius = metres / (2 * RING_CORNERS * sin(pi / RING_CORNERS)) / METRES_PER_DEGREE
    towards, corners = radians(bearing), []
    for corner in range(RING_CORNERS):
        angle = towards + tau * corner / RING_CORNERS
        north, east = radius * (cos(towards) - cos(angle)), radius * (sin(towards) - sin(angle))
        lng = wrap_lng(start[1] + east / cos(radians(start[0] + north)))
        corners.append((round(start[0] + north, 6), round(lng, 6)))
    return corners
