"""What goes into a walk and what comes out of it."""

from dataclasses import dataclass, field
from typing import Any

from territory.rules.sphere import LatLng

PLAYED = "played"
RIDING = "riding"
INACCURATE = "inaccurate"
FUTURE = "future"
TOO_OLD = "too_old"
DUPLICATE = "duplicate"
OUTLIER = "outlier"
QUIET = "quiet"
OUTSIDE = "outside"
PAST_SEASON = "past_season"

Row = list[Any]


def is_recording(source: str) -> bool:
    """Whether the source is a file, which has an end of its own."""
    return source.startswith("upload:")


@dataclass(frozen=True, slots=True)
class Fix:
    """A position with a time, in seconds since 1970, and an accuracy in metres."""

    lat: float
    lng: float
    time: float
    accuracy: float | None = None
    source: str = "page"
    patience: float = 0.0  # Seconds that it may wait for earlier fixes.
    breaks: bool = False  # Never joined to the fix before it.
    mock: bool = False
    blank: bool = False  # Stands in for a fix in a quiet zone: it has the time, and no position.

    def row(self) -> Row:
        """The fields as JSON, for `Fix(*row)`; flags that are off are left out."""
        row: Row = [self.lat, self.lng, self.time, self.accuracy, self.source, self.patience]
        flags = [self.breaks, self.mock, self.blank]
        return row + flags if any(flags) else row


@dataclass(frozen=True)
class Limits:
    """A world's settings for fixes. None means no limit."""

    max_accuracy_m: float = 50
    max_age_s: float | None = 7 * 86_400
    trail_age_s: float | None = 86_400
    season_began: float | None = None
    join_m: float = 1_000
    join_s: float = 900
    near_m: float = 250
    cut_age_s: float | None = 300
    cut_m: float = 250
    speed_window_s: float = 30
    max_speed_kmh: float | None = 22

    def joins(self, metres: float, seconds: float) -> bool:
        return metres <= self.near_m or (metres <= self.join_m and seconds <= self.join_s)

    def cuts(self, metres: float, age: float) -> bool:
        return metres <= self.cut_m and (self.cut_age_s is None or age <= self.cut_age_s)


@dataclass(slots=True)
class Leg:
    """A line to step along, or with no `start` a jump.

    `first` marks the jump that begins a walk, which the game joins to own land or trail nearby.
    `stream` is the same for all legs of one run of fixes, even when another source takes it over.
    `gap` is RIDING or QUIET if a ride or a quiet zone lay between the stream's last leg and this one.
    """

    start: LatLng | None
    end: LatLng
    time: float
    cuts: bool
    first: bool
    metres: float
    fix: Fix
    stream: int
    gap: str = ""


@dataclass(slots=True)
class Progress:
    """The legs to play, in order, and one verdict for each fix that stopped waiting."""

    legs: list[Leg] = field(default_factory=list)
    verdicts: list[tuple[Fix, str]] = field(default_factory=list)
