"""The routes that an atlas keeps for good, each packed in one row."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from config.lib.sql import upsert
from territory.rules.outings import Point
from territory.rules.outings.route import JUMP, WALKED, outside_of
from territory.rules.walking import Circle
from territory.rules.walking.fences import METRES_PER_DEGREE
from territory.rules.walking.fixes import QUIET, RIDING

from .models import KeptRoute

ROW = np.dtype([("lat", "<i4"), ("lng", "<i4"), ("time", "<f8"), ("link", "u1")])
PER_DEGREE = 1e7
LINKS = WALKED, JUMP, QUIET, RIDING


def packed(route: Sequence[Point]) -> bytes:
    rows = [
        (round(lat * PER_DEGREE), round(lng * PER_DEGREE), time, LINKS.index(link))
        for (lat, lng), time, link in route
    ]
    return np.array(rows, ROW).tobytes()


def unpacked(points: bytes | memoryview) -> list[Point]:
    return [
        Point((lat / PER_DEGREE, lng / PER_DEGREE), time, LINKS[link])
        for lat, lng, time, link in np.frombuffer(points, ROW).tolist()
    ]


def keep_routes(routes: Mapping[int, Sequence[Point]]) -> None:
    """By the keys of their outings."""
    upsert(KeptRoute, ["outing_id"], [{"outing_id": key, "points": packed(routes[key])} for key in routes])


def kept_route(key: int) -> list[Point]:
    return unpacked(KeptRoute.objects.filter(pk=key).values_list("points", flat=True).first() or b"")


def kept_routes(world_id: int, player_id: int) -> Iterator[tuple[int, list[Point]]]:
    """Each with its outing's key, oldest first."""
    own = KeptRoute.objects.filter(outing__world_id=world_id, outing__player_id=player_id)
    for key, points in own.order_by("outing__started_at").values_list("pk", "points").iterator(100):
        yield key, unpacked(points)


def forget_kept_within(player_id: int, zone: Circle) -> None:
    own = KeptRoute.objects.filter(outing__player_id=player_id)
    for key, points in own.values_list("pk", "points").iterator(100):
        north = np.frombuffer(points, ROW)["lat"] / PER_DEGREE - zone.lat
        if (abs(north) * METRES_PER_DEGREE <= zone.radius_m).any():
            keep_routes({key: outside_of(unpacked(points), [zone])})
