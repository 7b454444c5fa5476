"""What a stretch of hasty fixes was: a receiver's fault, a ride, or a walk after all.

A `way` is the last position that was not in doubt, and then the doubts, in order of time.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import cos, hypot, radians

from territory.rules.blocks import wrap_lng
from territory.rules.walking.fixes import Limits
from territory.rules.walking.pace import JITTER_M, NOISE_M, Mark, between_m, excess_m, leaps

BURST_S = 60.0
# A phone may give this many wrong places before it has found itself.
MAX_STRAYS = 3
# Over shorter hops, noise looks like speed.
STRIDE_S = 4.0
FAST_M = 5.0
# In metres a second.
HALTED = 0.9
BY_ROAD = 200 / 3.6

Hop = tuple[Mark, Mark]


def first_leap(way: Sequence[Mark], limits: Limits) -> int | None:
    return next((i for i in range(1, len(way)) if leaps(way[i - 1], way[i], limits)), None)


def is_noise(way: Sequence[Mark], limits: Limits) -> bool:
    """Whether it shows neither a leap nor a dash, so that there is nothing to wait for."""
    return first_leap(way, limits) is None and len(_fast(_strides(way), limits)) < 2


def is_overdue(way: Sequence[Mark], limits: Limits) -> bool:
    """Whether it has lasted too long to be a burst of outliers."""
    return way[-1][2] - way[1][2] > BURST_S and way[-1][2] - way[first_leap(way, limits) or 1][2] > BURST_S


def burst(way: Sequence[Mark], back: Mark, limits: Limits) -> int | None:
    """Where the outliers begin, if `back` returns from them to the path that they left."""
    if excess_m(way[-1], back, limits) <= 0:
        lone = len(way) == 2 and leaps(way[0], way[1], limits) and not leaps(way[0], back, limits)
        return 1 if lone and between_m(way[0], back) < between_m(way[1], back) else None
    for start in range(1, len(way)):
        left = way[start - 1]
        if (start == 1 or leaps(left, way[start], limits)) and excess_m(left, back, limits) <= JITTER_M:
            detour = [*way[start - 1 :], back]
            if any(leaps(left, mark, limits) for mark in way[start:]) and (
                _straightness(_fast(list(pairwise(detour)), limits)) < 0.5
                or (len(detour) == 3 and between_m(left, back) < between_m(way[-1], back))
            ):
                return start
    return None


def stray_head(way: Sequence[Mark], limits: Limits) -> int:
    """How many positions at its start lie a leap away from the walk that follows them."""
    for index in range(1, min(MAX_STRAYS + 1, len(way) - 1)):
        if (
            leaps(way[index - 1], way[index], limits)
            and excess_m(way[index], way[index + 1], limits) < JITTER_M
        ):
            return index
    return 0


def stray_tail(way: Sequence[Mark], limits: Limits) -> int:
    """Where the positions begin that leapt off at its end. Its length if there are none."""
    start = first_leap(way, limits)
    if start and (
        leaps(way[start - 1], way[-1], limits) or excess_m(way[start - 1], way[start], limits) > 100
    ):
        return start
    return len(way)


def driven_until(way: Sequence[Mark], limits: Limits) -> float | None:
    """The end of the last fast hop, if the way is a vehicle's.

    A car that stops at every corner is slower over a minute than a runner. But it dashes and halts.
    """
    strides = _strides(way)
    fast = [(a, b) for a, b in _fast(strides, limits) if between_m(a, b) < BY_ROAD * (b[2] - a[2])]
    if len(fast) < 2:
        return None
    excess = sum(excess_m(a, b, limits) for a, b in fast)
    halts = any(between_m(a, b) < HALTED * (b[2] - a[2]) for a, b in _strides(way, 2 * STRIDE_S))
    dashes = len(fast) > 2 and any(one[1] is other[0] for one, other in pairwise(fast))
    return fast[-1][1][2] if (halts and excess > NOISE_M) or (dashes and excess > 3 * NOISE_M) else None


def is_plainly_driven(way: Sequence[Mark], limits: Limits) -> bool:
    """Whether to say so already, although a leap back to the start would still make it a burst."""
    fast = _fast(_strides(way), limits)
    return driven_until(way, limits) is not None and _straightness(fast) > 0.7


def _strides(way: Sequence[Mark], seconds: float = STRIDE_S) -> list[Hop]:
    kept = [way[0]]
    for mark in way[1:]:
        if mark[2] - kept[-1][2] >= seconds:
            kept.append(mark)
    return list(pairwise(kept))


def _fast(hops: Sequence[Hop], limits: Limits) -> list[Hop]:
    return [(a, b) for a, b in hops if excess_m(a, b, limits) > FAST_M]


def _straightness(hops: Sequence[Hop]) -> float:
    """1 if the hops all point one way, and 0 if they cancel out."""
    across = cos(radians(hops[0][0][0])) if hops else 1
    moves = [(wrap_lng(b[1] - a[1]) * across, b[0] - a[0]) for a, b in hops]
    length = sum(hypot(*move) for move in moves)
    return hypot(sum(x for x, _y in moves), sum(y for _x, y in moves)) / length if length else 1
