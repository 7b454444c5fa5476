"""How fast a player is going, judged from a few recent positions."""

from collections.abc import Sequence

from territory.rules.sphere import distance_m
from territory.rules.walking.fixes import Fix, Limits

# What a receiver's noise may add to an honest hop.
NOISE_M = 30.0
MARKS_PER_WINDOW = 3

Mark = Sequence[float]  # Latitude, longitude, time.


def mark_of(fix: Fix) -> Mark:
    return [fix.lat, fix.lng, fix.time]


def apart_m(mark: Mark, fix: Fix) -> float:
    return distance_m((mark[0], mark[1]), (fix.lat, fix.lng))


def leaps(mark: Mark, fix: Fix, limits: Limits) -> bool:
    """Whether the fix is further from the mark than the speed limit and noise explain."""
    if limits.max_speed_kmh is None:
        return False
    return apart_m(mark, fix) > NOISE_M + limits.max_speed_kmh / 3.6 * (fix.time - mark[2])


def window(marks: list[Mark], time: float, limits: Limits) -> list[Mark]:
    """The marks that judge a fix at this time: the newest that is a whole window old, and all later ones."""
    start = 0
    while start + 1 < len(marks) and time - marks[start + 1][2] >= limits.speed_window_s:
        start += 1
    return marks[start:]


def hasty(marks: list[Mark], fix: Fix, limits: Limits) -> bool:
    """Whether the fix may be an outlier or the start of a ride. Only later fixes can tell."""
    return any(leaps(mark, fix, limits) for mark in window(marks, fix.time, limits))


def too_fast(marks: list[Mark], fix: Fix, limits: Limits) -> bool:
    """Whether the speed over a whole window is above the limit. A younger walk counts as that long."""
    if limits.max_speed_kmh is None:
        return False
    oldest = window(marks, fix.time, limits)[0]
    seconds = max(fix.time - oldest[2], limits.speed_window_s)
    return apart_m(oldest, fix) > limits.max_speed_kmh / 3.6 * seconds


def marked(marks: list[Mark], fix: Fix, limits: Limits) -> list[Mark]:
    """The marks with this fix as the last, thinned so that their number is the same at any rate of fixes."""
    kept = window(marks, fix.time, limits)
    if len(kept) > 1 and kept[-1][2] - kept[-2][2] < limits.speed_window_s / MARKS_PER_WINDOW:
        kept.pop()
    kept.append(mark_of(fix))
    return kept
