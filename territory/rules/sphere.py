"""Distance on the globe."""

from collections.abc import Sequence
from math import asin, cos, hypot, radians, sin, sqrt

EARTH_RADIUS_M = 6_371_008.8
_METRES_PER_DEGREE = radians(EARTH_RADIUS_M)

LatLng = tuple[float, float]


def distance_m(a: LatLng, b: LatLng) -> float:
    """The great-circle distance between two positions in degrees."""
    north = sin(radians(b[0] - a[0]) / 2)
    east = sin(radians(b[1] - a[1]) / 2)
    haversine = north * north + cos(radians(a[0])) * cos(radians(b[0])) * east * east
    return 2 * EARTH_RADIUS_M * asin(min(1.0, sqrt(haversine)))


def further_than(a: Sequence[float], b: Sequence[float], metres: float) -> bool:
    """As `distance_m(a, b) > metres`, but quicker for places that are plainly near enough."""
    if hypot(b[0] - a[0], b[1] - a[1]) * _METRES_PER_DEGREE < metres * 0.999:
        return False
    return distance_m((a[0], a[1]), (b[0], b[1])) > metres
