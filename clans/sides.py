"""The keys and looks of sides. `territory.models.side_of` says which one a player is on in a world."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import CharField, Value
from django.db.models.functions import Concat

from config.lib.rates import spend
from players.models import Player

from .colours import COLOURS
from .models import Clan, Entry, Membership, Side
from .signals import side_changed

# A side's key is its role and its owner's number. Only this module builds one, or takes one apart.
PLAYER, CLAN, TEAM = "player", "clan", "team"
SIDE = r"\A(player|clan):[0-9]{1,18}\Z"
# (changes, seconds) for one player. Each repaints all their land.
COLOUR_CHANGES = (60, 3600)


def key_of(role: str, number: int) -> str:
    return f"{role}:{number}"


def key_in_sql(role: str) -> Concat:
    """The key of each row of a query for players or clans."""
    return Concat(Value(f"{role}:"), "pk", output_field=CharField())


def role_of(side: str) -> str:
    return side.partition(":")[0]


def number_of(side: str) -> int:
    return int(side.partition(":")[2])


def numbers_of(sides: Iterable[str], role: str) -> list[int]:
    """The owners of those sides that have this role."""
    return [number_of(side) for side in sides if role_of(side) == role]


def clan_key(clan_id: int) -> str:
    return key_of(CLAN, clan_id)


def side_key(player_id: int, clan_id: int | None = None) -> str:
    return key_of(PLAYER, player_id) if clan_id is None else clan_key(clan_id)


def team_key(team_id: int) -> str:
    return key_of(TEAM, team_id)


def is_shared(side: str) -> bool:
    """Whether it is a clan or a team."""
    return role_of(side) in (CLAN, TEAM)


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
