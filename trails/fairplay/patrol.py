"""The chore that reads stored fixes after they were played: for visits to land, and for signs of forgery.

Nearly every track is honest. So new fixes get a quick look, and only a few are judged with all before them.
"""

import logging
import time
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import batched

import numpy as np
from django.db import transaction
from django.utils import timezone

from config.lib.clock import moment
from config.lib.sql import upsert
from territory.models import World, side_of
from territory.models.sides import ties_of
from territory.rules.walking import Fix
from territory.rules.walking.screening import may_be_forged
from territory.seasons.visits import SPOT_DIGITS, Visit, note_visits
from trails.models import StoredFix

from . import unread
from .flags import flag
from .models import Watch
from .unread import DAY, LAST_FEW, Unread

logger = logging.getLogger(__name__)

WALKERS_AT_ONCE = 50
FIXES_AT_ONCE = 20_000
# New fixes are judged with those before them. The slowest steady stretch that counts takes this long.
CONTEXT = timedelta(minutes=30)


def patrol(seconds: float) -> None:
    """Reads those who have waited longest, for about that long."""
    deadline = time.monotonic() + seconds
    for some in batched(unread.due_walkers(), WALKERS_AT_ONCE, strict=False):
        while _read(some):
            pass
        if time.monotonic() > deadline:
            break


@transaction.atomic
def _read(walkers: Sequence[int]) -> bool:
    """Returns whether more fixes may be left."""
    now, tracks = timezone.now(), unread.claim(walkers, FIXES_AT_ONCE)
    tracks = [track for track in tracks if not _needs_judging(track) or _judge(track)]
    worlds = World.objects.in_bulk({track.world_id for track in tracks})
    ties = ties_of({track.player_id for track in tracks})
    note_visits(
        visit
        for track in tracks
        if track.player_id in ties and track.world_id in worlds
        for visit in _visits(track, side_of(worlds[track.world_id], ties[track.player_id]))
    )
    progress = [
        {
            "player_id": track.player_id,
            "world_id": track.world_id,
            "last_fix": track.last_fix,
            "read_at": track.read_at if len(track.new) == FIXES_AT_ONCE else now,
        }
        for track in tracks
    ]
    upsert(Watch, ["player_id", "world_id"], progress)
    return any(len(track.new) == FIXES_AT_ONCE for track in tracks)


def _needs_judging(track: Unread) -> bool:
    if not len(track.new):
        return False
    fixes = np.concatenate([track.before, track.new])
    return track.is_odd or may_be_forged(fixes["lat"], fixes["lng"], fixes["time"])


def _judge(track: Unread) -> bool:
    """Returns whether it could be done."""
    times = track.new["time"]
    try:
        with transaction.atomic():
            flag(track.world_id, track.player_id, _around(track, moment(times[0]), moment(times[-1])))
    except Exception as error:
        # It must not hold up the others. The error's text may quote a position.
        logger.error("The patrol skips player %d: %s", track.player_id, type(error).__name__)
        return False
    return True


def _around(track: Unread, first: datetime, last: datetime) -> list[Fix]:
    stored = StoredFix.objects.filter(world_id=track.world_id, player_id=track.player_id)
    rows = stored.values_list("lat", "lng", "time", "source", "mock")
    before = rows.filter(time__range=(first - DAY, first - CONTEXT)).order_by("-time")[:LAST_FEW]
    return [
        Fix(lat, lng, at.timestamp(), source=source, mock=mock)
        for lat, lng, at, source, mock in [*before, *rows.filter(time__gt=first - CONTEXT, time__lte=last)]
    ]


def _visits(track: Unread, side: str) -> Iterator[Visit]:
    """The last fix of each stay on one spot."""
    played = track.new[track.new["played"]]
    north, east = (np.diff(played[axis].round(SPOT_DIGITS), append=np.inf) for axis in ("lat", "lng"))
    for lat, lng, at, _ in played[(north != 0) | (east != 0)].tolist():
        yield Visit(track.world_id, side, (lat, lng), at)
