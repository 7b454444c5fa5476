from collections.abc import Sequence
from typing import Any

from clans.models import Clan
from clans.sides import clan_key, side_key
from players.models import Player
from territory.games.turns import Turn

from . import totals


def enter_growth(turns: Sequence[Turn], **_: Any) -> None:
    totals.enter_growth(turns)


def forget_player(instance: Player, **_: Any) -> None:
    totals.forget(side_key(instance.pk))


def forget_clan(instance: Clan, **_: Any) -> None:
    totals.forget(clan_key(instance.pk))
