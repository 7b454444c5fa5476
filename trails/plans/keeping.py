"""Where plans can be made, and how many are kept."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from config.lib.refusals import Refusal
from players.models import Player
from territory.models import World
from territory.rules.sphere import LatLng
from territory.rules.walking import Circle

from .models import Plan

MAX_PLANS = 100


def worlds_to_plan_in(player: Player) -> QuerySet[World]:
    return World.objects.visible_to(player).filter(game="hexes", practice=False)


@transaction.atomic
def add_plan(world: World, player: Player, name: str, points: Sequence[LatLng]) -> Plan:
    # Two saves at once must not both find room for one more.
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    if player.plans.filter(world=world).count() >= MAX_PLANS:
        raise Refusal("too_many_plans", _("You have %(most)d plans. Delete one first.") % {"most": MAX_PLANS})
    return player.plans.create(world=world, name=name, points=points)


def change_plan(plan: Plan, name: str, points: Sequence[LatLng]) -> None:
    plan.name, plan.points = name, points
    plan.save()


def forget_corners_within(player_id: int, zone: Circle) -> None:
    """A plan that has no two corners left goes whole."""
    own = Plan.objects.filter(player_id=player_id)
    for pk, points in list(own.values_list("pk", "points")):
        outside = [point for point in points if not zone.holds(point)]
        if len(outside) < 2:
            own.filter(pk=pk).delete()
        elif outside != points:
            own.filter(pk=pk).update(points=outside)
