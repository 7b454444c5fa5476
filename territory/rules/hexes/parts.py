"""A part of a region: known by its border, and filled only when a rule needs its cells."""

from collections.abc import Callable, Iterator
from functools import cached_property
from heapq import heappop, heappush

from . import grid, parcels
from .borders import Stretch, Walls, with_ancestors
from .grid import Cell, Mask

# Some cells of a parcel, or with None all the cells of a tract.
Patch = tuple[Cell, Mask | None]


class Part:
    def __init__(self, walls: Walls, border: list[Stretch]) -> None:
        self._walls = walls
        self._border = border
        self._edges = [edge for stretch in border for edge in stretch.edges]
        self.walls_near_route = {edge[0] for edge in self._edges}

    @property
    def finished(self) -> bool:
        return all(stretch.end for stretch in self._border)

    @property
    def border_length(self) -> int:
        """The number of edges followed so far."""
        return sum(stretch.length for stretch in self._border)

    def pentagons(self) -> int:
        """How many of the globe's twelve pentagons lie in the part: each takes one turn off its border."""
        for stretch in self._border:
            for _ in stretch.following:
                pass
        return 6 + self.border_length - 2 * sum(stretch.turns_away for stretch in self._border)

    def glimpse(self) -> Iterator[Patch]:
        """Some of the part, found from the route alone, reaching as far and as fast as open ground allows."""
        walls = self._walls
        return _spread(
            grid.masks_of({edge[1] for edge in self._edges}),
            walls.mask,
            lambda tract: tract in walls.estate.tracts or tract in walls.route_tracts,
        )

    @cached_property
    def _patches(self) -> dict[Cell, Mask | None]:
        edges = self._edges
        if not self.finished or len(edges) != self.border_length:
            edges = self._walls.whole_border(edges[0])
        fence, rim = grid.masks_of({edge[0] for edge in edges}), grid.masks_of({edge[1] for edge in edges})
        return dict(
            _spread(rim, lambda parcel: fence.get(parcel, 0), with_ancestors(fence | rim).__contains__)
        )

    def _count(self, tract: Cell, mask: Mask | None) -> int:
        return grid.tract_size(tract, self._walls.res) if mask is None else mask.bit_count()

    @cached_property
    def size(self) -> int:
        return sum(self._count(*patch) for patch in self._patches.items())

    def first_cell(self) -> Cell:
        return min(
            grid.first_cell(tract, self._walls.res) if mask is None else grid.cells_in(tract, mask & -mask)[0]
            for tract, mask in self._patches.items()
        )

    def exceeds(self, limit: int) -> bool:
        """Whether the size is over the limit, without following a long border again if that can be helped."""
        if self.border_length > 6 * limit:
            return True
        if "size" not in self.__dict__ and len(self._edges) != self.border_length:
            seen = 0
            for patch in self.glimpse():
                seen += self._count(*patch)
                if seen > limit:
                    return True
        return self.size > limit

    def borders_on(self, cell: Cell) -> bool:
        return any(edge[1] == cell for edge in self._edges)

    def holds(self, cell: Cell) -> bool:
        tract: Cell | None = grid.parcel_of(cell)
        while tract and tract not in self._patches:
            tract = grid.parent(tract)
        if not tract:
            return False
        mask = self._patches[tract]
        return mask is None or mask >> grid.bit_of(cell) & 1 == 1

    def masks(self) -> Iterator[tuple[Cell, Mask]]:
        for tract, mask in self._patches.items():
            if mask is None:
                yield from ((p, grid.full_mask(p)) for p in grid.parcels_in(tract, self._walls.res))
            else:
                yield tract, mask


def _spread(
    rim: dict[Cell, Mask], walls: Callable[[Cell], Mask], is_mixed: Callable[[Cell], bool]
) -> Iterator[Patch]:
    """Flood each parcel of the rim, then take the clear tracts beyond them whole, the coarsest first.

    Given a part's whole rim, and as mixed just the tracts that its border passes through, this finds all of
    the part: whatever it has in a mixed parcel touches the rim, and every clear tract can be reached through
    others that are no larger.
    """
    seen: set[Cell] = set()
    queue: list[Cell] = []  # an index grows with its resolution, so the smallest is the coarsest

    def reach(tract: Cell) -> None:
        if tract not in seen and not is_mixed(tract):
            while (above := grid.parent(tract)) and not is_mixed(above):
                tract = above
            if tract not in seen:
                seen.add(tract)
                heappush(queue, tract)

    for parcel, seeds in rim.items():
        if not is_mixed(parcel):
            reach(parcel)
            continue
        mask = parcels.flood(parcel, seeds, grid.full_mask(parcel) & ~walls(parcel))
        yield parcel, mask
        if not all(map(is_mixed, grid.tracts_around(parcel))):
            for other, seam in parcels.seams(parcel).items():
                if mask & seam.near:
                    reach(other)
    while queue:
        tract = heappop(queue)
        yield tract, None
        for other in grid.tracts_around(tract):
            reach(other)
