"""Where fixes do not count: in the player's quiet zones, and outside the world's area."""

from collections.abc import Sequence
from math import cos, hypot, radians
from typing import NamedTuple

import shapely

from territory.rules.blocks import wrap_lng
from territory.rules.sphere import EARTH_RADIUS_M, LatLng, distance_m

METRES_PER_DEGREE = radians(EARTH_RADIUS_M)


class Circle(NamedTuple):
    lat: float
    lng: float
    radius_m: float

    def holds(self, place: LatLng, margin_m: float = 0) -> bool:
        return distance_m((self.lat, self.lng), place) <= self.radius_m + margin_m

    def meets(self, a: LatLng, b: LatLng) -> bool:
        """Whether a line of a few kilometres at most passes through it."""
        across = cos(radians(self.lat))
        x, y = wrap_lng(a[1] - self.lng) * across, a[0] - self.lat
        dx, dy = wrap_lng(b[1] - a[1]) * across, b[0] - a[0]
        nearest = min(1, max(0, -(x * dx + y * dy) / (dx * dx + dy * dy))) if hypot(dx, dy) > 1e-12 else 0
        return hypot(x + nearest * dx, y + nearest * dy) * METRES_PER_DEGREE <= self.radius_m


class Fences(NamedTuple):
    """`area` is in longitude and latitude. At the antimeridian it runs on past ±180°."""

    zones: Sequence[Circle] = ()
    area: shapely.Geometry | None = None

    def is_quiet(self, place: LatLng, margin_m: float = 0) -> bool:
        return bool(self.zones) and any(zone.holds(place, margin_m) for zone in self.zones)

    def is_outside(self, place: LatLng) -> bool:
        return self.area is not None and self._lng_in_area(place) is None

    def part(self, a: LatLng, b: LatLng) -> bool:
        """Whether the line between two places passes through a quiet zone, or leaves the area."""
        if self.zones and any(zone.meets(a, b) for zone in self.zones):
            return True
        if self.area is None or a == b:
            return False
        lng = self._lng_in_area(a)
        return lng is None or not shapely.covers(
            self.area, shapely.linestrings([(lng, a[0]), (lng + wrap_lng(b[1] - a[1]), b[0])])
        )

    def _lng_in_area(self, place: LatLng) -> float | None:
        lat, lng = place
        return next(
            (x for x in (lng, lng + 360, lng - 360) if shapely.intersects_xy(self.area, x, lat)), None
        )


UNFENCED = Fences()
