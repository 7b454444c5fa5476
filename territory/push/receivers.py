from collections.abc import Sequence
from typing import Any

from players.models import Player
from territory.games.turns import Turn

from . import alarms


def raise_alarms(turns: Sequence[Turn], **_: Any) -> None:
    alarms.raise_alarms(turns)


def end_with_password(instance: Player, created: bool, **_: Any) -> None:
    """Like tokens: whoever knew the old password may have subscribed a browser."""
    if not created and getattr(instance, "_password", None) is not None:
        instance.push_subscriptions.all().delete()
