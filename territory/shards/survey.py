"""How each shard is doing, and where on the map its work is."""

from collections import Counter, defaultdict
from typing import NamedTuple

from config.lib.sql import query
from territory.rules.blocks import Block, box_of
from territory.rules.sphere import LatLng

from .meters import Backlog, backlogs
from .plan import Plan

RECENT_COMMANDS = 10_000
# A move is answered "queued" after this long, so players notice.
BEHIND_SECONDS = 5


class Row(NamedTuple):
    """`share` is in percent of the recent commands. `place` is the middle of the busiest block."""

    number: int
    waiting: int
    delay: float
    share: float
    place: LatLng | None

    @property
    def behind(self) -> bool:
        return self.delay >= BEHIND_SECONDS


def survey(plan: Plan) -> list[Row]:
    queued = _by_shard(plan, "territory_queuedcommand")
    played = _by_shard(
        plan, f"(SELECT block FROM territory_playedcommand ORDER BY seq DESC LIMIT {RECENT_COMMANDS}) recent"
    )
    total, waiting = sum(some.total() for some in played.values()) or 1, backlogs()
    return [
        Row(
            shard,
            *waiting.get(shard, Backlog()),
            100 * played[shard].total() / total,
            _busiest(queued[shard] or played[shard]),
        )
        for shard in sorted(plan.numbers)
    ]


def _by_shard(plan: Plan, commands: str) -> dict[int, Counter[Block]]:
    counts: dict[int, Counter[Block]] = defaultdict(Counter)
    for block, count in query(f"SELECT block, count(*) FROM {commands} GROUP BY 1 ORDER BY 1"):
        counts[plan.shards[block]][block] = count
    return counts


def _busiest(counts: Counter[Block]) -> LatLng | None:
    """Block 0, at the South Pole, queues the commands that have no place."""
    for block, _ in counts.most_common():
        if block:
            box = box_of(block)
            return (box.south + box.north) / 2, (box.west + box.east) / 2
    return None
