"""Reading traffic from the log, and putting a new plan in force."""

from collections import Counter, defaultdict
from datetime import datetime

import orjson
from django.db import transaction

from config.lib.sql import query
from territory.models import ShardPlan
from territory.rules.blocks import Block

from .borders import Traffic
from .locks import pausing_play, stop_intake
from .waking import waiting_shards, wake

# About what reading, logging and storing add to the rules' own time for a command.
OVERHEAD_SECONDS = 0.0003

# A command also needs the block of its player's previous one, if that was still queued when it came.
_TRAFFIC = """
    SELECT block, blocks, behind, count(*), sum(seconds) FROM (
        SELECT block, blocks, seconds,
               CASE WHEN player_id IS NOT NULL AND lag(played_at) OVER own > at THEN lag(block) OVER own END
        FROM territory_playedcommand WHERE played_at >= %s WINDOW own AS (PARTITION BY player_id ORDER BY id)
    ) AS command (block, blocks, seconds, behind)
    GROUP BY 1, 2, 3 ORDER BY 1, 2, 3
"""


def recorded_traffic(since: datetime) -> Traffic:
    load: dict[Block, float] = defaultdict(float)
    needs: Counter[frozenset[Block]] = Counter()
    for block, others, behind, count, seconds in query(_TRAFFIC, [since]):
        load[block] += seconds + count * OVERHEAD_SECONDS
        needs[frozenset([block, block if behind is None else behind, *orjson.loads(others or "[]")])] += count
    return Traffic(dict(load), needs)


def apply_plan(shards: bytes) -> None:
    """Play pauses while the batches in hand finish. Intake waits only while the queue is relabelled."""
    with pausing_play(), transaction.atomic():
        # Twice, so that little is left to do while intake waits.
        _relabel(shards)
        stop_intake()
        _relabel(shards)
        ShardPlan.objects.create(shards=shards)
    wake(waiting_shards())


def _relabel(shards: bytes) -> None:
    query(
        """UPDATE territory_queuedcommand SET shard = get_byte(%(shards)s, block)
           WHERE shard <> get_byte(%(shards)s, block)""",
        {"shards": shards},
    )
