"""What happens in the worlds when players, sides and clans change."""

from typing import Any

from django.dispatch import receiver

from clans import signals
from clans.sides import clan_key, side_key
from players.signals import access_changed

from .games import leaving
from .games.turns import Order
from .live.broadcast import EVERYONE, publish_on_commit
from .news import SENTENCES
from .replay.checkpoints import worlds_in_play
from .shards.queue import enqueue
from .sql import query

SENTENCES.update(leaving.NEWS)


def worlds_of(player_id: int) -> list[int]:
    rows = query(
        """SELECT world_id FROM territory_queuedcommand WHERE player_id = %(player)s
           UNION SELECT world_id FROM territory_seat WHERE player_id = %(player)s
           UNION SELECT world_id FROM territory_standing WHERE side_id = %(side)s""",
        {"player": player_id, "side": side_key(player_id)},
    )
    return sorted(world_id for (world_id,) in rows)


@receiver(signals.joined)
def merge_into_clan(player_id: int, clan_id: int, **_: Any) -> None:
    for world_id in worlds_of(player_id):
        enqueue(
            world_id, [Order("join", {"from": side_key(player_id)})], player_id, side_key(player_id, clan_id)
        )


@receiver(signals.left)
def part_from_clan(player_id: int, clan_id: int, why: str, **_: Any) -> None:
    order = Order("leave", {"clan": clan_key(clan_id), "why": why})
    for world_id in worlds_of(player_id):
        enqueue(world_id, [order], player_id, side_key(player_id))


@receiver(signals.disbanded)
def release_clan_land(clan_id: int, **_: Any) -> None:
    for world_id in worlds_in_play().values_list("pk", flat=True):
        enqueue(world_id, [Order("release", {})], side=side_key(0, clan_id))


@receiver(access_changed)
def recheck_sockets(player_id: int, **_: Any) -> None:
    publish_on_commit(EVERYONE, type="recheck", player_id=player_id)


@receiver(signals.side_changed)
def restyle(key: str, **_: Any) -> None:
    """Shows a new name or colour on open maps."""
    publish_on_commit(EVERYONE, type="restyle", side=key)
