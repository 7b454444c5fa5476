"""Whom the patrol reads next, and the fixes of theirs that it has not read."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import numpy as np
from django.utils import timezone
from numpy.typing import NDArray

from config.lib.sql import array, query
from trails.intake.verdicts import PLAYED

PATROL_LOCK = 0x4A05
# Somebody who keeps walking is read this often.
PAUSE = timedelta(minutes=5)
# Fixes may be committed this long after the time that they were stored under.
IN_FLIGHT = timedelta(minutes=1)
# A teleport can start from the last few fixes before a pause. Within a day a plane reaches anywhere.
LAST_FEW = 10
DAY = timedelta(days=1)
NEXT_IN_LINE = 200

# Fixes come packed, since making an object of each would be most of the patrol's work.
FIX = np.dtype([("lat", ">f8"), ("lng", ">f8"), ("time", ">f8"), ("played", "?")])
_PACKED = """coalesce(string_agg(float8send(lat) || float8send(lng) || float8send(date_part('epoch', time))
                                 || boolsend(verdict = %(played)s), '' ORDER BY time), '')"""

# The walkers who have been seen since they were last read. `since` is only for the index by time.
_WALKERS = """
    SELECT k.id, k.world_id, k.player_id, coalesce(w.last_fix, 0) AS last_fix,
           coalesce(w.read_at, 'epoch') AS read_at,
           coalesce(w.read_at - make_interval(secs => nullif(world.max_age_s, 0)) - %(day)s, 'epoch') AS since
    FROM trails_walker k JOIN territory_world world ON world.id = k.world_id
    LEFT JOIN fairplay_watch w ON w.world_id = k.world_id AND w.player_id = k.player_id
    WHERE NOT (world.practice OR world.is_match OR world.is_atlas)
      AND (w.id IS NULL OR k.seen_at >= w.read_at - %(in_flight)s)"""
_THEIRS = "FROM trails_storedfix f WHERE f.player_id = k.player_id AND f.world_id = k.world_id"
_NEW = f"{_THEIRS} AND f.time >= k.since AND f.id > k.last_fix"


class Unread(NamedTuple):
    """A walker's new fixes, and the last few before them, each in order of time.

    They are odd if they come from several sources, or if a new one is mocked.
    """

    world_id: int
    player_id: int
    read_at: datetime
    last_fix: int
    is_odd: bool
    before: NDArray[Any]
    new: NDArray[Any]


def _ask(sql: str, **params: object) -> list[tuple[Any, ...]]:
    shared = {"due": timezone.now() - PAUSE, "in_flight": IN_FLIGHT, "day": DAY, "played": PLAYED}
    return query(sql, shared | params)


def due_walkers() -> list[int]:
    """Those who have waited longest come first."""
    return [
        pk for (pk,) in _ask(f"SELECT id FROM ({_WALKERS}) k WHERE read_at <= %(due)s ORDER BY read_at, id")
    ]


def claim(walkers: Sequence[int], most: int) -> list[Unread]:
    """Those who are still due and whom no other machine reads. They are ours until the transaction ends."""
    # `id + 0` keeps the planner from walking everybody's fixes in order of id.
    rows = _ask(
        f"""WITH due AS MATERIALIZED (
                SELECT * FROM ({_WALKERS}) k WHERE id = ANY(%(walkers)s::bigint[]) AND read_at <= %(due)s
            ), ours AS MATERIALIZED (
                SELECT * FROM due WHERE pg_try_advisory_xact_lock({PATROL_LOCK}, (id %% 2147483647)::int)
            )
            SELECT k.world_id, k.player_id, k.read_at, coalesce(new.last, k.last_fix),
                   (new.mock OR cardinality(new.sources) > 1 OR NOT before.sources <@ new.sources) IS TRUE,
                   before.fixes, new.fixes
            FROM ours k, LATERAL (
                SELECT max(id) AS last, min(time) AS first, bool_or(mock) AS mock,
                       array_agg(DISTINCT source) AS sources, {_PACKED} AS fixes
                FROM (SELECT id, source, time, lat, lng, mock, verdict {_NEW}
                      ORDER BY id + 0 LIMIT %(most)s) f
            ) new, LATERAL (
                SELECT array_agg(DISTINCT source) AS sources, {_PACKED} AS fixes
                FROM (SELECT * {_THEIRS} AND f.id <= k.last_fix AND f.time >= new.first - %(day)s
                      ORDER BY time DESC LIMIT {LAST_FEW}) f
            ) before""",
        walkers=array(walkers),
        most=most,
    )
    return [
        Unread._make([*row, np.frombuffer(before, FIX), np.frombuffer(new, FIX)])
        for *row, before, new in rows
    ]


def behind_s() -> float:
    """For how long the oldest unread fix has been stored, among the walkers who are next in line."""
    ((oldest,),) = _ask(
        f"""SELECT min((SELECT stored_at {_NEW} ORDER BY time LIMIT 1))
            FROM ({_WALKERS} ORDER BY read_at LIMIT {NEXT_IN_LINE}) k"""
    )
    return max(0.0, (timezone.now() - oldest).total_seconds()) if oldest else 0.0
