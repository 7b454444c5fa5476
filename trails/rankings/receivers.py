from collections.abc import Sequence
from typing import Any

from django.db.models.signals import post_delete, pre_delete, pre_save
from django.dispatch import receiver

from clans.models import Clan, Membership
from clans.sides import clan_key, side_key
from players.models import Player
from territory.games.turns import Turn
from territory.signals import turns_played

from . import totals


@receiver(turns_played)
def enter_growth(turns: Sequence[Turn], **_: Any) -> None:
    totals.enter_growth(turns)


@receiver([pre_save, pre_delete], sender=Membership)
def credit_old_side(instance: Membership, **_: Any) -> None:
    totals.enter_distances(instance.player_id)


@receiver(post_delete, sender=Player)
def forget_player(instance: Player, **_: Any) -> None:
    totals.forget(side_key(instance.pk))


@receiver(post_delete, sender=Clan)
def forget_clan(instance: Clan, **_: Any) -> None:
    totals.forget(clan_key(instance.pk))
