"""An outing's route, and its figures."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from territory.rules.sphere import LatLng, distance_m
from territory.rules.walking import Circle, Leg
from territory.rules.walking.fixes import QUIET

WALKED = ""
JUMP = "jump"

LEAST_M = 200
# Distance is measured in strides of at least this, or a phone's jitter would add to it.
STRIDE_M = 10
# Fixes this close to where the player rested are of the rest, and not of the way to it or from it.
SETTLED_M = 25


class Point(NamedTuple):
    """`link` says how the player came from the point before: WALKED, JUMP, QUIET or RIDING."""

    place: LatLng
    time: float
    link: str = WALKED


def link_of(leg: Leg) -> str:
    return leg.gap or (WALKED if leg.start else JUMP)


def lines_of(route: Sequence[Point]) -> list[list[Point]]:
    """The stretches that were walked without a gap."""
    lines: list[list[Point]] = []
    for point in route:
        if point.link != WALKED or not lines:
            lines.append([])
        lines[-1].append(point)
    return lines


def length_m(route: Sequence[Point], counts: Callable[[LatLng], bool] = lambda place: True) -> float:
    """The distance walked. Only a stride with both ends in places that count is added."""
    metres = 0.0
    for line in lines_of(route):
        last = line[0].place
        for point in line[1:]:
            stride = distance_m(last, point.place)
            if stride >= STRIDE_M or point is line[-1]:
                metres += stride if counts(last) and counts(point.place) else 0
                last = point.place
    return metres


def before_rest(route: Sequence[Point], since: float) -> Sequence[Point]:
    """The route up to where the player, some time after `since`, came to its last place and stayed."""
    for index, point in enumerate(route):
        if point.time >= since and distance_m(point.place, route[-1].place) <= SETTLED_M:
            # Somebody who is still on the way gets nearer with each fix.
            for before, after in pairwise(route[index:]):
                if distance_m(after.place, route[-1].place) >= distance_m(before.place, route[-1].place):
                    break
                index += 1
            return route[: index + 1]
    return route


def parted_by(route: Sequence[Point], zones: Sequence[Circle]) -> Sequence[Point]:
    """A quiet zone that was added later has deleted the points inside it, and parts the line there."""
    if not zones:
        return route
    return [
        *route[:1],
        *(
            after._replace(link=QUIET)
            if after.link in (WALKED, JUMP) and any(zone.meets(before.place, after.place) for zone in zones)
            else after
            for before, after in pairwise(route)
        ),
    ]


def outside_of(route: Sequence[Point], zones: Sequence[Circle]) -> Sequence[Point]:
    """The route without its points in these quiet zones."""
    if not zones:
        return route
    return parted_by([point for point in route if not any(zone.holds(point.place) for zone in zones)], zones)
