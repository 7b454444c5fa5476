"""Distance on the globe."""

from math import asin, cos, radians, sin, sqrt

EARTH_RADIUS_M = 6_371_008.8

LatLng = tuple[float, float]


def distance_m(a: LatLng, b: LatLng) -> float:
    """The great-circle distance between two positions in degrees."""
    north = sin(radians(b[0] - a[0]) / 2)
    east = sin(radians(b[1] - a[1]) / 2)
    haversine = north * north + cos(radians(a[0])) * cos(radians(b[0])) * east * east
    return 2 * EARTH_RADIUS_M * asin(min(1.0, sqrt(haversine)))
