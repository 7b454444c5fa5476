"""A capture: which parts are picked, and the handing over of cells."""

from collections import Counter

from . import grid
from .board import Board
from .borders import Walls
from .grid import Cell, Mask, Side
from .parts import Part
from .regions import divided_regions
from .route import find_route
from .rules import Capture, Rules, Walker


def capture(board: Board, walker: Walker, a: Cell, b: Cell, rules: Rules, now: float) -> Capture:
    """Settle the step from own trail at `a` to own land at `b`."""
    estate = board.estate(walker.side, {grid.parcel_of(a), grid.parcel_of(b)})
    branches = find_route(estate, a, b)
    walls = Walls(estate, set().union(*branches))
    pockets: list[Part] = []
    inner: list[Part] = []
    for region in divided_regions(walls, branches):
        if region.rest_of_globe:
            pockets += [part for part in region.parts if part is not region.rest_of_globe]
        else:
            inner += _pick_in_cavity(region.parts, rules, walker.aim)
    walker.aim = None

    picked = [part for part in pockets + inner if not part.exceeds(rules.max_pocket)]
    kind = "trail" if not picked else "outer" if picked[0] in pockets else "inner"
    masks = dict(walls.route_masks)
    for part in picked:
        for parcel, mask in part.masks():
            masks[parcel] = masks.get(parcel, 0) | mask
    board.load(masks)
    if picked:
        board.clear_trail(walker.side, walls.route)
    gained, taken = take(board, walker.side, masks, now)
    return Capture(walker.side, kind, gained, taken, b, len(pockets) + len(inner) - len(picked))


def take(board: Board, side: Side, masks: dict[Cell, Mask], now: float) -> tuple[int, dict[Side, int]]:
    """Give a side these cells, protected ones aside. Returns its gain and each rival's loss."""
    board.load(masks)
    losses: Counter[Side | None] = Counter()
    for parcel in sorted(masks):
        open_cells = masks[parcel] & ~board.plots[parcel].protected_from(side, now)
        for owner, cells in board.give(parcel, open_cells, side).items():
            losses[owner] += cells
    return losses.total(), dict(sorted((rival, n) for rival, n in losses.items() if rival is not None))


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
