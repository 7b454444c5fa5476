"""What every reader gives."""

from collections import Counter
from collections.abc import Generator
from dataclasses import dataclass, field
from typing import TypeVar

from territory.rules.sphere import LatLng

from .limits import MAX_POINTS, too_many_points
from .points import SEGMENT, Points
from .sports import VIRTUAL, main_sport, sport_named

Result = TypeVar("Result")
# Work on a file. It yields the share that is done every few hundredths of a second, so others get a turn.
Reading = Generator[float, None, Result]


def on_the_globe(lat: float, lng: float) -> bool:
    """False for NaN too, and for 0, 0, which is what receivers write before they know better."""
    return -90 <= lat <= 90 and -180 <= lng <= 180 and not lat == lng == 0


@dataclass
class Recording:
    """The points of a file that have both a position and a time, and what became of the others."""

    format: str
    points: Points = field(default_factory=Points)
    skipped: Counter[str] = field(default_factory=Counter)
    positions: int = 0
    start: LatLng = (0, 0)  # The first position in the file, with a time or without.
    length_m: float = 0  # Covered while recording, so without pauses, and without the receiver's leaps.
    segments: int = 1
    sport: str = ""
    planned: bool = False
    virtual: bool = False
    damaged: bool = False
    time_is_estimate: bool = False
    zone_is_missing: bool = False
    accuracy_is_filler: bool = False
    _segment: int = 0

    def add(self, lat: float | None, lng: float | None, time: float | None, accuracy: float | None) -> None:
        if lat is None or lng is None or not on_the_globe(lat, lng):
            self.skipped["no_position"] += 1
            return
        self._count(1, (lat, lng))
        if time is None:
            self.skipped["no_time"] += 1
        else:
            self.points.append(time, lat, lng, accuracy, self._segment)

    def note_kind(self, name: str) -> None:
        """What the file calls the activity."""
        self.sport = main_sport(self.sport, sport_named(name))
        self.virtual |= bool(VIRTUAL.search(name))

    def pause(self) -> None:
        """The points that follow belong to a new segment."""
        self._segment += 1

    def absorb(self, other: "Recording") -> None:
        """Adds another file of the same archive, as after a pause."""
        self._count(other.positions, other.start)
        table = other.points.table().copy()
        table[:, SEGMENT] += self._segment + 1
        self._segment += other._segment + 1
        self.points.extend(table)
        self.skipped += other.skipped
        self.sport = main_sport(self.sport, other.sport)
        self.damaged |= other.damaged
        self.zone_is_missing |= other.zone_is_missing

    def _count(self, positions: int, first: LatLng) -> None:
        if not self.positions:
            self.start = first
        self.positions += positions
        if self.positions > MAX_POINTS:
            raise too_many_points()
