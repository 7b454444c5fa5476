"""The pockets of a fence, which may be in many pieces, one inside another.

With no land for a wall, only the fence's own parcels are mixed. So the whole globe is a short list of
patches: the pieces that the fence leaves of those parcels, and the clear tracts between them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from . import grid, parcels
from .grid import Cell, Mask, Masks
from .parts import Patch


@dataclass
class Pocket:
    patches: list[Patch]
    res: int
    size: int

    def exceeds(self, limit: int) -> bool:
        return self.size > limit

    def masks(self) -> Iterator[tuple[Cell, Mask]]:
        for tract, mask in self.patches:
            if mask is None:
                yield from ((p, grid.full_mask(p)) for p in grid.parcels_in(tract, self.res))
            else:
                yield tract, mask

    def first_cell(self) -> Cell:
        return min(
            grid.first_cell(tract, self.res) if mask is None else grid.cells_in(tract, mask & -mask)[0]
            for tract, mask in self.patches
        )


def pockets_of(fence: Masks) -> list[Pocket]:
    """Every part that the fence divides the other cells into, but the largest."""
    if not fence:
        return []
    res, mixed = grid.cell_resolution(next(iter(fence))), grid.with_ancestors(fence)
    oceans = _oceans(frozenset(tract for tract in mixed if not grid.resolution(tract)))
    links, parts = _links(fence, mixed, oceans), []
    while links:
        patch, ahead = links.popitem()
        patches = [patch]
        for patch in ahead:
            if patch in links:
                patches.append(patch)
                ahead += links.pop(patch)
        patches += [(other, None) for tract, _ in patches for other in oceans.get(tract, ())[1:]]
        size = sum(grid.tract_size(tract, res) if m is None else m.bit_count() for tract, m in patches)
        parts.append(Pocket(patches, res, size))
    most = max((part.size for part in parts), default=0)
    largest = [part for part in parts if part.size == most]
    outside = max(largest, key=Pocket.first_cell) if len(largest) > 1 else next(iter(largest), None)
    return [part for part in parts if part is not outside]


@lru_cache(maxsize=64)
def _oceans(mixed: frozenset[Cell]) -> dict[Cell, list[Cell]]:
    """For each of the other base cells, all that are connected to it without passing through these."""
    oceans: dict[Cell, list[Cell]] = {}
    for shore in mixed:
        for first in grid.tracts_around(shore):
            if first not in mixed and first not in oceans:
                ocean = oceans[first] = [first]
                for base in ocean:
                    fresh = set(grid.tracts_around(base)).difference(mixed, oceans)
                    oceans.update(dict.fromkeys(fresh, ocean))
                    ocean += fresh
    return oceans


def _links(fence: Masks, mixed: set[Cell], oceans: dict[Cell, list[Cell]]) -> dict[Patch, list[Patch]]:
    """Every patch of the globe, with those that it touches. An ocean's first base cell stands for it all."""
    pieces = {parcel: list(_pieces(parcel, mask)) for parcel, mask in fence.items()}
    links: dict[Patch, list[Patch]] = {(p, piece): [] for p, found in pieces.items() for piece in found}
    clear: list[Patch] = []
    widest: dict[Cell, Patch] = {}

    def clear_patch(tract: Cell) -> Patch:
        """The coarsest tract round this one that has no fence in it."""
        if tract not in widest:
            above = grid.parent(tract)
            if above and above not in mixed:
                widest[tract] = clear_patch(above)
            elif not above:
                widest[tract] = patch = oceans[tract][0], None
                links.setdefault(patch, [])
            else:
                widest[tract] = patch = tract, None
                links[patch] = []
                clear.append(patch)
        return widest[tract]

    for parcel, found in pieces.items():
        for other, seam in parcels.seams(parcel).items():
            at_seam = [(parcel, piece) for piece in found if piece & seam.near]
            if other not in fence:
                beyond = clear_patch(other)
                links[beyond] += at_seam
                for here in at_seam:
                    links[here].append(beyond)
            elif other > parcel:
                for here in at_seam:
                    reached = seam.across(here[1])
                    for there in [(other, piece) for piece in pieces[other] if piece & reached]:
                        links[here].append(there)
                        links[there].append(here)
    # Of two clear tracts that touch, the finer finds the other.
    for patch in clear:
        for beyond in {clear_patch(other) for other in grid.tracts_around(patch[0]) if other not in mixed}:
            links[patch].append(beyond)
            links[beyond].append(patch)
    return links


def _pieces(parcel: Cell, fence: Mask) -> Iterator[Mask]:
    free = grid.full_mask(parcel) & ~fence
    while free:
        piece = parcels.flood(parcel, free & -free, free)
        free ^= piece
        yield piece
