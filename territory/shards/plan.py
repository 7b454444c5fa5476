"""Which shard plays each block."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from config.lib.sql import query
from territory.models import ShardPlan
from territory.rules import blocks

DEFAULT_SHARDS = 8
MAX_SHARDS = 64


@dataclass(frozen=True)
class Plan:
    id: int
    shards: bytes

    @cached_property
    def numbers(self) -> frozenset[int]:
        return frozenset(self.shards)


def default_shards(count: int = DEFAULT_SHARDS) -> bytes:
    """Squares of four blocks, dealt out in turn, so that neighbouring regions are played side by side."""
    cells = (divmod(block, blocks.COLUMNS) for block in range(blocks.COUNT))
    return bytes((column // 2 + 3 * (row // 2)) % count for row, column in cells)


@lru_cache(maxsize=2)
def _plan(plan_id: int) -> Plan:
    return Plan(plan_id, bytes(ShardPlan.objects.get(pk=plan_id).shards) if plan_id else default_shards())


def current_plan() -> Plan:
    """The plan in force. It stays so while the caller holds any shard, or the intake lock."""
    return _plan(query("SELECT coalesce(max(id), 0) FROM territory_shardplan")[0][0])
