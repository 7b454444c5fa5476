from collections.abc import Sequence
from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver

from clans.models import Clan
from clans.sides import clan_key, side_key
from players.models import Player
from territory.games.turns import Turn
from territory.signals import turns_played

from . import totals


@receiver(turns_played)
def enter_growth(turns: Sequence[Turn], **_: Any) -> None:
    totals.enter_growth(turns)


@receiver(post_delete, sender=Player)
def forget_player(instance: Player, **_: Any) -> None:
    totals.forget(side_key(instance.pk))


@receiver(post_delete, sender=Clan)
def forget_clan(instance: Clan, **_: Any) -> None:
    totals.forget(clan_key(instance.pk))
