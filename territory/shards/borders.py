"""Choosing borders from traffic: even load, and few commands that need two shards."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from territory.rules import blocks
from territory.rules.blocks import Block

# One command in a hundred across a border is taken to cost as much as loads that stray 17% from the mean.
CROSSING_COST = 3.0
# Empty blocks this near to play go with it, so that a border keeps its distance.
MARGIN = 2
MAX_ROUNDS = 20


class Traffic(NamedTuple):
    """Seconds of work by block, and commands by the blocks that they needed together."""

    load: Mapping[Block, float]
    needs: Counter[frozenset[Block]]

    def shares(self, shards: Sequence[int] | Mapping[Block, int]) -> dict[int, float]:
        """Each shard's part of the load."""
        total, shares = sum(self.load.values()), defaultdict[int, float](float)
        for block, load in self.load.items():
            shares[shards[block]] += load / total
        return shares

    def crossing(self, shards: Sequence[int]) -> float:
        """The part of the commands that needs more than one shard."""
        return sum(n for some, n in self.needs.items() if _spans(some, shards)) / self.needs.total()

    def cost(self, shards: bytes) -> float:
        squares = sum(share**2 for share in self.shares(shards).values())
        return len(set(shards)) * squares + CROSSING_COST * self.crossing(shards)


def propose(traffic: Traffic, count: int, elsewhere: bytes) -> bytes:
    """A shard for every block. Those far from all play get theirs from `elsewhere`."""
    chosen = _deal(_clusters(traffic, count), traffic, count)
    _improve(chosen, traffic, count)
    for _ in range(MARGIN):
        chosen = {near: shard for block, shard in chosen.items() for near in _around(block)} | chosen
    return bytes(chosen.get(block, shard) for block, shard in enumerate(elsewhere))


def _spans(some: frozenset[Block], shards: Sequence[int] | Mapping[Block, int]) -> bool:
    return len({shards[block] for block in some}) > 1


def _around(block: Block) -> Iterator[Block]:
    row, column = divmod(block, blocks.COLUMNS)
    for other in range(max(0, row - 1), min(blocks.ROWS, row + 2)):
        for step in (-1, 0, 1):
            yield other * blocks.COLUMNS + (column + step) % blocks.COLUMNS


def _clusters(traffic: Traffic, count: int) -> list[list[Block]]:
    """Joins blocks across their busiest borders first, while that saves more than it costs in evenness."""
    total, commands = sum(traffic.load.values()), traffic.needs.total()
    cluster_of = {block: [block] for some in traffic.needs for block in some}
    ties: Counter[tuple[Block, Block]] = Counter()
    for some, number in traffic.needs.items():
        ties.update(dict.fromkeys(combinations(sorted(some), 2), number))
    for (a, b), number in ties.most_common():
        one, other = cluster_of[a], cluster_of[b]
        if one is not other:
            shares = [sum(traffic.load.get(block, 0) for block in some) / total for some in (one, other)]
            unevenness = 2 * count * min(shares) * min(max(shares), sum(shares) - 1 / count)
            if unevenness <= CROSSING_COST * number / commands:
                one += other
                cluster_of.update(dict.fromkeys(other, one))
    return [cluster for block, cluster in sorted(cluster_of.items()) if cluster[0] == block]


def _deal(clusters: list[list[Block]], traffic: Traffic, count: int) -> dict[Block, int]:
    """The heaviest cluster first, each to the shard that has least."""
    loads, chosen = [0.0] * count, {}
    weighed = [(sum(traffic.load.get(block, 0) for block in cluster), cluster) for cluster in clusters]
    for load, cluster in sorted(weighed, reverse=True):
        shard = loads.index(min(loads))
        loads[shard] += load
        chosen.update(dict.fromkeys(cluster, shard))
    return chosen


def _improve(chosen: dict[Block, int], traffic: Traffic, count: int) -> None:
    """Moves single blocks to other shards for as long as that lowers the cost."""
    total, commands = sum(traffic.load.values()), traffic.needs.total()
    shares, ties = traffic.shares(chosen), defaultdict(list)
    for some in traffic.needs:
        for block in some:
            ties[block].append(some)

    def cost_in(block: Block, share: float, shard: int) -> float:
        chosen[block] = shard
        crossing = sum(traffic.needs[some] for some in ties[block] if _spans(some, chosen))
        return round(2 * count * share * shares[shard] + CROSSING_COST * crossing / commands, 12)

    for _ in range(MAX_ROUNDS):
        before = dict(chosen)
        for block, old in before.items():
            share = traffic.load.get(block, 0) / total
            shares[old] -= share
            near = {chosen[other] for some in ties[block] for other in some}
            options = [old, *sorted(near), min(range(count), key=shares.__getitem__)]
            costs = [cost_in(block, share, shard) for shard in options]
            chosen[block] = options[costs.index(min(costs))]
            shares[chosen[block]] += share
        if chosen == before:
            return
