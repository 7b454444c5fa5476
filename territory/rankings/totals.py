"""Keeping the totals up. Land is entered with the batch that changed it, distance when its outing ends."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from clans.sides import side_key
from config.lib import clock
from config.lib.sql import query, upsert
from territory.games.turns import Turn

from .models import ALL_TIME, Distance, Growth


class Walked(NamedTuple):
    """A distance for a player and for the side that they were on. A negative one is taken back."""

    world_id: int
    player_id: int
    side: str
    time: datetime
    metres: float


def _monday(moment: datetime) -> date:
    return moment.date() - timedelta(days=moment.weekday())


def week_start() -> datetime:
    """Monday, 00:00 UTC."""
    now = clock.moment(clock.now())
    return datetime.combine(_monday(now), time.min, now.tzinfo)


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


def enter_distances(walks: Iterable[Walked]) -> None:
    totals: dict[tuple[int, date, str], float] = defaultdict(float)
    for world_id, player_id, side, time_, metres in walks:
        for key in {side_key(player_id), side}:
            for since in ALL_TIME, _monday(time_):
                totals[world_id, since, key] += metres
    columns = ["world_id", "since", "side_id"]
    rows = [dict(zip(columns, what, strict=True), metres=metres) for what, metres in totals.items() if metres]
    upsert(Distance, columns, rows, add=["metres"])
    if any(metres < 0 for metres in totals.values()):
        # Sums of fractions do not come back to exactly nothing.
        Distance.objects.filter(side_id__in={row["side_id"] for row in rows}, metres__lt=1).delete()


def publish_distances() -> None:
    """A figure that rose at Stop would time the way from the last public capture to the door."""
    # Waiting for a row could deadlock with intake, which enters many at once. It is published next time.
    query(
        """UPDATE rankings_distance SET published_metres = metres WHERE id IN (
               SELECT id FROM rankings_distance WHERE published_metres <> metres FOR UPDATE SKIP LOCKED)"""
    )


def forget(side: str) -> None:
    Growth.objects.filter(side=side).delete()
    Distance.objects.filter(side=side).delete()
