"""Which side a player plays for."""

from typing import Any

from players.models import Player

from .models import Membership, Side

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
        Side.objects.filter(key=key).update(name=instance.username)
