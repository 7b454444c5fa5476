"""The lines that an outing stakes: what was walked outside doorsteps, and the bridges over its gaps."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from territory.rules.outings.doorsteps import Door, door_at, edge
from territory.rules.outings.route import WALKED, Point
from territory.rules.sphere import LatLng, distance_m
from territory.rules.walking import Fences
from territory.rules.walking.fixes import QUIET, RIDING

ALWAYS_BRIDGED_M = 300
LONGEST_BRIDGE_M = 1000


class Line(NamedTuple):
    start: LatLng
    end: LatLng
    time: float
    walked: bool


def reach_m(walked_m: float) -> float:
    """The widest gap that is bridged in an outing of this length."""
    return max(ALWAYS_BRIDGED_M, min(LONGEST_BRIDGE_M, walked_m / 10))


def closes(route: Sequence[Point], metres: float, doors: Sequence[Door]) -> bool:
    """Whether the route ends near enough to its start for a bridge."""
    first, last = route[0].place, route[-1].place
    at_one_door = any(door.holds(first) and door.holds(last) for door in doors)
    return at_one_door or distance_m(first, last) <= reach_m(metres)


def fence_of(route: Sequence[Point], metres: float, doors: Sequence[Door], bounds: Fences) -> list[Line]:
    """No line depends on the way that was taken inside a doorstep. No bridge leaves the `bounds`."""
    fence = _Fence(bounds)
    was_inside = door_at(doors, route[0].place) is not None
    if not was_inside:
        fence.arrive(route[0].place, route[0].time)
    for before, after in pairwise(route):
        inside = door_at(doors, after.place) is not None
        if after.link != WALKED:
            fence.broken |= not _bridged(before, after, metres)
            if not inside:
                fence.arrive(after.place, after.time)
        elif not was_inside:
            fence.walk(edge(doors, before.place, after.place) if inside else after.place, after.time)
        elif not inside:
            fence.arrive(edge(doors, after.place, before.place), after.time)
            fence.walk(after.place, after.time)
        was_inside = inside
    if fence.first and closes(route, metres, doors):
        fence.arrive(fence.first, route[-1].time)
    return fence.lines


def open_gap(route: Sequence[Point], metres: float, doors: Sequence[Door]) -> tuple[str, float] | None:
    """The kind and the width of the widest gap that no bridge spans. That between the ends is WALKED."""
    gaps = [
        (after.link, distance_m(before.place, after.place))
        for before, after in pairwise(route)
        if after.link != WALKED and not _bridged(before, after, metres)
    ]
    if not closes(route, metres, doors):
        gaps.append((WALKED, distance_m(route[0].place, route[-1].place)))
    return max(gaps, key=lambda gap: gap[1], default=None)


def _bridged(before: Point, after: Point, metres: float) -> bool:
    reach = LONGEST_BRIDGE_M if after.link == QUIET else reach_m(metres)
    return after.link != RIDING and distance_m(before.place, after.place) <= reach


class _Fence:
    """`broken` says that a gap which no bridge spans has come since the last place outside a doorstep."""

    def __init__(self, bounds: Fences) -> None:
        self.bounds = bounds
        self.lines: list[Line] = []
        self.first: LatLng | None = None
        self.last: LatLng | None = None
        self.broken = False

    def arrive(self, place: LatLng, time: float) -> None:
        if not self.broken:
            if self.last is None:
                self.first = place
            elif not self.bounds.part(self.last, place):
                self.lines.append(Line(self.last, place, time, walked=False))
        self.last, self.broken = place, False

    def walk(self, place: LatLng, time: float) -> None:
        self.lines.append(Line(self.last or place, place, time, walked=True))
        self.last = place
