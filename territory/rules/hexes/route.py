"""Which branches touch the holding that a player has come home to."""

from collections import deque
from collections.abc import Iterable
from itertools import accumulate, compress, count
from operator import not_

from . import grid, parcels
from .estate import Estate, Piece
from .grid import Cell, Masks

Branch = set[Cell]


class Holding:
    """A holding, explored a piece at a time and no further than a question needs."""

    def __init__(self, estate: Estate, cell: Cell) -> None:
        self._estate = estate
        self.unexplored = deque([_piece_at(estate, cell)])
        self.pieces = set(self.unexplored)

    def explore(self) -> list[Piece]:
        """Look beyond one more piece, and return what is new."""
        new = []
        for parcel, cells in self.unexplored.popleft().exits:
            new += [piece for piece in self._estate.pieces(parcel, cells) if piece not in self.pieces]
        self.pieces.update(new)
        self.unexplored += new
        return new

    def absorb(self, other: "Holding") -> None:
        self.unexplored += [piece for piece in other.unexplored if piece not in self.pieces]
        self.pieces |= other.pieces


def _piece_at(estate: Estate, cell: Cell) -> Piece:
    return estate.pieces(grid.parcel_of(cell), 1 << grid.bit_of(cell))[0]


def find_route(estate: Estate, a: Cell, b: Cell) -> list[Branch]:
    """The branch through trail cell `a`, and every other that touches the holding with `b` in it."""
    loose: dict[Cell, float] = {}
    for trail in estate.trail.values():
        loose |= trail
    # A side with much land may have many trails, far from this one.
    if len(estate.trail) > len(estate.land) and _is_plainly_one_branch(loose):
        return [set(loose)]
    route = [_pull_branch(loose, a)]
    if not loose:
        return route
    home = Holding(estate, b)
    for _ in estate.trail:
        if home.unexplored:
            home.explore()
    if home.unexplored:
        candidates = list(loose)
    else:
        near = {p for piece in home.pieces for p in (piece.parcel, *parcels.seams(piece.parcel))}
        candidates = [cell for parcel in near for cell in estate.trail.get(parcel, ())]
    elsewhere: set[Piece] = set()
    for cell in candidates:
        if cell in loose:
            contacts = estate.owned(grid.neighbours(cell))
            if any(_is_home(estate, contact, home, elsewhere) for contact in contacts):
                route.append(_pull_branch(loose, cell))
    return route


def _is_plainly_one_branch(trail: Iterable[Cell]) -> bool:
    """Cells are kept in the order of their laying, so most touch the one before. Only breaks need a look."""
    cells = list(trail)
    breaks = list(map(not_, map(grid.touch, cells, cells[1:])))
    stretch_of = dict(zip(cells, accumulate(breaks, initial=0), strict=True))
    links: list[set[int]] = [set() for _ in range(sum(breaks) + 1)]
    for index in compress(count(), breaks):
        for end in cells[index : index + 2]:
            for other in stretch_of.keys() & grid.neighbours(end):
                links[stretch_of[end]].add(stretch_of[other])
                links[stretch_of[other]].add(stretch_of[end])
    reached, ahead = set(), [0]
    while ahead:
        if (stretch := ahead.pop()) not in reached:
            reached.add(stretch)
            ahead += links[stretch]
    return len(reached) == len(links)


def _pull_branch(loose: dict[Cell, float], start: Cell) -> Branch:
    branch = [start]
    del loose[start]
    for cell in branch:
        for other in grid.neighbours(cell):
            if other in loose:
                del loose[other]
                branch.append(other)
    return set(branch)


def _is_home(estate: Estate, cell: Cell, home: Holding, elsewhere: set[Piece]) -> bool:
    """Explore both holdings in turns until they meet or one ends, so the smaller sets the cost."""
    piece = _piece_at(estate, cell)
    if piece in home.pieces or piece in elsewhere:
        return piece in home.pieces
    other = Holding(estate, cell)
    while home.unexplored and other.unexplored:
        if not other.pieces.isdisjoint(home.explore()) or not home.pieces.isdisjoint(other.explore()):
            home.absorb(other)
            return True
    elsewhere |= other.pieces
    return False


def holdings_beside(estate: Estate, cells: Masks) -> Masks:
    """Every holding that touches these cells."""
    pieces: set[Piece] = set()
    for contacts in parcels.beside(estate.land, cells).items():
        for contact in grid.cells_in(*contacts):
            if _piece_at(estate, contact) not in pieces:
                holding = Holding(estate, contact)
                while holding.unexplored:
                    holding.explore()
                pieces |= holding.pieces
    return grid.union((piece.parcel, piece.mask) for piece in pieces)
