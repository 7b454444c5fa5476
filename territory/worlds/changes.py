"""What happens in the worlds when players, sides and clans change."""

from typing import Any

from clans.sides import clan_key, side_key
from config.lib.sql import query
from territory.games.turns import Order
from territory.live.broadcast import EVERYONE, publish_on_commit
from territory.shards.queue import enqueue
from territory.verify.checkpoints import worlds_in_play


def worlds_of(player_id: int) -> list[int]:
    """The shared worlds where they may have anything of their own or their clan's."""
    rows = query(
        """SELECT world_id FROM territory_queuedcommand WHERE player_id = %(player)s
           UNION SELECT world_id FROM territory_playerstate WHERE player_id = %(player)s
           UNION SELECT world_id FROM territory_standing WHERE side_id = %(side)s
           EXCEPT SELECT world_id FROM territory_match
           EXCEPT SELECT id FROM territory_world WHERE atlas_of_id = %(player)s""",
        {"player": player_id, "side": side_key(player_id)},
    )
    return sorted(world_id for (world_id,) in rows)


def merge_into_clan(player_id: int, clan_id: int, **_: Any) -> None:
    for world_id in worlds_of(player_id):
        enqueue(
            world_id, [Order("join", {"from": side_key(player_id)})], player_id, side_key(player_id, clan_id)
        )


def part_from_clan(player_id: int, clan_id: int, why: str, **_: Any) -> None:
    order = Order("leave", {"clan": clan_key(clan_id), "why": why})
    for world_id in worlds_of(player_id):
        enqueue(world_id, [order], player_id, side_key(player_id))


def release_clan_land(clan_id: int, **_: Any) -> None:
    for world_id in worlds_in_play().filter(is_match=False, is_atlas=False).values_list("pk", flat=True):
        enqueue(world_id, [Order("release", {})], side=side_key(0, clan_id))


def recheck_sockets(player_id: int, **_: Any) -> None:
    publish_on_commit(EVERYONE, type="recheck", player_id=player_id)


def restyle(key: str, **_: Any) -> None:
    """Shows a new name or colour on open maps."""
    publish_on_commit(EVERYONE, type="restyle", side=key)
