"""Keeping the totals up. Land is entered with the batch that changed it, and distance by a chore."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

from django.db import transaction

from clans.sides import side_key
from territory import clock
from territory.games.turns import Turn
from territory.sql import query, upsert

from .models import ALL_TIME, Distance, Growth, Odometer

ODOMETER_LOCK = 0x4A20


def week_start() -> datetime:
    """Monday, 00:00 UTC."""
    now = clock.moment(clock.now())
    return datetime.combine(now.date() - timedelta(days=now.weekday()), time.min, now.tzinfo)


def enter_growth(turns: Sequence[Turn]) -> None:
    growth: dict[tuple[int, str, float], float] = defaultdict(float)
    for turn in turns:
        for transfer in turn.transfers:
            for side, sign in ((transfer.before, -1), (transfer.after, 1)):
                if side:
                    growth[turn.world_id, side, turn.at // 3600 * 3600] += sign * transfer.area_m2
    rows = [
        {"world_id": world_id, "side_id": side, "hour": clock.moment(hour), "area_m2": area_m2}
        for (world_id, side, hour), area_m2 in growth.items()
    ]
    upsert(Growth, ["world_id", "side_id", "hour"], rows, add=["area_m2"])


@transaction.atomic
def enter_distances(player_id: int | None = None) -> None:
    """Enters what one player, or everybody, has walked since the last time."""
    # Two callers at once would enter the same metres twice. The one who gives way is made up for by the next.
    if not query("SELECT pg_try_advisory_xact_lock(%s, 0)", [ODOMETER_LOCK])[0][0]:
        return
    moved = query(
        f"""SELECT w.id, w.world_id, w.player_id, m.clan_id, w.metres, coalesce(o.metres, 0)
            FROM trails_walker w LEFT JOIN rankings_odometer o ON o.walker_id = w.id
            LEFT JOIN clans_membership m ON m.player_id = w.player_id
            WHERE w.metres <> coalesce(o.metres, 0) {"AND w.player_id = %s" if player_id else ""}""",
        [player_id] if player_id else [],
    )
    walked: dict[tuple[int, date, str], float] = defaultdict(float)
    monday = week_start().date()
    for _, world_id, player, clan_id, metres, entered in moved:
        for side in {side_key(player), side_key(player, clan_id)}:
            for since in ALL_TIME, monday:
                walked[world_id, since, side] += max(0, metres - entered)
    key = ["world_id", "since", "side_id"]
    rows = [dict(zip(key, what, strict=True), metres=metres) for what, metres in walked.items()]
    upsert(Distance, key, rows, add=["metres"])
    upsert(Odometer, ["walker_id"], [{"walker_id": row[0], "metres": row[4]} for row in moved])


def forget(side: str) -> None:
    Growth.objects.filter(side=side).delete()
    Distance.objects.filter(side=side).delete()
