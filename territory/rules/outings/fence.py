"""The lines that an outing stakes: what was walked outside doorsteps, and the bridges over its gaps."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from territory.rules.outings.doorsteps import Door, door_at, edge
from territory.rules.outings.route import WALKED, Point, is_bridged, reach_m
from territory.rules.outings.veils import BENT, STAND_IN, veiled
from territory.rules.sphere import LatLng, distance_m
from territory.rules.walking import Fences


class Line(NamedTuple):
    """One that `stands_in` for a way in a veil counts as walked."""

    start: LatLng
    end: LatLng
    time: float
    walked: bool
    stands_in: bool = False


def closes(route: Sequence[Point], metres: float, doors: Sequence[Door]) -> bool:
    """Whether the route ends near enough to its start for a bridge."""
    first, last = route[0].place, route[-1].place
    at_one_door = any(door.holds(first) and door.holds(last) for door in doors)
    return at_one_door or distance_m(first, last) <= reach_m(metres)


def fence_of(
    route: Sequence[Point], metres: float, doors: Sequence[Door], bounds: Fences, veils: bool = False
) -> list[Line]:
    """No line depends on the way that was taken inside a doorstep. No bridge leaves the `bounds`."""
    fence, is_closed = _Fence(bounds), closes(route, metres, doors)
    shown = veiled(route, metres, doors, bounds, is_closed) if veils else None
    route = shown or route
    # A route that is veiled begins outside all doorsteps, or at a veil's centre.
    was_inside = not shown and door_at(doors, route[0].place) is not None
    if not was_inside:
        fence.arrive(route[0].place, route[0].time)
    for before, after in pairwise(route):
        stands_in = after.link in (BENT, STAND_IN)
        inside = not stands_in and door_at(doors, after.place) is not None
        if stands_in:
            fence.walk(after.place, after.time, stands_in)
        elif after.link != WALKED:
            fence.broken |= not is_bridged(before, after, metres)
            if not inside:
                fence.arrive(after.place, after.time)
        elif not was_inside:
            fence.walk(edge(doors, before.place, after.place) if inside else after.place, after.time)
        elif not inside:
            fence.arrive(edge(doors, after.place, before.place), after.time)
            fence.walk(after.place, after.time)
        was_inside = inside
    if fence.first and is_closed:
        fence.arrive(fence.first, route[-1].time)
    return fence.lines


def open_gap(route: Sequence[Point], metres: float, doors: Sequence[Door]) -> tuple[str, float] | None:
    """The kind and the width of the widest gap that no bridge spans. That between the ends is WALKED."""
    gaps = [
        (after.link, distance_m(before.place, after.place))
        for before, after in pairwise(route)
        if not is_bridged(before, after, metres)
    ]
    if not closes(route, metres, doors):
        gaps.append((WALKED, distance_m(route[0].place, route[-1].place)))
    return max(gaps, key=lambda gap: gap[1], default=None)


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

    def walk(self, place: LatLng, time: float, stands_in: bool = False) -> None:
        self.lines.append(Line(self.last or place, place, time, walked=True, stands_in=stands_in))
        self.last = place
