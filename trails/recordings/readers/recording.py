"""What every reader gives, and the limits that they share."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from territory.rules.sphere import LatLng, distance_m

MAX_BYTES = 50 * 1024 * 1024
MAX_POINTS = 500_000

Report = Callable[[float], None]  # Called now and then with the share of the file that has been read.


class Unusable(Exception):
    """A file that cannot be played, with a code and a sentence for the player."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason, self.message = reason, message


def too_large() -> Unusable:
    return Unusable("too_large", _("This file is too large: the limit is 50 MB, unpacked."))


def too_many_points() -> Unusable:
    return Unusable("too_many_points", _("This recording has too many points: the limit is 500,000."))


class Point(NamedTuple):
    time: float
    lat: float
    lng: float
    accuracy: float | None
    segment: int


def on_the_globe(lat: float, lng: float) -> bool:
    """False for NaN too, and for 0, 0, which is what receivers write before they know better."""
    return -90 <= lat <= 90 and -180 <= lng <= 180 and not lat == lng == 0


@dataclass
class Recording:
    """The points of a file that have both a position and a time, and what became of the others."""

    format: str
    points: list[Point] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    positions: int = 0
    start: LatLng = (0, 0)  # The first position in the file, with a time or without.
    planned: bool = False
    virtual: bool = False
    damaged: bool = False
    time_is_estimate: bool = False
    _segment: int = 0

    def add(self, lat: float | None, lng: float | None, time: float | None, accuracy: float | None) -> None:
        if lat is None or lng is None or not on_the_globe(lat, lng):
            self.skipped["no_position"] += 1
            return
        if not self.positions:
            self.start = lat, lng
        self.positions += 1
        if self.positions > MAX_POINTS:
            raise too_many_points()
        if time is None:
            self.skipped["no_time"] += 1
        else:
            self.points.append(Point(time, lat, lng, accuracy, self._segment))

    def pause(self) -> None:
        """The points that follow belong to a new segment."""
        self._segment += 1

    @property
    def segments(self) -> int:
        return len({point.segment for point in self.points})

    @property
    def length_m(self) -> float:
        """The distance covered while recording, so without the gaps between segments."""
        return sum(distance_m(a[1:3], b[1:3]) for a, b in pairwise(self.points) if a.segment == b.segment)
