"""The keys and looks of sides. `territory.models.side_of` says which one a player is on in a world."""

from datetime import datetime
from typing import Any

from django.db import transaction

from config.lib.rates import spend
from players.models import Player

from .colours import COLOURS
from .models import Clan, Entry, Membership, Side
from .signals import side_changed

SIDE = r"\A(player|clan):[0-9]{1,18}\Z"
# (changes, seconds) for one player. Each repaints all their land.
COLOUR_CHANGES = (60, 3600)


def clan_key(clan_id: int) -> str:
    return f"clan:{clan_id}"


def side_key(player_id: int, clan_id: int | None = None) -> str:
    return f"player:{player_id}" if clan_id is None else clan_key(clan_id)


def team_key(team_id: int) -> str:
    return f"team:{team_id}"


def is_shared(side: str) -> bool:
    """Whether it is a clan or a team."""
    return side.startswith(("clan:", "team:"))


def usual_side(player_id: int) -> str:
    """Their clan or their own, for what is about no one world."""
    clan_id = Membership.objects.filter(player_id=player_id).values_list("clan_id", flat=True).first()
    return side_key(player_id, clan_id)


def side_at(player_id: int, moment: datetime) -> str:
    """The player's side at an earlier time. For a clan that has since been disbanded, it is their own."""
    joined, left = (Entry.Kind.FOUNDED, Entry.Kind.JOINED), (Entry.Kind.LEFT, Entry.Kind.EXPELLED)
    since = Entry.objects.filter(player_id=player_id, at__gt=moment, kind__in=joined + left)
    if change := since.order_by("pk").first():
        return side_key(player_id, change.clan_id if change.kind in left else None)
    return usual_side(player_id)


def keep_own_side(instance: Player, created: bool, update_fields: frozenset[str] | None, **_: Any) -> None:
    """Gives each player a side that bears their name."""
    key = side_key(instance.pk)
    if created:
        Side.objects.create(key=key, name=instance.username, colour=COLOURS[instance.pk % len(COLOURS)])
    elif update_fields is None or "username" in update_fields:
        restyle(key, name=instance.username)


def keep_clan_side(instance: Clan, created: bool, **_: Any) -> None:
    """Gives each clan a side that bears its name and colour."""
    key = clan_key(instance.pk)
    if created:
        Side.objects.create(key=key, name=str(instance), colour=instance.colour)
    else:
        restyle(key, name=str(instance), colour=instance.colour)


def restyle(key: str, **looks: str) -> None:
    """Sets a side's `name` or `colour`."""
    if Side.objects.filter(key=key).exclude(**looks).update(**looks):
        transaction.on_commit(lambda: side_changed.send(None, key=key), robust=True)


def own_side(player: Player) -> Side:
    return Side.objects.get(key=side_key(player.pk))


def set_own_colour(player: Player, colour: str) -> None:
    spend("colours", player.pk, *COLOUR_CHANGES)
    restyle(side_key(player.pk), colour=colour.lower())
