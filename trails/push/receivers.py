from collections.abc import Sequence
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from players.models import Player
from territory.games.turns import Turn
from territory.signals import turns_played

from . import alarms


@receiver(turns_played)
def raise_alarms(turns: Sequence[Turn], **_: Any) -> None:
    alarms.raise_alarms(turns)


@receiver(post_save, sender=Player)
def end_with_password(instance: Player, created: bool, **_: Any) -> None:
    """Like tokens: whoever knew the old password may have subscribed a browser."""
    if not created and getattr(instance, "_password", None) is not None:
        instance.push_subscriptions.all().delete()
