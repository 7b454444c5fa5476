"""Keeping note of when each side was last near each lot of its land."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import orjson

from config.lib.clock import moment
from config.lib.sql import insert, query
from territory.games import GAMES
from territory.games.turns import Json, Transfer, Turn
from territory.models import World
from territory.rules.sphere import LatLng

from .models import LastVisit

NEAR_M = 1000
# Places whose degrees agree to so many digits are one spot, about 100 m across.
SPOT_DIGITS = 3


class Visit(NamedTuple):
    world_id: int
    side: str
    place: LatLng
    time: float


def note_visits(visits: Iterable[Visit]) -> None:
    """Renews the side's land near each place. Of the visits to one spot, the latest stands for all."""
    latest = {
        (world_id, side, round(lat, SPOT_DIGITS), round(lng, SPOT_DIGITS)): time
        for world_id, side, (lat, lng), time in sorted(visits, key=lambda visit: visit.time)
    }
    if not latest:
        return
    rows = [
        {"world": world_id, "side": side, "lat": lat, "lng": lng, "at": moment(time)}
        for (world_id, side, lat, lng), time in latest.items()
    ]
    # Play never waits here. A row that is locked is being renewed by another, or is fading just now.
    query(
        """WITH near AS (
               SELECT t.id, v.at
               FROM json_to_recordset(%s) v (world bigint, side text, lat float, lng float, at timestamptz)
               JOIN seasons_lastvisit t ON t.world_id = v.world AND t.side_id = v.side
                AND t.seen_at < v.at - interval '10 minutes'
                AND ST_DWithin(t.ground, ST_MakePoint(v.lng, v.lat)::geography, %s, false)
               FOR UPDATE OF t SKIP LOCKED)
           UPDATE seasons_lastvisit t SET seen_at = latest.at, warned_at = NULL
           FROM (SELECT id, max(at) AS at FROM near GROUP BY id) latest WHERE t.id = latest.id""",
        [orjson.dumps(rows).decode(), NEAR_M],
    )


def area_near(world: World, side: str, places: Sequence[LatLng]) -> float:
    """How much of the side's land a visit to all these places renews."""
    spots = sorted({(round(lat, SPOT_DIGITS), round(lng, SPOT_DIGITS)) for lat, lng in places})
    lots = query(
        """SELECT DISTINCT t.lot FROM json_array_elements(%s) v
           JOIN seasons_lastvisit t ON t.world_id = %s AND t.side_id = %s
            AND ST_DWithin(t.ground, ST_MakePoint((v->>1)::float, (v->>0)::float)::geography, %s, false)""",
        [orjson.dumps(spots).decode(), world.pk, side, NEAR_M],
    )
    return GAMES[world.game].lots.area_m2(world.pk, side, [lot for (lot,) in lots]) if lots else 0.0


def follow_play(turns: Sequence[Turn], **_: Any) -> None:
    """Land that is gained starts afresh, however it was gained."""
    gained: dict[tuple[int, str, str], Json] = {}
    visits = []
    for turn in turns:
        if turn.settings.practice:
            continue
        for transfer in turn.transfers:
            if transfer.after:
                row = _visit(turn, transfer)
                gained[turn.world_id, transfer.after, row["lot"]] = row
        if place := GAMES[turn.settings.game].lots.whereabouts(turn):
            visits.append(Visit(turn.world_id, turn.side, place, turn.at))
    renew = "ON CONFLICT (world_id, side_id, lot) DO UPDATE SET seen_at = excluded.seen_at, warned_at = NULL"
    insert(LastVisit, [gained[key] for key in sorted(gained)], renew)
    note_visits(visits)
    for turn in turns:
        if turn.kind == "release":
            LastVisit.objects.filter(world_id=turn.world_id, side_id=turn.side).delete()


def _visit(turn: Turn, transfer: Transfer) -> Json:
    lot = GAMES[turn.settings.game].lots.of(transfer)
    ring = ",".join(f"{lng} {lat}" for lat, lng in [*lot.corners, lot.corners[0]])
    return {
        "world_id": turn.world_id,
        "side_id": transfer.after,
        "lot": lot.key,
        "block": lot.block,
        "ground": f"POLYGON(({ring}))",
        "seen_at": moment(turn.at),
    }
