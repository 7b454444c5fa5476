"""Tables that a worker keeps in memory between batches."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from cachetools import LRUCache

from territory.games.base import Table
from territory.models import Shard
from territory.sql import array, query, upsert

from .locks import Hold

# Over all of a worker's shards.
WARM_ROWS = 100_000


@dataclass
class Warm:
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


warm_tables: LRUCache[frozenset[int], Warm] = LRUCache(WARM_ROWS, getsizeof=Warm.weight)


def versions_of(shards: Iterable[int]) -> dict[int, int]:
    sql = "SELECT number, version FROM territory_shard WHERE number = ANY(%s::int[])"
    return dict(query(sql, [array(shards)]))


def take_warm(hold: Hold) -> Warm:
    """They are taken out of the cache, so those of a batch that fails are never seen again."""
    versions = versions_of(hold.shards)
    warm = warm_tables.pop(hold.shards, None)
    if warm and warm.versions == versions and warm.hold.plan.id == hold.plan.id:
        return warm
    return Warm(hold, versions)


def keep_warm(warm: Warm) -> None:
    if warm.weight() <= WARM_ROWS:
        warm_tables[warm.hold.shards] = warm
