"""Which side a player is on in a world."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from clans.sides import side_key, team_key
from config.lib.sql import array, query

from .worlds import World

# The columns of `Ties`, for a query of `players_player p LEFT JOIN clans_membership m`.
TIES = """p.id, m.clan_id,
          (SELECT array_agg(ARRAY[match_id, team_id]) FROM territory_entrant WHERE player_id = p.id)"""


class Ties(NamedTuple):
    """A player's clan, and their team in each match's world."""

    player_id: int
    clan_id: int | None
    teams: Mapping[int, int]

    @classmethod
    def read(cls, player_id: int, clan_id: int | None, teams: list[tuple[int, int]] | None) -> "Ties":
        return cls(player_id, clan_id, dict(teams or ()))


def ties_of(player_ids: Collection[int]) -> dict[int, Ties]:
    rows = query(
        f"""SELECT {TIES} FROM players_player p LEFT JOIN clans_membership m ON m.player_id = p.id
            WHERE p.id = ANY(%s::bigint[])""",
        [array(player_ids)],
    )
    return {row[0]: Ties.read(*row) for row in rows}


def side_of(world: World, player: int | Ties) -> str:
    """Their team in a match, their clan in a shared world, or else their own.

    `player` is an id or their ties.
    """
    ties = player if isinstance(player, Ties) else ties_of([player]).get(player, Ties(player, None, {}))
    if world.is_match:
        return team_key(ties.teams[world.pk]) if world.pk in ties.teams else side_key(ties.player_id)
    return side_key(ties.player_id, None if world.is_atlas else ties.clan_id)
