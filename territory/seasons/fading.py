"""Land fades when nobody of its side has been near for long, and never without a warning.

A command names only a side and a block. Which lots are due is looked up when it is played, and logged with
it. So a visit or a capture that came in between still counts, and a command queued twice does no harm.
"""

from collections import Counter
from datetime import datetime, timedelta
from math import ceil
from typing import NamedTuple

from django.db.models import DurationField, Exists, ExpressionWrapper, OuterRef, Q, QuerySet, Value
from django.utils import timezone

from config.lib.clock import moment
from territory.games import GAMES
from territory.games.base import Table
from territory.games.turns import Json, Order, Turn
from territory.models import World
from territory.rules.sphere import LatLng
from territory.shards.queue import enqueue

from .models import LastVisit

WARN = "warn_fading"
FADE = "fade"
# Others on the shard get their turns between two commands.
LOTS_AT_ONCE = 200
MAX_LISTED = 50
# Fixes become visits by a chore, so one made at the last minute needs time to be noticed.
GRACE = timedelta(minutes=30)


class Fading(NamedTuple):
    place: LatLng
    at: datetime


def queue_fading() -> None:
    now = timezone.now()
    half_time = ExpressionWrapper(OuterRef("fade_days") * Value(timedelta(hours=12)), DurationField())
    stale = Q(warned_at__isnull=False) | Q(seen_at__lte=Value(now) - half_time)
    neglect = Exists(LastVisit.objects.filter(stale, world=OuterRef("pk")))
    for world in World.objects.filter(neglect, is_match=False):
        # A warning is void once the host has switched fading off, or allowed more time.
        warned = LastVisit.objects.filter(world=world, warned_at__isnull=False)
        warned.exclude(pk__in=_neglected(world, now)).update(warned_at=None)
        for side, block in _to_warn(world, now).values_list("side_id", "block").distinct():
            enqueue(world.pk, [Order(WARN, {"block": block}, block)], side=side)
        for (side, block), lots in Counter(_to_fade(world, now).values_list("side_id", "block")).items():
            enqueue(world.pk, [Order(FADE, {"block": block}, block)] * ceil(lots / LOTS_AT_ONCE), side=side)


def warn(table: Table, turn: Turn) -> None:
    if warning := turn.recall("warning", lambda: _note_warning(turn)):
        turn.tell(turn.side, "fading", tuple(warning["place"]), days=warning["days"])


def fade(table: Table, turn: Turn) -> None:
    if lots := turn.recall("lots", lambda: _take_due(turn)):
        lost = GAMES[turn.settings.game].lots.give_up(table, turn.side, lots)
        if round(lost):
            turn.tell(turn.side, "faded", tuple(lots[min(lots)]), area_m2=round(lost))


def fading_for(world: World, side: str) -> list[Fading]:
    """The land that a side has been warned of and still holds, the most urgent first."""
    warned = _neglected(world, timezone.now()).filter(side_id=side, warned_at__isnull=False)
    rows = list(warned.order_by("warned_at", "lot")[:MAX_LISTED])
    spots = GAMES[world.game].lots.held(world.pk, side, [row.lot for row in rows])
    notice = timedelta(days=world.fade_warning_days)
    return [
        Fading(spots[row.lot], row.warned_at + notice) for row in rows if row.warned_at and row.lot in spots
    ]


def _neglected(world: World, now: datetime) -> QuerySet[LastVisit]:
    """However long the warning, it waits for half the time. It would follow every visit otherwise."""
    if world.fade_days is None:
        return LastVisit.objects.none()
    days = max(world.fade_days - world.fade_warning_days, world.fade_days / 2)
    return LastVisit.objects.filter(world=world, seen_at__lte=now - timedelta(days=days))


def _to_warn(world: World, now: datetime) -> QuerySet[LastVisit]:
    return _neglected(world, now).filter(warned_at=None)


def _to_fade(world: World, now: datetime) -> QuerySet[LastVisit]:
    warned_by = now - timedelta(days=world.fade_warning_days) - GRACE
    return _neglected(world, warned_by).filter(warned_at__lte=warned_by)


def _lots_among(visits: QuerySet[LastVisit], turn: Turn) -> list[str]:
    here = visits.filter(side_id=turn.side, block=turn.payload["block"])
    return list(here.select_for_update().order_by("lot").values_list("lot", flat=True))


def _visits_of(turn: Turn) -> QuerySet[LastVisit]:
    return LastVisit.objects.filter(world_id=turn.world_id, side_id=turn.side)


def _note_warning(turn: Turn) -> Json | None:
    world = World.objects.get(pk=turn.world_id)
    lots = _lots_among(_to_warn(world, moment(turn.at)), turn)
    spots = GAMES[world.game].lots.held(world.pk, turn.side, lots)
    _visits_of(turn).filter(lot__in=set(lots) - set(spots)).delete()
    # The days run from when the side is told, however long the command has waited.
    _visits_of(turn).filter(lot__in=spots).update(warned_at=timezone.now())
    return {"place": spots[min(spots)], "days": world.fade_warning_days} if spots else None


def _take_due(turn: Turn) -> dict[str, LatLng]:
    world = World.objects.get(pk=turn.world_id)
    lots = _lots_among(_to_fade(world, moment(turn.at)), turn)[:LOTS_AT_ONCE]
    _visits_of(turn).filter(lot__in=lots).delete()
    return GAMES[world.game].lots.held(world.pk, turn.side, lots)
