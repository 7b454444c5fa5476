"""Whether a source moves or lies still. Only time in which it moved is closed to other sources."""

from dataclasses import dataclass

from territory.rules.walking.fixes import Fix
from territory.rules.walking.pace import Mark, apart_m
from territory.rules.walking.spans import Spans

STILL_M = 100.0
# Further than a second source strays while the first, beside it, counts as still.
AWAY_M = 130.0
BRISK = 0.7  # Metres a second.
# Seconds within `STILL_M` of one place: after which it no longer moves, and after which it has rested.
SLOWED_S = 120.0
RESTED_S = 600.0

# A phone on a shelf may stray and come back, which is two slow moves. A third is a slow walk.
STILL, STIRRED, MOVING = range(3)


@dataclass(slots=True)
class Rest:
    """The place that a source has stayed near, since when, and how it came there."""

    lat: float
    lng: float
    since: float
    came: int = STILL

    def is_moving(self, time: float) -> bool:
        return self.came == MOVING and time - self.since <= SLOWED_S

    def is_long(self, time: float) -> bool:
        return time - self.since > RESTED_S

    def holds(self, fix: Fix) -> bool:
        return apart_m((self.lat, self.lng), fix) <= STILL_M

    def follow(self, last: Mark, fix: Fix, played: Spans) -> None:
        """Goes on from `last` to the fix, and adds the time of any movement to `played`."""
        metres, seconds = apart_m((self.lat, self.lng), fix), fix.time - self.since
        if metres <= STILL_M:
            if self.is_moving(fix.time):
                played.add(self.since, fix.time)
            return
        if metres >= BRISK * seconds or (self.came and seconds <= RESTED_S):
            played.add(self.since, fix.time)
            self.came = MOVING
        elif apart_m(last, fix) > max(AWAY_M, BRISK * (fix.time - last[2])):
            played.add(last[2], fix.time)
            self.came = MOVING
        else:
            self.came = STIRRED if seconds <= RESTED_S else STILL
        self.lat, self.lng, self.since = fix.lat, fix.lng, fix.time
