"""A part of a region: known by its border, and filled only when a rule needs its cells."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from heapq import heappop, heappush
from itertools import accumulate

from . import corners, grid, parcels
from .borders import Passed, Stretch, Walls
from .grid import Cell, Mask

# Some cells of a parcel, or with None all the cells of a tract.
Patch = tuple[Cell, Mask | None]


class Part:
    def __init__(self, walls: Walls, border: list[Stretch]) -> None:
        self._walls = walls
        self._border = border

    @cached_property
    def _near(self) -> dict[Cell, Mask]:
        """The cells on both sides of the border, in the route's parcels."""
        # A part of one cell is never the cell ahead of a corner.
        near = grid.masks_of([corners.free_cell(self._border[0].start)])
        for stretch in self._border:
            _add_cells(near, stretch.passed)
        return near

    def _finish(self) -> None:
        if not self.finished:
            self.__dict__.pop("_near", None)
            for stretch in self._border:
                for _ in stretch.following:
                    pass

    def touches(self, cells: dict[Cell, Mask]) -> bool:
        """Whether any of these cells is on either side of the border, as far as the route's parcels show."""
        return any(mask & cells.get(parcel, 0) for parcel, mask in self._near.items())

    @property
    def finished(self) -> bool:
        return all(stretch.end for stretch in self._border)

    @property
    def border_length(self) -> int:
        """The number of corners passed so far."""
        return sum(stretch.length for stretch in self._border)

    def pentagons(self) -> int:
        """How many of the globe's twelve pentagons lie in the part: each takes one turn off its border."""
        self._finish()
        return 6 + self.border_length - 2 * sum(stretch.right_turns for stretch in self._border)

    def glimpse(self, far_first: bool = False) -> Iterator[Patch]:
        """Some of the part, found from the route alone, reaching as far and as fast as open ground allows."""
        walls = self._walls
        return _spread(
            self._near,
            walls.mask,
            lambda tract: tract in walls.estate.tracts or tract in walls.route_tracts,
            far_first,
        )

    @cached_property
    def _patches(self) -> dict[Cell, Mask | None]:
        self._finish()
        walls, along = self._walls, dict(self._near)
        _add_cells(along, walls.retrace(leap for stretch in self._border for leap in stretch.leaps))
        # Only the walls on the border fence the fill: other holdings inside the part belong to it.
        mixed = grid.with_ancestors(along)
        return dict(_spread(along, lambda parcel: along[parcel] & walls.mask(parcel), mixed.__contains__))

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

    def _costly_to_fill(self) -> bool:
        """Whether most of the border lies away from the route, and would have to be followed again."""
        near = sum(len(numbers) for stretch in self._border for numbers in stretch.passed.values())
        return not self.finished or self.border_length > 2 * near

    def exceeds(self, limit: int) -> bool:
        """Whether the size is over the limit."""
        if self.border_length > 6 * limit:
            return True
        if self._costly_to_fill():
            seen = accumulate(self._count(*patch) for patch in self.glimpse())
            if any(cells > limit for cells in seen):
                return True
        return self.size > limit

    def holds(self, cell: Cell) -> bool:
        parcel, bit = grid.locate(cell)
        if cell in self._walls.route or (self._near.get(parcel, 0) & self._walls.mask(parcel)) >> bit & 1:
            return False
        tracts = grid.with_ancestors([parcel])

        def among(patches: Iterable[Patch]) -> bool:
            return any(tract in tracts and (mask is None or mask >> bit & 1) for tract, mask in patches)

        return (self._costly_to_fill() and among(self.glimpse())) or among(self._patches.items())

    def masks(self) -> Iterator[tuple[Cell, Mask]]:
        for tract, mask in self._patches.items():
            if mask is None:
                yield from ((p, grid.full_mask(p)) for p in grid.parcels_in(tract, self._walls.res))
            else:
                yield tract, mask


def _add_cells(masks: dict[Cell, Mask], passed: Passed) -> None:
    for parcel, numbers in passed.items():
        masks[parcel] = masks.get(parcel, 0) | corners.cells_ahead(numbers)


def _spread(
    along: dict[Cell, Mask],
    walls: Callable[[Cell], Mask],
    is_mixed: Callable[[Cell], bool],
    far_first: bool = False,
) -> Iterator[Patch]:
    """Flood parcels from the cells along a border, then take the clear tracts beyond whole, coarsest first.

    Given a whole border, and as mixed just the tracts that it passes through, this finds all of the
    part: whatever it has in a mixed parcel touches the border, and every clear tract can be reached through
    others that are no larger. With `far_first`, the tracts beyond one parcel come before the next parcel.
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

    def beyond() -> Iterator[Patch]:
        while queue:
            tract = heappop(queue)
            yield tract, None
            for other in grid.tracts_around(tract):
                reach(other)

    for parcel, seeds in along.items():
        if not is_mixed(parcel):
            reach(parcel)
            continue
        mask = parcels.flood(parcel, seeds, grid.full_mask(parcel) & ~walls(parcel))
        if mask:
            yield parcel, mask
            for other, seam in parcels.seams(parcel).items():
                if mask & seam.near:
                    reach(other)
        if far_first:
            yield from beyond()
    yield from beyond()
