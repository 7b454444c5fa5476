"""What outings and doorsteps learn from play."""

from collections.abc import Sequence
from typing import Any

from config.lib.sql import query
from territory.games import GAMES
from territory.games.turns import Turn
from territory.models import World

from . import doorsteps
from .models import Outing


def follow_play(turns: Sequence[Turn], **_: Any) -> None:
    worlds = World.objects.in_bulk({turn.world_id for turn in turns if turn.kind == "found"})
    for turn in turns:
        if turn.kind == "stake":
            Outing.objects.filter(pk=turn.payload.get("outing", 0)).update(outcome=turn.outcome)
        elif turn.kind == "found" and turn.player_id and _may_be_noted(turn.player_id):
            world = worlds[turn.world_id]
            doorsteps.note_founding(world, turn.player_id, GAMES[world.game].place_of(turn.payload))


def _may_be_noted(player_id: int) -> bool:
    """Nothing is kept for an account that was closed while its founding waited."""
    return bool(query("SELECT 1 FROM players_player WHERE id = %s AND is_active", [player_id]))
