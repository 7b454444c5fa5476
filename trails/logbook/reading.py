"""An outing as its player is shown it. Nobody else is shown any."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

import orjson
import shapely
from django.db.models import Q, QuerySet
from shapely.geometry import mapping

from config.lib.sql import query
from territory.games import GAMES
from territory.games.turns import Json
from territory.models import Doorstep, LandChange, World
from territory.models.doorsteps import RADIUS_M
from territory.rules.outings import Point
from territory.rules.outings.route import lines_of
from trails.intake.verdicts import explained
from trails.outings.fences import fences_of
from trails.outings.models import Outing
from trails.outings.staking import fence_for
from trails.outings.tracks import route_of

from .reasons import shortfalls, why_nothing

# About a metre. A line is drawn no less exactly than this.
_TOLERANCE_DEGREES = 1e-5
_AFTER_LAST_FIX = timedelta(minutes=2)


def closing_time(outing: Outing) -> tuple[datetime, datetime]:
    """A move is no part of an outing's commands, so a triangle counts by the time when it was closed."""
    return outing.started_at, min(outing.stored_at, outing.ended_at + _AFTER_LAST_FIX)


def gains_of(outing: Outing) -> QuerySet[LandChange]:
    if outing.void == Outing.TAKEN_BACK:
        return LandChange.objects.none()
    closed = Q(
        player_id=outing.player_id,
        world_id=outing.world_id,
        kind="close",
        at__range=closing_time(outing),
    )
    return LandChange.objects.filter(Q(outing=outing.pk) | closed)


def _gained_m2(changes: Iterable[tuple[str, float]]) -> int:
    """From each change's new owner and area. A triangle that swallows smaller ones gains the difference."""
    return round(sum(area_m2 if after else -area_m2 for after, area_m2 in changes))


def is_pending(outing: Outing) -> bool:
    """Also reads the outing's outcome anew, so that it is final if nothing is pending."""
    rows = query(
        """SELECT restake OR EXISTS(SELECT FROM territory_queuedcommand
                                    WHERE player_id = o.player_id AND payload->'outing' = to_jsonb(o.id)),
                  outcome, void FROM outings_outing o WHERE id = %s""",
        [outing.pk],
    )
    if not rows:  # It has just been deleted.
        return False
    pending, outcome, outing.void = rows[0]
    outing.outcome = outcome and orjson.loads(outcome)
    return bool(pending)


def _figures(outing: Outing, gained_m2: int) -> Json:
    return {
        "id": outing.pk,
        "started_at": outing.started_at,
        "ended_at": outing.ended_at,
        "metres": round(outing.metres),
        "gained_m2": gained_m2,
    }


def figures(outings: Iterable[Outing]) -> list[Json]:
    return [_figures(one, _gained_m2(gains_of(one).values_list("after", "area_m2"))) for one in outings]


def describe(outing: Outing) -> Json:
    # Asked first: once nothing is pending, all that is read after it is final.
    pending = is_pending(outing)
    changes = list(gains_of(outing))
    row = _figures(outing, _gained_m2((one.after, one.area_m2) for one in changes))
    world, outcome = outing.world, outing.outcome or {}
    route = route_of(outing, fences_of(world, outing.player_id))
    doorsteps = Doorstep.objects.filter(player_id=outing.player_id, key__in=outing.doorsteps)
    hiding = [door for doorstep in doorsteps if (door := doorstep.as_seen_in(world.pk)).private]
    fence = fence_for(world, route, hiding) if GAMES[world.game].stakes(world) else []
    gains = [one for one in changes if one.after]
    final = not pending
    return row | {
        "pending": pending,
        "taken_m2": round(sum(one.area_m2 for one in gains if one.before)),
        "renewed_m2": 0 if outing.void else round(outing.renewed_m2),
        "why": why_nothing(world, outing.void, outcome, outing.gap)
        if final and not row["gained_m2"]
        else None,
        "notes": list(shortfalls(world, outcome, outing.gap)) if final and row["gained_m2"] else [],
        "route": drawn(route),
        "bridges": [_rounded([line.start, line.end]) for line in fence if not line.walked],
        "land": _land(world, [(one.area, bytes(one.shape)) for one in gains]),
        "doorsteps": [shown(doorstep, world.pk) for doorstep in doorsteps],
        "ignored": _ignored(outing),
    }


def shown(doorstep: Doorstep, world_id: int | None = None) -> Json:
    return {
        "id": doorstep.pk,
        "lat": doorstep.lat,
        "lng": doorstep.lng,
        "radius_m": RADIUS_M,
        "private": doorstep.as_seen_in(world_id).private,
        "used_at": doorstep.used_at,
    }


def drawn(route: Sequence[Point]) -> list[list[list[float]]]:
    lines = [[point.place for point in line] for line in lines_of(route) if len(line) > 1]
    return [
        _rounded(shapely.linestrings(line).simplify(_TOLERANCE_DEGREES, preserve_topology=False).coords)
        for line in lines
    ]


def _rounded(places: Iterable[Sequence[float]]) -> list[list[float]]:
    return [[round(lat, 6), round(lng, 6)] for lat, lng in places]


def _land(world: World, gains: Iterable[tuple[str, bytes]]) -> Json | None:
    shapes = [GAMES[world.game].lots.outline(area, shape) for area, shape in gains]
    # The grid welds the pieces, whose shared corners differ in their last digits.
    return dict(mapping(shapely.union_all(shapes, grid_size=1e-7))) if shapes else None


def _ignored(outing: Outing) -> list[Json]:
    """Fixes that were not played are counted by source and hour alone."""
    counts = query(
        """SELECT verdict, sum(count)::int FROM trails_tally JOIN (
               SELECT source, date_trunc('hour', min(stored_at), 'UTC') AS first, max(stored_at) AS last
               FROM trails_storedfix WHERE player_id = %(player)s AND outing = %(outing)s
                AND time BETWEEN %(start)s AND %(end)s GROUP BY source
           ) spans USING (source)
           WHERE player_id = %(player)s AND world_id = %(world)s AND hour BETWEEN first AND last
           GROUP BY verdict""",
        {
            "player": outing.player_id,
            "world": outing.world_id,
            "outing": outing.pk,
            "start": outing.started_at,
            "end": outing.ended_at,
        },
    )
    return explained(dict(counts))
