"""A player's outings as progress counts them."""

from bisect import bisect_left, bisect_right
from datetime import date, datetime
from typing import Any, NamedTuple

from django.db.models import Q, Sum
from django.utils import timezone

from players.models import Player
from territory.models import LandChange, World
from trails.logbook.reading import closing_time
from trails.outings.models import Outing


class Effort(NamedTuple):
    """One time out of doors, in however many worlds it was played. It has no time taken, and so no speed."""

    outing: int
    day: date
    metres: float
    gained_m2: float
    taken_m2: float
    renewed_m2: float


def efforts_of(player: Player) -> list[Effort]:
    """The oldest first. Practice counts for nothing, nor does what a moderator took back."""
    worlds = World.objects.visible_to(player).filter(practice=False)
    counted = Outing.objects.filter(player=player, world__in=worlds).exclude(void=Outing.TAKEN_BACK)
    outings = list(counted.defer("outcome", "gap", "doorsteps").order_by("started_at", "pk"))
    land = _land_of(player, outings)
    efforts: list[Effort] = []
    out_until: datetime | None = None
    for outing in outings:
        renewed = 0 if outing.void else outing.renewed_m2
        effort = Effort(
            outing.pk, timezone.localdate(outing.started_at), outing.metres, *land[outing.pk], renewed
        )
        if out_until and outing.started_at < out_until:
            effort = _as_one(efforts.pop(), effort)
        efforts.append(effort)
        out_until = max(out_until or outing.ended_at, outing.ended_at)
    return efforts


def _as_one(first: Effort, second: Effort) -> Effort:
    return Effort(
        max(first, second, key=lambda effort: effort.gained_m2).outing,
        first.day,
        max(first.metres, second.metres),
        max(first.gained_m2, second.gained_m2),
        max(first.taken_m2, second.taken_m2),
        max(first.renewed_m2, second.renewed_m2),
    )


def _land_of(player: Player, outings: list[Outing]) -> dict[int, tuple[float, float]]:
    """What each gained, and took from rivals: the figures of its finish screen, in two queries for all."""
    sums = {
        "gained": Sum("area_m2", filter=~Q(after=""), default=0.0)
        - Sum("area_m2", filter=Q(after=""), default=0.0),
        "taken": Sum("area_m2", filter=~Q(after="") & ~Q(before=""), default=0.0),
    }
    worlds = {outing.world_id for outing in outings}
    changes = LandChange.objects.filter(player=player, world__in=worlds, void=False)
    staked: dict[int | None, Any] = {
        row["outing"]: row for row in changes.exclude(outing=None).values("outing").annotate(**sums)
    }
    closed: list[Any] = list(
        changes.filter(kind="close", outing=None).values("at", "world").annotate(**sums).order_by("at")
    )
    times = [row["at"] for row in closed]
    land = {}
    for outing in outings:
        start, end = closing_time(outing)
        meanwhile = closed[bisect_left(times, start) : bisect_right(times, end)]
        rows = [(row["gained"], row["taken"]) for row in meanwhile if row["world"] == outing.world_id]
        if stake := staked.get(outing.pk):
            rows.append((stake["gained"], stake["taken"]))
        land[outing.pk] = (sum(gained for gained, _ in rows), sum(taken for _, taken in rows))
    return land
