"""Tables that a worker keeps in memory between batches."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from cachetools import LRUCache

from config.lib.sql import array, query, upsert
from territory.games.base import Table
from territory.models import Shard

from .locks import Hold

# Over all of a worker's shards.
KEPT_ROWS = 100_000


@dataclass
class KeptTables:
    """They hold good while these shards' versions are as they left them."""

    hold: Hold
    versions: dict[int, int]
    tables: dict[int, Table] = field(default_factory=dict)

    def weight(self) -> int:
        return 100 + sum(table.weight for table in self.tables.values())

    def stamp(self, version: int) -> None:
        """Makes every other copy of these shards stale."""
        self.versions = dict.fromkeys(self.hold.shards, version)
        upsert(Shard, ["number"], [{"number": number, "version": version} for number in self.versions])


tables_in_memory: LRUCache[frozenset[int], KeptTables] = LRUCache(KEPT_ROWS, getsizeof=KeptTables.weight)


def versions_of(shards: Iterable[int]) -> dict[int, int]:
    sql = "SELECT number, version FROM territory_shard WHERE number = ANY(%s::int[])"
    return dict(query(sql, [array(shards)]))


def take_tables(hold: Hold) -> KeptTables:
    """They are taken out of the cache, so those of a batch that fails are never seen again."""
    versions = versions_of(hold.shards)
    kept = tables_in_memory.pop(hold.shards, None)
    if kept and kept.versions == versions and kept.hold.plan.id == hold.plan.id:
        return kept
    return KeptTables(hold, versions)


def keep_tables(kept: KeptTables) -> None:
    if kept.weight() <= KEPT_ROWS:
        tables_in_memory[kept.hold.shards] = kept
