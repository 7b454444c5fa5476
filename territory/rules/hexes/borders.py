"""Following the borders of the walls, starting from the route.

The walls are connected, so each part has exactly one border. A follower keeps the wall on its left and never
leaves it, so it needs no knowledge of which holdings are walls.
"""

from collections import defaultdict, deque
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, field

from . import corners, grid
from .corners import Corner
from .estate import Arc, Estate
from .grid import Cell, Mask, Masks

Passed = defaultdict[Cell, list[int]]  # the numbers of corners, by parcel


@dataclass(eq=False)
class Stretch:
    """A border from a corner of the route up to the start of the next stretch."""

    start: Corner
    end: Corner | None = None
    length: int = 0
    right_turns: int = 0
    passed: Passed = field(default_factory=lambda: defaultdict(list))  # in the route's parcels
    leaps: list[tuple[Corner, Corner]] = field(default_factory=list)  # from and to, everywhere else
    following: Iterator[None] = field(init=False)


class Walls:
    """A side's land with a route."""

    def __init__(self, estate: Estate, route: set[Cell], route_masks: Masks) -> None:
        self.estate = estate
        self.route = route
        self.res = grid.resolution(next(iter(route)))
        self.route_masks = route_masks
        self.route_tracts = grid.with_ancestors(self.route_masks)
        self._unpassed = {p: corners.leading_onto(p, mask, self.mask) for p, mask in self.route_masks.items()}
        self._starts: defaultdict[Cell, set[int]] = defaultdict(set)

    def mask(self, parcel: Cell) -> Mask:
        return self.estate.land.get(parcel, 0) | self.route_masks.get(parcel, 0)

    def borders(self) -> list[list[Stretch]]:
        """Every border that runs along the route. One stretch of one border may be left unfinished.

        Stretches are followed in turns. The last can only end where no other has, so nobody has to go round
        a large holding to learn that.
        """
        stretches: dict[Corner, Stretch] = {}
        for parcel, numbers in self._unpassed.items():
            while numbers:
                stretch = Stretch((parcel, numbers.pop()))
                stretches[stretch.start] = stretch
                self._starts[parcel].add(stretch.start[1])
                stretch.following = self._follow(stretch)
                next(stretch.following, None)
        unfinished = deque(stretch for stretch in stretches.values() if stretch.end is None)
        while len(unfinished) > 1:
            stretch = unfinished.popleft()
            next(stretch.following, None)
            if stretch.end is None:
                unfinished.append(stretch)
        unreached = stretches.keys() - {stretch.end for stretch in stretches.values()}
        borders = []
        while stretches:
            border = [stretches.popitem()[1]]
            while (end := border[-1].end or unreached.pop()) in stretches:
                border.append(stretches.pop(end))
            borders.append(border)
        return borders

    def retrace(self, leaps: Iterable[tuple[Corner, Corner]]) -> Passed:
        """The corners that were leapt over."""
        passed: Passed = defaultdict(list)
        for corner, end in leaps:
            while corner != end:
                parcel = corner[0]
                corner, numbers, _ = corners.follow(corner, self.mask(parcel))
                passed[parcel] += numbers
        return passed

    def _follow(self, stretch: Stretch) -> Iterator[None]:
        """Pauses before each parcel, away from the route, that has to be followed corner by corner."""
        corner = stretch.start
        while not stretch.length or corner[1] not in self._starts.get(corner[0], ()):
            tract = corner[0]
            if tract in self.route_masks:
                corner, passed, right_turns = corners.follow(corner, self.mask(tract), self._starts[tract])
                length = len(passed)
                self._unpassed[tract].difference_update(passed)
                stretch.passed[tract] += passed
            else:
                while (above := grid.parent(tract)) and above not in self.route_tracts:
                    tract = above
                entry = corner
                corner, length, right_turns = yield from self._cross(tract, entry)
                stretch.leaps.append((entry, corner))
            stretch.length += length
            stretch.right_turns += right_turns
        stretch.end = corner

    def _cross(self, tract: Cell, entry: Corner) -> Generator[None, None, Arc]:
        """Follow a border across a tract that has no route in it, or recall where it came out last time."""
        arcs = self.estate.arcs.setdefault(tract, {})
        if entry in arcs:
            return arcs[entry]
        corner, length, right_turns = entry, 0, 0
        level = grid.resolution(tract)
        # Within two levels of the parcels, following again costs about as much as remembering.
        by_parcels = level + 2 >= grid.resolution(entry[0])
        while grid.ancestor(corner[0], level) == tract:
            if by_parcels:
                yield
                corner, passed, turns = corners.follow(corner, self.estate.land.get(corner[0], 0))
                more = len(passed)
            else:
                corner, more, turns = yield from self._cross(grid.ancestor(corner[0], level + 2), corner)
            length += more
            right_turns += turns
        arcs[entry] = corner, length, right_turns
        return arcs[entry]
