"""Following the borders of the walls, starting from the route.

The walls are connected, so each part has exactly one border. A follower keeps the wall on its left and never
leaves it, so it needs no knowledge of which holdings are walls.
"""

from collections import deque
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field

from . import grid
from .estate import Arc, Edge, Estate
from .grid import Cell, Mask


@dataclass(eq=False)
class Stretch:
    """A border from one edge of the route up to the start of the next stretch."""

    start: Edge
    end: Edge | None = None
    length: int = 0
    turns_away: int = 0
    edges: list[Edge] = field(default_factory=list)  # those in parcels beside the route
    following: Iterator[None] = field(init=False)


class Walls:
    """A side's land with a route."""

    def __init__(self, estate: Estate, route: set[Cell]) -> None:
        self.estate = estate
        self.route = route
        self.res = grid.resolution(next(iter(route)))
        self.route_masks = grid.masks_of(route)
        self.route_tracts = with_ancestors(self.route_masks)
        self._seen: set[Edge] = set()

    def mask(self, parcel: Cell) -> Mask:
        return self.estate.land.get(parcel, 0) | self.route_masks.get(parcel, 0)

    def borders(self) -> list[list[Stretch]]:
        """Every border that runs along the route. One stretch of one border may be left unfinished.

        Stretches are followed in turns. The last can only end where no other has, so nobody has to go round
        a large holding to learn that.
        """
        stretches: dict[Edge, Stretch] = {}
        unfinished: deque[Stretch] = deque()
        for start in self._unseen_edges():
            stretch = stretches[start] = Stretch(start)
            stretch.following = self._follow(stretch)
            next(stretch.following, None)
            if stretch.end is None:
                unfinished.append(stretch)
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

    def whole_border(self, start: Edge) -> list[Edge]:
        """Every edge of a border, with no short cut."""
        edges = [start]
        while True:
            for edge in self._through_parcel(edges[-1]):
                if edge == start:
                    return edges
                edges.append(edge)

    def _unseen_edges(self) -> Iterator[Edge]:
        route, seen, owns = self.route, self._seen, self.estate.owns
        for wall in route:
            ring = grid.neighbours(wall)
            free = ring[-1]
            for ahead in ring:
                if free not in route and (wall, free, ahead) not in seen and not owns(free):
                    yield wall, free, ahead
                free = ahead

    def _follow(self, stretch: Stretch) -> Iterator[None]:
        """Pauses after each parcel, away from the route, that has to be followed cell by cell."""
        edge, seen, route = stretch.start, self._seen, self.route
        seen.add(edge)
        stretch.edges.append(edge)
        while True:
            tract = grid.parcel_of(edge[2])
            if tract not in self.route_tracts and edge[0] not in route:
                while (above := grid.parent(tract)) and above not in self.route_tracts:
                    tract = above
                edge, length, turns_away = yield from self._cross(tract, edge)
                stretch.length += length
                stretch.turns_away += turns_away
                continue
            wall = edge[0]
            for edge in self._through_parcel(edge):  # noqa: B020
                stretch.length += 1
                if edge[0] != wall:
                    stretch.turns_away += 1
                    wall = edge[0]
                if wall in route:
                    if edge in seen:
                        stretch.end = edge
                        return
                    seen.add(edge)
                stretch.edges.append(edge)

    def _cross(self, tract: Cell, entry: Edge) -> Generator[None, None, Arc]:
        """Follow a border across a tract that has no route in it, or recall where it came out last time."""
        if arc := self.estate.arcs.get(tract, {}).get(entry):
            return arc
        edge, length, turns_away = entry, 0, 0
        if tract == grid.parcel_of(entry[2]):
            yield
            for ahead in self._through_parcel(entry):
                length += 1
                turns_away += ahead[0] != edge[0]
                edge = ahead
        else:
            level = grid.resolution(tract)
            while grid.ancestor(edge[2], level) == tract:
                edge, more, turns = yield from self._cross(grid.ancestor(edge[2], level + 1), edge)
                length += more
                turns_away += turns
        arc = self.estate.arcs.setdefault(tract, {})[entry] = edge, length, turns_away
        return arc

    def _through_parcel(self, edge: Edge) -> Iterator[Edge]:
        """The edges after this one, for as long as the cell ahead stays in the same parcel."""
        wall, free, ahead = edge
        shift, digits, up = grid.LAYOUTS[self.res]
        bits, neighbours = grid.BIT_OF_DIGITS, grid.neighbours
        here = ahead | digits
        mask, ring = self.mask(here + up), neighbours(wall)
        while ahead | digits == here:
            if mask >> bits[(ahead & digits) >> shift] & 1:
                wall, ring = ahead, neighbours(ahead)
            else:
                free = ahead
            ahead = ring[ring.index(free) + 1 - len(ring)]
            yield wall, free, ahead


def with_ancestors(parcels: dict[Cell, Mask]) -> set[Cell]:
    tracts: set[Cell] = set()
    for parcel in parcels:
        tract: Cell | None = parcel
        while tract and tract not in tracts:
            tracts.add(tract)
            tract = grid.parent(tract)
    return tracts
