"""A capture: which parts are picked, and the handing over of cells."""

from collections import Counter

from . import grid, parcels
from .board import Board
from .borders import Walls
from .doorsteps import lies_in
from .estate import Estate
from .grid import Cell, Mask, Masks, Side
from .parts import Part
from .pockets import Pocket, pockets_of
from .regions import divided_regions
from .route import find_route, holdings_beside
from .rules import Capture, Mover, Rules

# A route is long if it has so many parcels for each that has land of its side.
LONG_ROUTE = 8


def capture(board: Board, mover: Mover, a: Cell, b: Cell, rules: Rules, now: float) -> Capture:
    """Settle the step from own trail at `a` to own land at `b`."""
    estate = board.estate(mover.side, {grid.parcel_of(a), grid.parcel_of(b)})
    branches = find_route(estate, a, b)
    route = set[Cell]().union(*branches)
    route_masks = grid.masks_of(route)
    doorsteps = mover.doorsteps(route_masks)
    pockets: list[Part | Pocket] = []
    inner: list[Part] = []
    if fence := _as_a_fence(estate, route_masks):
        pockets += pockets_of(fence)
    else:
        for region in divided_regions(Walls(estate, route, route_masks), branches):
            if region.rest_of_globe:
                pockets += [part for part in region.parts if part is not region.rest_of_globe]
            else:
                inner += _pick_in_cavity(region.parts, rules, mover.aim)
    pockets = [part for part in pockets if not is_hidden(part, doorsteps)]
    mover.aim = None

    picked = [part for part in [*pockets, *inner] if not part.exceeds(rules.max_pocket)]
    kind = "trail" if not picked else "outer" if picked[0] in pockets else "inner"
    masks = grid.union(pair for part in picked for pair in part.masks())
    dead_ends = _dead_ends(route_masks, doorsteps, masks)
    for parcel, mask in route_masks.items():
        masks[parcel] = masks.get(parcel, 0) | mask & ~dead_ends.get(parcel, 0)
    board.load(masks)
    if picked:
        staying = {cell for pair in dead_ends.items() for cell in grid.cells_in(*pair)}
        board.clear_trail(mover.side, route - staying)
    gained, taken = take(board, mover.side, masks, now)
    left_open = len(pockets) + len(inner) - len(picked)
    return Capture(mover.side, kind, gained, taken, b, left_open, shielded(board, mover.side, masks, now))


def _as_a_fence(estate: Estate, route: Masks) -> Masks | None:
    """The walls, if a long route leaves little land that has no cavity.

    They then have pockets as a stake's fence does, and flooding is quicker than following so long a border.
    """
    if len(route) < LONG_ROUTE * len(estate.land):
        return None
    land = holdings_beside(estate, route)
    return None if pockets_of(land) else grid.union([*land.items(), *route.items()])


def is_hidden(pocket: Part | Pocket, doorsteps: Masks) -> bool:
    return (
        bool(doorsteps) and not pocket.exceeds(grid.count(doorsteps)) and lies_in(pocket.masks(), doorsteps)
    )


def _dead_ends(route: Masks, doorsteps: Masks, picked: Masks) -> Masks:
    """The route's cells in doorsteps that wall nothing. As land they would point at the door."""
    inside = {parcel: cells for parcel, mask in doorsteps.items() if (cells := mask & route.get(parcel, 0))}
    walling = parcels.beside(inside, picked)
    return {parcel: mask & ~walling.get(parcel, 0) for parcel, mask in inside.items()}


def take(board: Board, side: Side, masks: dict[Cell, Mask], now: float) -> tuple[int, dict[Side, int]]:
    """Give a side these cells, protected ones aside. Returns its gain and each rival's loss."""
    board.load(masks)
    losses: Counter[Side | None] = Counter()
    for parcel in sorted(masks):
        open_cells = masks[parcel] & ~board.plots[parcel].protected_from(side, now)
        for owner, cells in board.give(parcel, open_cells, side).items():
            losses[owner] += cells
    return losses.total(), dict(sorted((rival, n) for rival, n in losses.items() if rival is not None))


def shielded(board: Board, side: Side, masks: Masks, now: float) -> int:
    """How many of these cells only a rival's shield keeps from the side."""
    cells = 0
    for parcel, mask in masks.items():
        plot = board.plots[parcel]
        mask &= plot.protected_from(side, now) & ~plot.land.get(side, 0)
        for guard in plot.guards.values():
            if guard.side is None:
                mask &= ~guard.mask
        cells += mask.bit_count()
    return cells


def _pick_in_cavity(parts: list[Part], rules: Rules, aim: Cell | None) -> list[Part]:
    *others, largest = _by_size(parts)
    crumbs = [part for part in others if part.size <= rules.crumb]
    others = others[len(crumbs) :]
    if rules.inner == "all_but_largest" or not others:
        return crumbs + others
    aimed = None
    if rules.inner != "smallest" and aim is not None:
        aimed = next((part for part in [*crumbs, *others, largest] if part.holds(aim)), None)
    return [*crumbs, others[0] if aimed is None or aimed in crumbs else aimed]


def _by_size(parts: list[Part]) -> list[Part]:
    """Smallest first. The part with the longest border is measured only as far as it takes to place it."""

    def rank(part: Part) -> tuple[int, Cell]:
        return part.size, part.first_cell()

    *others, longest = sorted(parts, key=lambda part: part.border_length)
    others.sort(key=rank)
    return [*others, longest] if longest.exceeds(others[-1].size) else sorted(parts, key=rank)
