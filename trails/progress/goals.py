"""Setting goals, and how a clan stands with its own."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from clans import roles
from clans.models import Clan, Role
from clans.sides import clan_key
from players.models import Player
from territory.models import World
from territory.rankings.models import Distance
from territory.rankings.totals import week_start

from .models import ClanGoal, Goal
from .weeks import monday_of


class ClanWeek(NamedTuple):
    clan: Clan
    metres: float
    goal_metres: float | None


def set_goal(player: Player, measure: str, amount: float) -> None:
    """For this week and those to come."""
    since = monday_of(timezone.localdate())
    Goal.objects.update_or_create(player=player, since=since, defaults={"measure": measure, "amount": amount})


@transaction.atomic
def set_clan_goal(clan: Clan, actor: Player, metres: float) -> None:
    """Zero takes the goal away."""
    roles.require(Role.OFFICER, clan, actor)
    if metres:
        ClanGoal.objects.update_or_create(clan=clan, defaults={"metres": metres})
    else:
        ClanGoal.objects.filter(clan=clan).delete()


def week_of_clan(clan: Clan, reader: Player) -> ClanWeek:
    """From the published distances, which time nobody's way home.

    One walk may be played in several worlds, so the world with the most stands for all.
    """
    worlds = World.objects.visible_to(reader).filter(practice=False)
    distances = Distance.objects.filter(side=clan_key(clan.pk), since=week_start().date(), world__in=worlds)
    goal = ClanGoal.objects.filter(clan=clan).values_list("metres", flat=True).first()
    return ClanWeek(clan, distances.aggregate(most=Max("published_metres", default=0.0))["most"], goal)
