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


class Core(NamedTuple):
    """An ellipse in degrees that lies wholly in an area. Most fixes are in it, and need no other test."""

    lat: float
    lng: float
    across: float
    radius: float

    @classmethod
    def of(cls, area: shapely.Geometry) -> "Core | None":
        if not isinstance(area, shapely.Polygon | shapely.MultiPolygon) or area.is_empty:
            return None
        across = cos(radians(area.centroid.y))
        radius = shapely.maximum_inscribed_circle(
            shapely.transform(area, lambda points: points * [across, 1])
        )
        x, lat = radius.coords[0]
        return cls(lat, x / across, across, 0.999 * radius.length)

    def holds(self, place: LatLng) -> bool:
        return hypot(place[0] - self.lat, (place[1] - self.lng) * self.across) < self.radius


class Fences(NamedTuple):
    """`area` is in longitude and latitude. At the antimeridian it runs on past ±180°."""

    zones: Sequence[Circle] = ()
    area: shapely.Geometry | None = None
    core: Core | None = None

    def is_quiet(self, place: LatLng, margin_m: float = 0) -> bool:
        return bool(self.zones) and any(zone.holds(place, margin_m) for zone in self.zones)

    def is_outside(self, place: LatLng) -> bool:
        if self.area is None or (self.core and self.core.holds(place)):
            return False
        return self._lng_in_area(place) is None

    def part(self, a: LatLng, b: LatLng) -> bool:
        """Whether the line between two places passes through a quiet zone, or leaves the area."""
        if self.zones and any(zone.meets(a, b) for zone in self.zones):
            return True
        if self.area is None or a == b or (self.core and self.core.holds(a) and self.core.holds(b)):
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
