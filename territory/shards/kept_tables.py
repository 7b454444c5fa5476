"""Tables that a worker keeps in memory between batches."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cachetools import LRUCache

from config.lib.sql import array, query, upsert
from territory.games.base import Table
from territory.models import Shard

from .locks import Hold

# Over all of a worker's shards.
KEPT_ROWS = 100_000


@dataclass
class KeptTable:
    """It holds good while its shards' versions are as it left them."""

    hold: Hold
    versions: dict[int, int]
    table: Table | None = None

    def weight(self) -> int:
        return 20 + (self.table.weight if self.table else 0)


tables_in_memory: LRUCache[frozenset[int], KeptTable] = LRUCache(KEPT_ROWS, getsizeof=KeptTable.weight)


def versions_of(keys: Iterable[int]) -> dict[int, int]:
    return dict(
        query("SELECT key, version FROM territory_shard WHERE key = ANY(%s::bigint[])", [array(keys)])
    )


def take_tables(holds: Sequence[Hold]) -> list[KeptTable]:
    """They are taken out of the cache, so one whose batch fails is never seen again."""
    stored = versions_of(key for hold in holds for key in hold.keys)

    def take(hold: Hold) -> KeptTable:
        versions = {key: stored[key] for key in hold.keys if key in stored}
        kept = tables_in_memory.pop(hold.keys, None)
        if kept and kept.versions == versions and kept.hold.plan.id == hold.plan.id:
            return kept
        return KeptTable(hold, versions)

    return list(map(take, holds))


def stamp(played: Iterable[tuple[KeptTable, int]]) -> None:
    """Gives each table's shards a new version, which makes every other copy of them stale."""
    rows = []
    for kept, version in played:
        kept.versions = dict.fromkeys(kept.hold.keys, version)
        rows += [{"key": key, "world_id": kept.hold.world_id, "version": version} for key in kept.versions]
    upsert(Shard, ["key"], rows)


def keep_table(kept: KeptTable) -> None:
    if kept.weight() <= KEPT_ROWS:
        tables_in_memory[kept.hold.keys] = kept
