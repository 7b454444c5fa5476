"""The limits on founding, in any game."""

from collections.abc import Collection
from math import ceil

from django.db.models import Sum
from django.utils.translation import gettext_lazy as _

from config.lib.clock import moment
from territory.models import LandChange, Standing
from territory.rules.settings import next_founding

from .base import Table
from .turns import Refused, Turn

REFUSALS = {"cool_down": _("You founded a base not long ago. You may found another in %(hours)d h.")}


def check_cool_down(turn: Turn) -> None:
    founded_at = turn.player_state.get("founded_at")
    if turn.at >= next_founding(turn.settings, founded_at, landless=False):
        return
    land = Standing.objects.filter(world_id=turn.world_id, side_id=turn.side, pieces__gt=0)
    wait = next_founding(turn.settings, founded_at, not turn.recall("has_land", land.exists)) - turn.at
    if wait > 0:
        raise Refused("cool_down", hours=ceil(wait / 3600), wait_s=ceil(wait))


def may_lose(table: Table, turn: Turn, sides: Collection[str]) -> dict[str, int]:
    """How many more pieces each of these rivals may lose to foundings, counting the last 24 hours."""

    def look_up() -> dict[str, int]:
        held = Standing.objects.filter(world_id=turn.world_id, side_id__in=sides)
        taken = LandChange.objects.filter(
            world_id=turn.world_id,
            kind="found",
            before__in=sides,
            at__gt=moment(turn.at - 86_400),
            void=False,
        )
        lost = dict.fromkeys(sides, 0) | dict(taken.values_list("before").annotate(Sum("pieces")))
        percent = turn.settings.found_loss_percent or 0
        left = dict.fromkeys(sides, 0) | {
            side: max(0, (pieces + lost[side]) * percent // 100 - lost[side])
            for side, pieces in held.values_list("side_id", "pieces")
        }
        if any(left.values()):
            table.require_all()  # or a founding in another shard could spend the same allowance
        return left

    allowed: dict[str, int] = turn.recall("may_lose", look_up)
    return allowed
