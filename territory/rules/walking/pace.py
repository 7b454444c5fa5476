"""How fast a player is going, judged from a few recent positions."""

from collections.abc import Sequence
from itertools import pairwise

from territory.rules.sphere import distance_m, further_than
from territory.rules.walking.fixes import Fix, Limits

# What a receiver's noise may add to an honest hop: often, and at the very most.
JITTER_M = 15.0
NOISE_M = 30.0
MARKS_PER_WINDOW = 3
# Slower than this, in metres a second, is standing.
STROLL = 0.5

Mark = Sequence[float]  # Latitude, longitude, time.


def mark_of(fix: Fix) -> Mark:
    return [fix.lat, fix.lng, fix.time]


def apart_m(mark: Mark, fix: Fix) -> float:
    return distance_m((mark[0], mark[1]), (fix.lat, fix.lng))


def between_m(a: Mark, b: Mark) -> float:
    return distance_m((a[0], a[1]), (b[0], b[1]))


def excess_m(a: Mark, b: Mark, limits: Limits) -> float:
    """How much further `b` is from `a` than the speed limit allows."""
    if limits.max_speed_kmh is None:
        return 0.0
    return between_m(a, b) - limits.max_speed_kmh / 3.6 * (b[2] - a[2])


def leaps(a: Mark, b: Mark, limits: Limits) -> bool:
    return excess_m(a, b, limits) > NOISE_M


def window(marks: list[Mark], time: float, limits: Limits) -> list[Mark]:
    """The marks that judge a fix at this time: the newest that is a whole window old, and all later ones."""
    start = 0
    while start + 1 < len(marks) and time - marks[start + 1][2] >= limits.speed_window_s:
        start += 1
    return marks[start:]


def hasty(marks: list[Mark], fix: Fix, limits: Limits) -> bool:
    """Whether the fix may be an outlier or the start of a ride. Only later fixes can tell."""
    if limits.max_speed_kmh is None:
        return False
    speed, place, time = limits.max_speed_kmh / 3.6, (fix.lat, fix.lng), fix.time
    for mark in window(marks, time, limits):
        if further_than(mark, place, JITTER_M + speed * (time - mark[2])):
            return True
    return False


def too_fast(marks: list[Mark], fix: Fix, limits: Limits) -> bool:
    """Whether the speed over a whole window is above the limit. A younger walk counts as that long."""
    if limits.max_speed_kmh is None:
        return False
    oldest = window(marks, fix.time, limits)[0]
    seconds = max(fix.time - oldest[2], limits.speed_window_s)
    return further_than(oldest, (fix.lat, fix.lng), limits.max_speed_kmh / 3.6 * seconds)


def keeps_going(marks: list[Mark], fix: Fix, limits: Limits) -> bool:
    """Whether the player moved all through the window, as a car at a red light does not."""
    way = [*window(marks, fix.time, limits), mark_of(fix)]
    return all(between_m(a, b) >= STROLL * (b[2] - a[2]) for a, b in [(way[0], way[-1]), *pairwise(way)])


def marked(marks: list[Mark], fix: Fix, limits: Limits) -> list[Mark]:
    """The marks with this fix as the last, thinned so that their number is the same at any rate of fixes."""
    kept = window(marks, fix.time, limits)
    if len(kept) > 1 and kept[-1][2] - kept[-2][2] < limits.speed_window_s / MARKS_PER_WINDOW:
        kept.pop()
    kept.append(mark_of(fix))
    return kept
