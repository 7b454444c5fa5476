"""An area as a moderator drew it."""

from collections.abc import Sequence
from math import cos, radians

import shapely
from django.utils.translation import gettext as _

from config.lib.refusals import Refusal
from territory.rules.blocks import wrap_lng
from territory.rules.sphere import EARTH_RADIUS_M, LatLng

MAX_CORNERS = 500
MAX_LATITUDE = 85
MAX_SPAN_KM = 100
_DEGREE_M = radians(EARTH_RADIUS_M)


class Outline:
    """Each corner is reached from the one before the short way, so it may lie across the antimeridian."""

    def __init__(self, corners: Sequence[Sequence[float]]) -> None:
        if not 3 <= len(corners) <= MAX_CORNERS:
            raise _bad(_("An area has from 3 to %(most)d corners.") % {"most": MAX_CORNERS})
        if not all(abs(lat) <= MAX_LATITUDE and abs(lng) <= 3600 for lat, lng in corners):
            raise _bad(_("An area must lie within %(most)d° of the equator.") % {"most": MAX_LATITUDE})
        self.corners: list[LatLng] = []
        last = wrap_lng(corners[0][1])
        for lat, lng in corners:
            last += wrap_lng(lng - last)
            self.corners.append((lat, last))
        self.polygon = shapely.Polygon([(lng, lat) for lat, lng in self.corners])
        if not self.polygon.is_valid:
            raise _bad(_("The outline crosses itself, or has no inside. Move a corner."))

    @property
    def centre(self) -> LatLng:
        middle = self.polygon.representative_point()
        return middle.y, wrap_lng(middle.x)

    @property
    def area_m2(self) -> float:
        return self.polygon.area * _DEGREE_M**2 * cos(radians(self.centre[0]))

    def check_span(self) -> None:
        west, south, east, north = self.polygon.bounds
        degrees = max(north - south, (east - west) * cos(radians(self.centre[0])))
        if degrees * _DEGREE_M > MAX_SPAN_KM * 1000:
            message = _("An area is at most %(most)d km across. Draw it in parts.") % {"most": MAX_SPAN_KM}
            raise Refusal("too_large", message, status=400)

    def covers(self, place: LatLng) -> bool:
        first = self.corners[0][1]
        return self.polygon.covers(shapely.Point(first + wrap_lng(place[1] - first), place[0]))


def _bad(message: str) -> Refusal:
    return Refusal("bad_outline", message, status=400)
