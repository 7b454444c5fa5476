"""A player or a clan in one world: figures, ranks, and land over time."""

from datetime import datetime, timedelta

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _

from clans.models import Clan, Side
from clans.sides import CLAN, clan_key, role_of, side_key
from config.lib import clock
from config.lib.refusals import Refusal
from players.models import Player
from territory.games.turns import Json
from territory.models import PlayerState, Standing, World, side_of

from .boards import Leaderboard, place_of
from .models import Distance, Growth

MAX_POINTS = 240


def _unknown() -> Refusal:
    return Refusal("no_such_profile", _("There is no such player or clan in this world."), status=404)


def of_player(world: World, player_id: int, reader: Player | AnonymousUser) -> Json:
    """Others find only those who have played in the world. A clan member's land is the clan's."""
    there = {"world": world, "player_id": player_id}
    # In a match they go by a nickname, and a profile bears their account's name.
    played = not world.is_match and (
        PlayerState.objects.filter(**there).exists()
        or Distance.objects.filter(world=world, side=side_key(player_id)).exists()
    )
    if not (played or player_id == reader.pk) or not Player.objects.filter(pk=player_id, is_active=True):
        raise _unknown()
    return _profile(world, side_key(player_id), side_of(world, player_id))


def of_clan(world: World, clan_id: int) -> Json:
    if not Clan.objects.filter(pk=clan_id).exists():
        raise _unknown()
    return _profile(world, clan_key(clan_id), clan_key(clan_id))


def _profile(world: World, side: str, holder: str) -> Json:
    def place(key: str, by: str, scope: str) -> Json:
        return place_of(world, Leaderboard("clans" if role_of(key) == CLAN else "players", by, scope), key)

    def looks(key: str) -> Json:
        found = Side.objects.get(pk=key)
        return {"side": key, "name": found.name, "colour": found.colour}

    return {
        **looks(side),
        "clan": looks(holder) if holder != side else None,
        "land": place(holder, "land", "world"),
        "land_this_week": place(holder, "land", "week"),
        "distance": place(side, "distance", "world"),
        "distance_this_week": place(side, "distance", "week"),
        "history": [{"time": time, "area_m2": area_m2} for time, area_m2 in history(world, holder)],
    }


def history(world: World, side: str) -> list[tuple[datetime, int]]:
    """The land held at the end of each hour in which it changed, and now. A long history is thinned."""
    hours = list(
        Growth.objects.filter(world=world, side=side).order_by("hour").values_list("hour", "area_m2")
    )
    if not hours:
        return []
    start, now = hours[0][0], clock.moment(clock.now())
    step = max(timedelta(hours=1), (now - start) / MAX_POINTS)
    held, points = 0.0, {}
    for hour, area_m2 in hours:
        held += area_m2
        if (end := hour + timedelta(hours=1)) < now:
            points[(hour - start) // step] = (end, max(0, round(held)))
    standing = Standing.objects.filter(world=world, side=side, pieces__gt=0).first()
    return [(start, 0), *points.values(), (now, round(standing.area_m2) if standing else 0)]
