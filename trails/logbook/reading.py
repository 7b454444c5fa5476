"""An outing as its player is shown it. Nobody else is shown any."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

import shapely
from django.db.models import Max, Min, Q, QuerySet, Sum
from shapely.geometry import mapping

from territory.games import GAMES
from territory.games.turns import Json
from territory.models import Doorstep, LandChange, QueuedCommand, World
from territory.models.doorsteps import RADIUS_M
from territory.rules.outings import Point
from territory.rules.outings.route import lines_of
from trails.intake.verdicts import explained
from trails.models import StoredFix, Tally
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


def _area(changes: QuerySet[LandChange]) -> int:
    return round(changes.aggregate(m2=Sum("area_m2", default=0.0))["m2"])


def gained_m2(outing: Outing) -> int:
    """A triangle that swallows smaller ones gains the difference."""
    sums = gains_of(outing).aggregate(
        won=Sum("area_m2", filter=~Q(after=""), default=0.0),
        dropped=Sum("area_m2", filter=Q(after=""), default=0.0),
    )
    return round(sums["won"] - sums["dropped"])


def is_pending(outing: Outing) -> bool:
    marked = Outing.objects.filter(pk=outing.pk, restake=True)
    queued = QueuedCommand.objects.filter(player_id=outing.player_id, payload__outing=outing.pk)
    return marked.exists() or queued.exists()


def figures(outings: Iterable[Outing]) -> list[Json]:
    return [
        {
            "id": outing.pk,
            "started_at": outing.started_at,
            "ended_at": outing.ended_at,
            "metres": round(outing.metres),
            "gained_m2": gained_m2(outing),
        }
        for outing in outings
    ]


def describe(outing: Outing) -> Json:
    # Asked first: once nothing is pending, all that is read after it is final.
    pending = is_pending(outing)
    outing.refresh_from_db(fields=["outcome", "void"])
    world, (row,), outcome = outing.world, figures([outing]), outing.outcome or {}
    route = route_of(outing, fences_of(world, outing.player_id))
    doorsteps = Doorstep.objects.filter(player_id=outing.player_id, key__in=outing.doorsteps)
    hiding = [door for doorstep in doorsteps if (door := doorstep.as_seen_in(world.pk)).private]
    fence = fence_for(world, route, hiding) if GAMES[world.game].stakes(world) else []
    gains = gains_of(outing).exclude(after="")
    final = not pending
    return row | {
        "pending": pending,
        "taken_m2": _area(gains.exclude(before="")),
        "renewed_m2": 0 if outing.void else round(outing.renewed_m2),
        "why": why_nothing(world, outing.void, outcome, outing.gap)
        if final and not row["gained_m2"]
        else None,
        "notes": list(shortfalls(world, outcome, outing.gap)) if final and row["gained_m2"] else [],
        "route": drawn(route),
        "bridges": [_rounded([line.start, line.end]) for line in fence if not line.walked],
        "land": _land(world, gains),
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


def _land(world: World, gains: QuerySet[LandChange]) -> Json | None:
    lots = GAMES[world.game].lots
    shapes = [lots.outline(area, bytes(shape)) for area, shape in gains.values_list("area", "shape")]
    # The grid welds the pieces, whose shared corners differ in their last digits.
    return dict(mapping(shapely.union_all(shapes, grid_size=1e-7))) if shapes else None


def _ignored(outing: Outing) -> list[Json]:
    """Fixes that were not played are counted by source and hour alone."""
    fixes = StoredFix.objects.filter(
        player_id=outing.player_id, outing=outing.pk, time__range=(outing.started_at, outing.ended_at)
    )
    spans = Q(pk=None)
    for source, first, last in fixes.values_list("source").annotate(Min("stored_at"), Max("stored_at")):
        spans |= Q(source=source, hour__range=(first.replace(minute=0, second=0, microsecond=0), last))
    tallies = Tally.objects.filter(spans, player_id=outing.player_id, world_id=outing.world_id)
    return explained(dict(tallies.values_list("verdict").annotate(Sum("count"))))
