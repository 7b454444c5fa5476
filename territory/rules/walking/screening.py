"""A quick look at one source's track, which rules out most tracks before `suspicions` judges them."""

import numpy as np
from numpy.typing import NDArray

from territory.rules.sphere import EARTH_RADIUS_M
from territory.rules.walking.suspicion import ROUNDED_HOP_S, STEADY_HOPS, STEADY_M, STEADY_SPREAD, TELEPORT_M

Numbers = NDArray[np.float64]


def may_be_forged(lats: Numbers, lngs: Numbers, times: Numbers) -> bool:
    """False only if no teleport or steady stretch ends after the first `STEADY_HOPS` hops.

    The track may have begun earlier. Fixes that are not in order of time are never ruled out.
    """
    seconds, metres = np.diff(times), _lengths(np.radians(lats), np.radians(lngs))
    if (seconds <= 0).any() or (metres > TELEPORT_M).any():
        return True
    # Two hops of a steady stretch are each within their slack of its mean, and so near each other.
    shares = 1 - STEADY_SPREAD - np.where(seconds > ROUNDED_HOP_S, 1 / seconds, 0)
    speeds, least = metres / seconds, shares[1:] * shares[:-1]
    alike = np.minimum(speeds[1:], speeds[:-1]) > least * np.maximum(speeds[1:], speeds[:-1])
    edges = np.concatenate([[0], np.flatnonzero(~alike) + 1, [len(metres)]])
    return any(
        run == 0 or metres[edges[run] : edges[run + 1]].sum() >= STEADY_M
        for run in np.flatnonzero(np.diff(edges) >= STEADY_HOPS)
    )


def _lengths(lats: Numbers, lngs: Numbers) -> Numbers:
    north, east, widths = np.sin(np.diff(lats) / 2), np.sin(np.diff(lngs) / 2), np.cos(lats)
    haversines = north**2 + widths[1:] * widths[:-1] * east**2
    lengths: Numbers = 2 * EARTH_RADIUS_M * np.arcsin(np.sqrt(haversines.clip(max=1)))
    return lengths
