"""The chore that reads stored fixes after they were played: for visits to land, and for signs of forgery."""

import logging
import time
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from config.lib.clock import moment
from territory.models import World, side_of
from territory.rules.walking import Fix
from territory.seasons.visits import Visit, note_visits
from trails.intake.verdicts import PLAYED
from trails.models import StoredFix, Walker

from .flags import flag
from .models import Watch

logger = logging.getLogger(__name__)

# Somebody who keeps walking is read this often.
PAUSE = timedelta(minutes=10)
# Fixes may be committed this long after the time that they were stored under.
IN_FLIGHT = timedelta(minutes=1)
FIXES_AT_ONCE = 50_000
# New fixes are judged with those before them. The slowest steady stretch that counts takes this long.
CONTEXT = timedelta(minutes=30)
# A teleport can start from the last few fixes before a pause. Within a day a plane reaches anywhere.
LAST_FEW = 10
DAY = timedelta(days=1)


def patrol(seconds: float) -> None:
    """Reads those who have waited longest, for about that long."""
    deadline, worlds = (
        time.monotonic() + seconds,
        World.objects.filter(practice=False, is_match=False, is_atlas=False).in_bulk(),
    )
    watch = Watch.objects.filter(world=OuterRef("world"), player=OuterRef("player"))
    walkers = Walker.objects.filter(world__in=worlds).annotate(read_at=Subquery(watch.values("read_at")))
    due = walkers.filter(
        Q(read_at=None) | Q(read_at__lte=timezone.now() - PAUSE, seen_at__gte=F("read_at") - IN_FLIGHT)
    )
    longest_first = due.order_by(F("read_at").asc(nulls_first=True))
    for world_id, player_id in longest_first.values_list("world_id", "player_id"):
        try:
            while _read(worlds[world_id], player_id):
                pass
        except Exception as error:
            # They would be first in line for ever. The error's text may quote a position.
            logger.error("The patrol skips player %d: %s", player_id, type(error).__name__)
        if time.monotonic() > deadline:
            break


@transaction.atomic
def _read(world: World, player_id: int) -> bool:
    """Returns whether more fixes may be left."""
    now, who = timezone.now(), {"world": world, "player_id": player_id}
    watch, stored = Watch.objects.filter(**who).first(), StoredFix.objects.filter(**who)
    unread = stored.filter(pk__gt=watch.last_fix if watch else 0)
    if watch and world.max_age_s:
        # Only so that the index by time can serve.
        unread = unread.filter(time__gte=watch.read_at - timedelta(seconds=world.max_age_s) - DAY)
    new = list(unread.order_by("pk").values_list("pk", "time", "lat", "lng", "verdict")[:FIXES_AT_ONCE])
    if new:
        side, times = side_of(world, player_id), [row[1] for row in new]
        flag(world.pk, player_id, _around(stored, min(times), max(times)))
        note_visits(
            Visit(world.pk, side, (lat, lng), at.timestamp())
            for _, at, lat, lng, verdict in new
            if verdict == PLAYED
        )
    more = len(new) == FIXES_AT_ONCE
    last_fix = new[-1][0] if new else watch.last_fix if watch else 0
    read_at = (watch.read_at if watch else moment(0)) if more else now
    progress = {"last_fix": last_fix, "read_at": read_at}
    Watch.objects.update_or_create(world=world, player_id=player_id, defaults=progress)
    return more


def _around(stored: QuerySet[StoredFix], first: datetime, last: datetime) -> list[Fix]:
    rows = stored.values_list("lat", "lng", "time", "source", "mock")
    before = rows.filter(time__range=(first - DAY, first - CONTEXT)).order_by("-time")[:LAST_FEW]
    return [
        Fix(lat, lng, at.timestamp(), source=source, mock=mock)
        for lat, lng, at, source, mock in [*before, *rows.filter(time__gt=first - CONTEXT, time__lte=last)]
    ]
