"""Reading the queue."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from config.lib.sql import array, query

from .locks import Hold

MAX_COMMANDS = 500
# A world with more commands than this in a shard is played in a transaction of its own.
FEW_COMMANDS = 50


class Queued(NamedTuple):
    """A row of the queue. Play changes a `Turn`, so each attempt makes a new one from this."""

    id: int
    world_id: int
    player_id: int | None
    side: str
    kind: str
    payload: str
    block: int
    shard: int
    at: datetime
    key: str
    bulky: bool
    ruleset_id: str


class Waiting(NamedTuple):
    """A world with commands in a shard. `bulky` is said of the first of them."""

    world_id: int
    bulky: bool
    many: bool


def waiting_worlds(shard: int) -> list[Waiting]:
    """The longest waiting first. It hops from world to world in the index, so a backlog costs nothing."""
    first = """SELECT world_id, id, bulky FROM territory_queuedcommand
               WHERE shard = %(shard)s AND world_id > {} ORDER BY world_id, id LIMIT 1"""
    rows = query(
        f"""WITH RECURSIVE head AS (
                ({first.format(0)})
                UNION ALL SELECT later.* FROM head, LATERAL ({first.format("head.world_id")}) later
            )
            SELECT world_id, bulky, EXISTS(SELECT FROM territory_queuedcommand
                                           WHERE shard = %(shard)s AND world_id = head.world_id
                                           ORDER BY id OFFSET %(few)s)
            FROM head WHERE EXISTS(SELECT FROM territory_world WHERE id = head.world_id) ORDER BY id""",
        {"shard": shard, "few": FEW_COMMANDS},
    )
    return [Waiting(*row) for row in rows]


def next_commands(holds: Sequence[Hold], home: int) -> dict[int, list[Queued]]:
    """By world, the oldest commands of the held shards. Those that came after all of `home`'s can wait.

    The same shards are held in each world.
    """
    rows = query(
        """SELECT c.id, w.id, c.player_id, c.side, c.kind, c.payload, c.block, c.shard, c.at, c.key, c.bulky,
                  w.ruleset_id
           FROM territory_world w, LATERAL (
               SELECT some_.* FROM unnest(%(shards)s::smallint[]) held, LATERAL (
                   SELECT * FROM territory_queuedcommand
                   WHERE shard = held AND world_id = w.id AND id <= (
                       SELECT max(id) FROM territory_queuedcommand WHERE shard = %(home)s AND world_id = w.id
                   ) ORDER BY id LIMIT %(most)s
               ) some_ ORDER BY id LIMIT %(most)s
           ) c WHERE w.id = ANY(%(worlds)s::bigint[]) ORDER BY c.id""",
        {
            "worlds": array(hold.world_id for hold in holds),
            "shards": array({shard for hold in holds for shard in hold.shards}),
            "home": home,
            "most": MAX_COMMANDS,
        },
    )
    commands = defaultdict(list)
    for command in map(Queued._make, rows):
        commands[command.world_id].append(command)
    return commands
