"""A finished match as frames of land and trails. No line says whose it is, beyond the team."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from math import ceil
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db import transaction
from redis import RedisError

from config.lib.sql import array, query
from territory.games import GAMES
from territory.games.turns import Json
from territory.models import LandChange, Match
from territory.rules import hexes
from territory.rules.sphere import LatLng

FRAMES = 120
TAIL_S = 60
POINTS_IN_A_TAIL = 15
# A whole class asks for it in the same few seconds.
KEPT_S, KEPT_UNTIL_FINAL_S = 60, 3


class Way(NamedTuple):
    """`times` are seconds of play."""

    team: int
    times: list[float]
    places: list[LatLng]


def timelapse(match: Match) -> Json:
    told: Json | None = None
    with suppress(RedisError):
        told = cache.get(_key(match))
    if told is None:
        told = _film(match)
        with suppress(RedisError):
            cache.set(_key(match), told, KEPT_S if match.is_final else KEPT_UNTIL_FINAL_S)
    return told


def forget_timelapse(match: Match) -> None:
    key = _key(match)
    transaction.on_commit(lambda: cache.delete(key), robust=True)


def _key(match: Match) -> str:
    return f"timelapse:{match.pk}:{match.is_final}:{match.guests_deleted_at}"


def _film(match: Match) -> Json:
    seconds = match.clock.played(match.ends_at or 0)
    count = max(1, min(FRAMES, ceil(seconds)))
    moments = [seconds * number / count for number in range(count + 1)]
    teams = {team.side: team.pk for team in match.teams.all()}
    tail = max(TAIL_S, seconds / count)
    ways, shapes = _ways(match, tail / POINTS_IN_A_TAIL), _Shapes(match)
    frames: list[dict[str, Any]] = []
    scores = dict.fromkeys(teams, 0.0)
    for moment, changes in zip(moments, _changes(match, moments), strict=True):
        land: dict[int, int | None] = {}
        for change in changes:
            for index in shapes.of(change):
                land.pop(index, None)  # so that it is painted in its turn
                land[index] = teams.get(change.after)
            for side, sign in (change.before, -1), (change.after, 1):
                if side in scores:
                    scores[side] += sign * change.area_m2
        frames.append(
            {
                "t": round(moment, 1),
                "land": [[index, team] for index, team in land.items() if team or frames],
                "trails": _trails(ways, moment - tail, moment),
                "scores": [round(area_m2) for area_m2 in scores.values()],
            }
        )
    return {"seconds": round(seconds, 1), "shapes": list(shapes.known), "frames": frames}


def _changes(match: Match, moments: Sequence[float]) -> list[list[LandChange]]:
    """For each frame. They keep the order of play, even where one was queued before the last."""
    frames: list[list[LandChange]] = [[] for _ in moments]
    clock, number = match.clock, 0
    for change in LandChange.objects.filter(world_id=match.pk).order_by("pk").iterator():
        if change.kind != "bases":
            number = max(number, 1, bisect_left(moments, clock.played(change.at.timestamp())))
        frames[min(number, len(moments) - 1)].append(change)
    return frames


class _Shapes:
    def __init__(self, match: Match) -> None:
        self._lots = GAMES[match.world.game].lots
        self.known: dict[tuple[LatLng, ...], int] = {}

    def of(self, change: LandChange) -> list[int]:
        rings = self._lots.rings(change.area, bytes(change.shape))
        rounded = (tuple((round(lat, 6), round(lng, 6)) for lat, lng in ring) for ring in rings)
        return [self.known.setdefault(ring, len(self.known)) for ring in rounded]


def _ways(match: Match, every_s: float) -> list[Way]:
    """From cell to cell, which is as much as the live map showed, and cut where the clock stood."""
    teams = dict(match.entrants.values_list("player_id", "team_id"))
    rows = query(
        """SELECT DISTINCT ON (1, 2) player_id, floor(extract(epoch FROM time)::float / %s),
                  extract(epoch FROM time)::float, lat, lng
           FROM trails_storedfix WHERE player_id = ANY(%s::bigint[]) AND world_id = %s AND verdict = 'played'
           ORDER BY 1, 2, 3 DESC""",
        [every_s, array(teams), match.pk],
    )
    clock, resolution = match.clock, match.world.resolution
    ways: dict[tuple[int, int], Way] = {}
    for player_id, _slot, time, lat, lng in rows:
        spell = sum(resumed <= time for _paused, resumed in clock.pauses)
        way = ways.setdefault((player_id, spell), Way(teams[player_id], [], []))
        lat, lng = hexes.centre(hexes.cell_at(lat, lng, resolution))
        way.times.append(clock.played(time))
        way.places.append((round(lat, 6), round(lng, 6)))
    return list(ways.values())


def _trails(ways: Sequence[Way], since: float, until: float) -> list[Json]:
    lines = (
        (way.team, way.places[bisect_left(way.times, since) : bisect_right(way.times, until)]) for way in ways
    )
    # Sorted, or their order would say who joined first.
    return [
        {"team": team, "line": [place for place, _ in groupby(line)]} for team, line in sorted(lines) if line
    ]
