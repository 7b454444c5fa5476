"""The cool-down on founding, in any game."""

from math import ceil

from django.utils.translation import gettext_lazy as _

from territory.models import Standing
from territory.rules.settings import next_founding

from .turns import Refused, Turn

REFUSALS = {"cool_down": _("You founded a base not long ago. You may found another in %(hours)d h.")}


def check_cool_down(turn: Turn) -> None:
    founded_at = turn.seat.get("founded_at")
    if turn.at >= next_founding(turn.settings, founded_at, landless=False):
        return
    land = Standing.objects.filter(world_id=turn.world_id, side_id=turn.side, pieces__gt=0)
    wait = next_founding(turn.settings, founded_at, not turn.recall("has_land", land.exists)) - turn.at
    if wait > 0:
        raise Refused("cool_down", hours=ceil(wait / 3600), wait_s=ceil(wait))
