"""The places where one player's trail or draft is not shown to others, and how exactly a cut is told."""

from collections.abc import Sequence
from math import cos, inf, radians
from typing import NamedTuple

from .blocks import wrap_lng
from .sphere import LatLng, distance_m
from .walking import Circle
from .walking.fences import METRES_PER_DEGREE

# Somebody who has stayed in one place for this long may be home, though their outing has not ended yet.
RESTING_S = 120
SHORT_OF_REST_M = 500
# Only the way there is held back. Taking away what rivals had seen would draw a ring round the player.
APPROACH_S = 480
# A point set within this long of a real position is taken for one.
WALKING_S = 900
ROUGH_M = 250


class Rest(NamedTuple):
    place: LatLng
    since: float


class Cover(NamedTuple):
    """`walked_at` is when a real position of theirs last came. One that is `whole` hides everything."""

    zones: Sequence[Circle] = ()
    doorsteps: Sequence[Circle] = ()
    rests: Sequence[Rest] = ()
    walked_at: float = -inf
    whole: bool = False

    def walked_near(self, time: float) -> bool:
        return self.walked_at >= time - WALKING_S

    def hides(
        self, places: Sequence[LatLng], times: Sequence[float], tapped: bool, delayed: bool
    ) -> list[bool]:
        """For each place, reached at its time. A tapped line ignores doorsteps: gaps would outline them."""
        circles = [(circle, -inf) for circle in (*self.zones, *(() if tapped else self.doorsteps))]
        if delayed:
            circles += [
                (Circle(*rest.place, SHORT_OF_REST_M), rest.since - APPROACH_S) for rest in self.rests
            ]
        if circles:
            spread = max(distance_m(places[0], place) for place in places)
            circles = [(circle, since) for circle, since in circles if circle.holds(places[0], spread)]
        return [
            self.whole or any(time >= since and circle.holds(place) for circle, since in circles)
            for place, time in zip(places, times, strict=True)
        ]


def roughly(place: LatLng) -> LatLng:
    """The nearest point of a fixed grid. Random noise could be averaged away."""
    step = ROUGH_M / METRES_PER_DEGREE
    lat = max(-89.9, min(89.9, round(place[0] / step) * step))
    across = step / cos(radians(lat))
    return round(lat, 6), round(wrap_lng(round(place[1] / across) * across), 6)
