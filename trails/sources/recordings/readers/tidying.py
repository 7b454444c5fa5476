"""Putting a recording's points in order of time, without those that a faulty clock misdated."""

import numpy as np
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from territory.rules.sphere import EARTH_RADIUS_M
from territory.rules.walking.fixes import OUTLIER

from .limits import Unusable
from .points import ACCURACY, BATCH, LAT, LNG, SEGMENT, TIME, Points, Table
from .recording import Recording

# Before 1995 or after 2099 a receiver's clock was not set.
CREDIBLE_FROM, CREDIBLE_UNTIL = 788_918_400, 4_102_444_800
# Up to a minute of points, this far in time before or after all the others, are strays.
STRAY_S, APART_S = 60, 900
# A hop both this long and this fast, in metres a second, is the receiver's and not the player's.
LEAP_M, LEAP_SPEED = 300, 40
# Times to the minute can still be played. With this far between two, the clock stood still.
STUCK_M = 400


def tidy(recording: Recording) -> None:
    table = recording.points.table()
    times = table[:, TIME]
    order = np.argsort(times, kind="stable")
    order = order[slice(*np.searchsorted(times[order], [CREDIBLE_FROM, CREDIBLE_UNTIL]))]
    order = order[_without_strays(times[order])]
    if strays := len(table) - len(order):
        recording.skipped["bad_time"] += strays

    recording.points, recording.length_m = Points(), 0
    for start in range(0, len(order), BATCH):
        rows = table[order[start : start + BATCH + 1]]
        if recording.accuracy_is_filler:
            rows[:, ACCURACY] = np.nan
        recording.points.extend(rows[:BATCH])
        recording.length_m += _length_m(rows)
    recording.segments = len(np.unique(table[order, SEGMENT]))
    _check_clock_ran(recording, times[order])


def _without_strays(times: NDArray[np.float64]) -> slice:
    """A point that is misdated anywhere in the file lies at one end, now that they are sorted."""
    if not len(times):
        return slice(0)
    breaks = np.flatnonzero(np.diff(times) > APART_S) + 1
    starts, stops = np.r_[0, breaks], np.r_[breaks, len(times)]
    counts = stops - starts
    kept = np.flatnonzero((times[stops - 1] - times[starts] > STRAY_S) | (counts == counts.max()))
    return slice(starts[kept[0]], stops[kept[-1]])


def drop_leaps(recording: Recording) -> None:
    """Drops each minute or less that lies a leap away from longer stretches on either side.

    The walking rules find such faults by the speed limit, so this is for a world that has none.
    """
    table = recording.points.table()
    cuts = np.flatnonzero(_hops(table)[1]) + 1
    starts, stops = np.r_[0, cuts], np.r_[cuts, len(table)]
    long = table[stops - 1, TIME] - table[starts, TIME] > STRAY_S
    strays = np.repeat(~long & np.r_[True, long[:-1]] & np.r_[long[1:], True], stops - starts)
    if long.any() and strays.any():
        recording.skipped[OUTLIER] += int(strays.sum())
        recording.points = Points()
        recording.points.extend(table[~strays])


def _hops(rows: Table) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """The metres from each point to the next, and which of them are leaps."""
    lat, lng = np.radians(rows[:, LAT]), np.radians(rows[:, LNG])
    half = np.sin(np.diff(lat) / 2) ** 2 + np.cos(lat[:-1]) * np.cos(lat[1:]) * np.sin(np.diff(lng) / 2) ** 2
    hops = 2 * EARTH_RADIUS_M * np.arcsin(np.sqrt(half.clip(0, 1)))
    return hops, hops > np.maximum(LEAP_M, LEAP_SPEED * np.diff(rows[:, TIME]))


def _length_m(rows: Table) -> float:
    hops, leaps = _hops(rows)
    return float(hops[~leaps & (np.diff(rows[:, SEGMENT]) == 0)].sum())


def _check_clock_ran(recording: Recording, times: NDArray[np.float64]) -> None:
    seconds = 1 + np.count_nonzero(np.diff(np.floor(times)))
    if len(times) > 2 * seconds and (seconds == 1 or recording.length_m > STUCK_M * seconds):
        message = _(
            "The times in this recording do not advance: its points share the same timestamp, so your pace "
            "cannot be told. Export it again with a time for each point, or send the device's original file."
        )
        raise Unusable("bad_times", message)
