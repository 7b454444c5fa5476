"""The end of a season: one command that holds the whole world, keeps the standings and empties the map."""

from collections.abc import Callable
from datetime import timedelta

from django.db.models import Max
from django.utils import timezone

from config.lib.clock import moment
from territory.games import GAMES
from territory.games.base import Table
from territory.games.turns import Json, Order, Turn
from territory.models import PlayedCommand, QueuedCommand, Standing, World
from territory.shards.queue import enqueue

from .models import LastVisit, Placing, Season

END = "end_season"
# An ending that failed is tried again, but not so often that it would keep the world's play waiting.
RETRY_AFTER = timedelta(hours=1)


def queue_endings(prepare: Callable[[World], None] = lambda world: None) -> None:
    """`prepare` queues whatever must still count in a world's season."""
    now = timezone.now()
    for world in World.objects.filter(season_ends_at__lte=now):
        same = {"world": world, "kind": END}
        failed = PlayedCommand.objects.filter(**same, result="failed", played_at__gt=now - RETRY_AFTER)
        if not QueuedCommand.objects.filter(**same).exists() and not failed.exists():
            prepare(world)
            enqueue(world.pk, [Order(END, {})])


def end_season(table: Table, turn: Turn) -> None:
    table.require_all()
    if season := turn.recall("season", lambda: _archive(turn)):
        GAMES[turn.settings.game].lots.clear(table)
        for side, rank in sorted(season["ranks"].items()):
            turn.tell(side, "season_ended", number=season["number"], rank=rank)


def _archive(turn: Turn) -> Json | None:
    """None if the host has put the end off meanwhile, or a form left open has brought an old date back."""
    due = World.objects.filter(pk=turn.world_id, season_ends_at__lte=moment(turn.at))
    ended_at = due.select_for_update(no_key=True).values_list("season_ends_at", flat=True).first()
    due.update(season_ends_at=None, updated_at=timezone.now())
    past = Season.objects.filter(world_id=turn.world_id)
    if ended_at is None or past.filter(ended_at=ended_at).exists():
        return None
    World.objects.filter(pk=turn.world_id).update(season_began=ended_at.timestamp(), season_begun_by=turn.id)
    number = past.aggregate(last=Max("number", default=0))["last"] + 1
    season = Season.objects.create(world_id=turn.world_id, number=number, ended_at=ended_at, command=turn.id)
    placings: list[Placing] = []
    for one in Standing.objects.filter(world_id=turn.world_id, pieces__gt=0).order_by("-area_m2", "side_id"):
        area_m2 = round(one.area_m2)
        rank = placings[-1].rank if placings and placings[-1].area_m2 == area_m2 else len(placings) + 1
        placings.append(
            Placing(season=season, side_id=one.side_id, rank=rank, pieces=one.pieces, area_m2=area_m2)
        )
    Placing.objects.bulk_create(placings, batch_size=2000)
    LastVisit.objects.filter(world_id=turn.world_id).delete()
    return {"number": number, "ranks": {one.side_id: one.rank for one in placings}}
