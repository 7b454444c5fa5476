"""Closes the sockets of a player who is no longer a member, by whichever door that was changed."""

from typing import Any

from players.models import Player
from players.signals import announce_access
from territory.models import World


def members_changed(instance: World | Player, action: str, pk_set: set[int] | None, **_: Any) -> None:
    if action not in ("pre_remove", "pre_clear"):
        return
    if isinstance(instance, Player):
        announce_access(instance.pk)
    else:
        for player_id in pk_set or instance.members.values_list("pk", flat=True):
            announce_access(player_id)
