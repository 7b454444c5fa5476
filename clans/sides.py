"""Which side a player plays for."""

from typing import Any

from django.db import transaction

from players.models import Player

from .models import Membership, Side
from .signals import side_changed

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7b3294", "#b2182b")


def side_key(player_id: int, clan_id: int | None = None) -> str:
    return f"player:{player_id}" if clan_id is None else f"clan:{clan_id}"


def side_of(player_id: int) -> str:
    clan_id = Membership.objects.filter(player_id=player_id).values_list("clan_id", flat=True).first()
    return side_key(player_id, clan_id)


def keep_own_side(instance: Player, created: bool, update_fields: frozenset[str] | None, **_: Any) -> None:
    """Gives each player a side that bears their name."""
    key = side_key(instance.pk)
    if created:
        Side.objects.create(key=key, name=instance.username, colour=COLOURS[instance.pk % len(COLOURS)])
    elif update_fields is None or "username" in update_fields:
        restyle(key, name=instance.username)


def restyle(key: str, **looks: str) -> None:
    """Sets a side's `name` or `colour`."""
    if Side.objects.filter(key=key).exclude(**looks).update(**looks):
        transaction.on_commit(lambda: side_changed.send(None, key=key), robust=True)


def own_side(player: Player) -> Side:
    return Side.objects.get(key=side_key(player.pk))
