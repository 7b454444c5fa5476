"""From a whole recording to the routes of its outings, by the walking rules and with nothing stored.

Those rules cost far more for a fix than reading it does. So they are given only the points that shape the
route or show its speed.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import cos, radians

import numpy as np
import shapely

from territory.rules.outings import Diary, Doors, Happenings, Point, Walking
from territory.rules.outings.diary import RESTED
from territory.rules.outings.route import before_rest, link_of
from territory.rules.sphere import distance_m
from territory.rules.walking import Fences, Fix, Limits, Progress, Walk
from territory.rules.walking.fences import METRES_PER_DEGREE
from territory.rules.walking.fixes import INACCURATE
from trails.outings import doorsteps

from .readers import Recording
from .readers.points import ACCURACY, LAT, LNG, SEGMENT, TIME, Table

SOURCE = "upload:"
STRETCH = 4_096
# A kept point is at most this far from the next in time, and a dropped one this far from the line.
EVERY_S, TOLERANCE_M = 15, 5


def routes_in(
    recording: Recording, limits: Limits, fences: Fences, now: float, verdicts: Counter[str]
) -> Iterator[Sequence[Point] | None]:
    """Each route as it ends. None is a moment at which others can have a turn. Adds to `verdicts`."""
    walk, diary = Walk(), Diary([], Doors(doorsteps.RANDOM, in_force=False), limits, fences)
    points: dict[int, list[Point]] = defaultdict(list)

    def follow(progress: Progress, stop: bool = False) -> Iterator[Sequence[Point]]:
        verdicts.update(verdict for _fix, verdict in progress.verdicts)
        diary.happened = Happenings()
        diary.follow(progress.legs, now)
        for leg, key in zip(progress.legs, diary.happened.keys, strict=True):
            points[key].append(Point(leg.end, leg.time, link_of(leg)))
        if stop:
            diary.stop(SOURCE, now)
        for ended in diary.happened.played:
            if isinstance(ended, Walking) and (route := _trimmed(points.pop(ended.key, []), ended)):
                yield route

    last: list[float] | None = None
    for start in range(0, len(recording.points), STRETCH):
        table = recording.points.table(start, start + STRETCH)
        accurate = table[~(table[:, ACCURACY] > limits.max_accuracy_m)]
        verdicts[INACCURATE] += 0 if len(accurate) else len(table)
        fixes = []
        for row in thinned(accurate, limits).tolist():
            time, lat, lng, _accuracy, segment = row
            # Ground covered while the recording was paused does not count, unless it is only a few steps.
            breaks = (
                last is not None
                and segment != last[SEGMENT]
                and distance_m((lat, lng), (last[LAT], last[LNG])) > limits.near_m
            )
            fixes.append(Fix(lat, lng, time, None, SOURCE, breaks=breaks))
            last = row
        yield from follow(walk.advance(fixes, now, limits, fences))
        yield None
    yield from follow(walk.stop(SOURCE, now, limits, fences), stop=True)


def thinned(table: Table, limits: Limits) -> Table:
    """The corners, both ends of a pause or of a hop past the speed limit, and a point every few seconds."""
    if len(table) < 3:
        return table
    times = table[:, TIME]
    east = np.unwrap(table[:, LNG], period=360) * cos(radians(table[0, LAT]))
    line = shapely.linestrings(east, table[:, LAT], np.arange(len(table)))
    corners = shapely.simplify(line, TOLERANCE_M / METRES_PER_DEGREE, preserve_topology=False)
    seconds, metres = np.diff(times), np.hypot(np.diff(east), np.diff(table[:, LAT])) * METRES_PER_DEGREE
    telling = (seconds > EVERY_S) | (np.diff(table[:, SEGMENT]) != 0)
    if limits.max_speed_kmh:
        telling |= metres > seconds * limits.max_speed_kmh / 3.6
    kept = np.r_[True, telling | (np.diff(times // EVERY_S) != 0)] | np.r_[telling, True]
    kept[shapely.get_coordinates(corners, include_z=True)[:, 2].astype(int)] = True
    return table[kept]


def _trimmed(points: Sequence[Point], ended: Walking) -> Sequence[Point]:
    route = [point for point in points if ended.since <= point.time <= ended.ends_on_foot[1]]
    return before_rest(route, ended.camped) if route and ended.state == RESTED else route
