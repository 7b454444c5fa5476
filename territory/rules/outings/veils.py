"""The wide circle round a doorstep, in which a long outing's way to and from the door shapes no land.

A doorstep alone is too small: ways from one door keep to its street and fan out from it for a kilometre.
"""

from collections.abc import Sequence
from itertools import groupby, pairwise
from math import cos, radians, sin, tau

import shapely

from territory.rules.blocks import wrap_lng
from territory.rules.outings.doorsteps import KEY_BITS, RADIUS_M, Base, Door, door_at
from territory.rules.outings.route import WALKED, Point, is_bridged, length_m
from territory.rules.sphere import LatLng, distance_m
from territory.rules.walking import Circle, Fences
from territory.rules.walking.fences import METRES_PER_DEGREE
from territory.rules.walking.fixes import RIDING

VEIL_M = 1200
# From the doorstep's centre. Land that reaches the veil's centre is in the doorstep, so trails start from it.
VEIL_SHIFT_M = 270
# Stand-ins would be nearly all of an outing up to this long, so its doorstep alone hides it.
SHORT_M = 2200
# For an outing that does not go far the veil shrinks, to this share of its farthest place from the centre.
SHARE = 0.9
# The steps are coarse and a small shortfall is let pass, since the exact area would say where the door is.
BENDS = (0.0, *(way * tenths / 10 for tenths in range(1, 11) for way in (1, -1)))
SLACK_M2 = 30_000
PATH_WIDTH_M = 50

# The links of the two halves of a line that stands in for the true way.
BENT, STAND_IN = "bent", "stand-in"


def veil_of(door: Door) -> Circle:
    """The doorstep's key, which is random and secret, says in which direction the centre lies."""
    degrees, bearing = VEIL_SHIFT_M / METRES_PER_DEGREE, tau * door.key / 2**KEY_BITS
    lat = max(-90.0, min(90.0, door.lat + degrees * cos(bearing)))
    return Circle(lat, wrap_lng(door.lng + degrees * sin(bearing) / cos(radians(door.lat))), VEIL_M)


def holding_back(door: Door, bases: Sequence[Base]) -> LatLng | None:
    """The centre of the veil in which free ground waits. With a base in it, loops from that count at once."""
    veil = veil_of(door)
    return None if any(veil.holds((base.lat, base.lng)) for base in bases) else (veil.lat, veil.lng)


def veiled(
    route: Sequence[Point], metres: float, doors: Sequence[Door], bounds: Fences, closed: bool
) -> list[Point] | None:
    """The route with lines to a veil's centre in place of its ways to and from the door, if it has any.

    The lines bend outward until the route goes round about as much ground as it did.
    """
    if metres <= SHORT_M or not any(centres := _centres(route, doors)):
        return None
    straight = shown = _straightened(route, metres, centres)
    if all(is_bridged(*pair, metres) for pair in pairwise(route)):
        owed = _ground_m2([point for point in route if not door_at(doors, point.place)], closed) - SLACK_M2
        most = 0.0
        for bend in BENDS:
            if (ground := _ground_m2(bent := _bent(straight, bend), closed)) > most:
                most, shown = ground, bent
            if ground >= owed:
                break
    lines = [(a.place, b.place) for a, b in pairwise(shown) if b.link in (BENT, STAND_IN)]
    return None if any(bounds.part(*line) for line in lines) else shown


def public_m(route: Sequence[Point], metres: float, doors: Sequence[Door], veils: bool) -> float:
    """The distance that others may know. A stand-in counts as the least that it can stand for."""
    if veils and metres > SHORT_M and any(centres := _centres(route, doors)):
        route = _straightened(route, metres, centres)
    return length_m(route, lambda place: door_at(doors, place) is None) + sum(
        max(0.0, distance_m(before.place, after.place) - 2 * RADIUS_M)
        for before, after in pairwise(route)
        if after.link == STAND_IN
    )


def _centres(route: Sequence[Point], doors: Sequence[Door]) -> list[LatLng | None]:
    """For each point on a way to or from the doorstep at either end, the centre of that doorstep's veil."""
    centres: list[LatLng | None] = [None] * len(route)
    at_door = [door_at(doors, point.place) is not None for point in route]
    if all(at_door):
        return centres
    for end in route[-1], route[0]:
        if not (door := door_at(doors, end.place)):
            continue
        centre = veil_of(door)[:2]
        away = [distance_m(centre, point.place) for point in route]
        reach = max(metres for metres, hidden in zip(away, at_door, strict=True) if not hidden)
        radius = min(VEIL_M, SHARE * reach)
        for inside, run in groupby(range(len(route)), key=lambda n: at_door[n] or away[n] <= radius):
            way = list(run)
            if inside and any(at_door[n] and door.holds(route[n].place) for n in way):
                centres[way[0] : way[-1] + 1] = [centre] * len(way)
    return centres


def _straightened(route: Sequence[Point], metres: float, centres: Sequence[LatLng | None]) -> list[Point]:
    starts = [n for n in range(len(route)) if not n or centres[n] != centres[n - 1]]
    shown: list[Point] = []
    link = WALKED
    for start, end in pairwise([*starts, len(route)]):
        if centre := centres[start]:
            # A way with a gap that no bridge spans closes no loop, so no line stands in for it.
            way = pairwise(route[max(0, start - 1) : end + 1])
            link = STAND_IN if all(is_bridged(*pair, metres) for pair in way) else RIDING
            shown.append(Point(centre, route[start].time, link if shown else WALKED))
        else:
            shown += [route[start]._replace(link=link), *route[start + 1 : end]]
    return shown


def _bent(route: Sequence[Point], bend: float) -> list[Point]:
    """The middle of each stand-in is moved to the right, by this share of its length."""
    shown = [route[0]]
    for before, after in pairwise(route):
        if after.link == STAND_IN:
            (lat, lng), across = before.place, cos(radians(before.place[0]))
            north, east = after.place[0] - lat, wrap_lng(after.place[1] - lng) * across
            north, east = north / 2 - bend * east, east / 2 + bend * north
            middle = max(-90.0, min(90.0, lat + north)), wrap_lng(lng + east / across)
            shown.append(Point(middle, after.time, BENT))
        shown.append(after)
    return shown


def _ground_m2(route: Sequence[Point], closed: bool) -> float:
    """About what a stake along the route would cover."""
    lat, lng = route[0].place
    across = cos(radians(lat))
    places = [point.place for point in (route[0], *route, *(route[:1] if closed else ()))]
    line = shapely.linestrings([(wrap_lng(x - lng) * across, y - lat) for y, x in places])
    reach = PATH_WIDTH_M / 2 / METRES_PER_DEGREE
    path = shapely.buffer(shapely.simplify(line, reach / 2, preserve_topology=False), reach, quad_segs=1)
    outlines = shapely.get_exterior_ring(shapely.get_parts(path))
    return float(shapely.area(shapely.polygons(outlines)).sum()) * METRES_PER_DEGREE**2
