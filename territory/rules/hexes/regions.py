"""The regions that a route divides, and which of them is the outside."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from . import grid
from .borders import Walls
from .estate import Estate
from .grid import Cell
from .parts import Part
from .route import Branch, holdings_beside


@dataclass
class Region:
    route: set[Cell]
    parts: list[Part]
    rest_of_globe: Part | None = None  # the largest part, if this region is the outside


def divided_regions(walls: Walls, branches: list[Branch]) -> list[Region]:
    """The regions that the route leaves in two or more parts."""
    parts = [Part(walls, border) for border in walls.borders()]
    regions = _group(parts, branches) if len(branches) > 1 else [Region(walls.route, parts)]
    divided = [region for region in regions if len(region.parts) > 1]
    if not divided:
        return []
    home = grid.base_cell(next(iter(walls.route)))
    ocean = _ocean(frozenset(walls.estate.base_cells.union(map(grid.base_cell, walls.route_masks))), home)
    if not ocean:
        return _by_counting(walls.estate, walls.route, branches)
    finished_first = sorted(((p, r) for r in divided for p in r.parts), key=lambda pair: not pair[0].finished)
    for part, region in finished_first:
        seen = () if part.finished else part.glimpse(far_first=True)
        if any(grid.base_cell(tract) in ocean for tract, _ in seen) or part.pentagons() > 6:
            region.rest_of_globe = part
            break
    return divided


def _group(parts: list[Part], branches: list[Branch]) -> list[Region]:
    """Parts lie in one region if branches of the route link them."""
    regions = [Region(set(), [part]) for part in parts]
    for branch in branches:
        joined, apart = Region(set(branch), []), []
        cells = grid.masks_of(branch)
        for region in regions:
            if not any(part.touches(cells) for part in region.parts):
                apart.append(region)
            else:
                joined.route |= region.route
                joined.parts += region.parts
        regions = [*apart, joined]
    return regions


@lru_cache(maxsize=256)
def _ocean(occupied: frozenset[Cell], home: Cell) -> frozenset[Cell]:
    """Connected base cells, clear of the walls, with most of the globe's cells and pentagons; or none.

    Where there is an ocean, the part that holds it is the largest, lies in the largest region, and is the
    only one with more than six pentagons.
    """
    clear = set(grid.base_cells()) - set(_connected(home, set(occupied)))
    while clear:
        ocean = frozenset(_connected(min(clear), clear))
        pentagons = sum(map(grid.is_pentagon, ocean))
        if pentagons > 6 and len(ocean) - pentagons > 61:
            return ocean
    return frozenset()


def _connected(start: Cell, pool: set[Cell]) -> Iterator[Cell]:
    """Takes the cells that it yields out of the pool."""
    ahead = [start]
    while ahead:
        if (cell := ahead.pop()) in pool:
            pool.remove(cell)
            ahead += grid.neighbours(cell)
            yield cell


def _by_counting(estate: Estate, route: set[Cell], branches: list[Branch]) -> list[Region]:
    """For walls that span the globe: measure every region, whether or not the route runs through it."""
    land = holdings_beside(estate, grid.masks_of(route))
    cells = route.union(*(grid.cells_in(*pair) for pair in land.items()))
    walls = Walls(estate, cells, grid.masks_of(cells))
    regions = _group([Part(walls, border) for border in walls.borders()], branches)

    def rank(region: Region) -> tuple[int, Cell]:
        size = len(region.route) + sum(part.size for part in region.parts)
        return size, min([*region.route, *(part.first_cell() for part in region.parts)])

    outside = max(regions, key=rank)
    outside.rest_of_globe = max(outside.parts, key=lambda part: (part.size, part.first_cell()), default=None)
    return [region for region in regions if len(region.parts) > 1]
