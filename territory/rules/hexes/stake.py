"""A stake: what a whole outing takes when it ends."""

from collections import Counter
from collections.abc import Iterable

from . import grid, parcels
from .board import Board
from .capture import is_hidden, shielded, take
from .grid import Cell, Masks, Side
from .pockets import pockets_of
from .rules import Capture, Mover, Rules

# What a stake met, in cells. `picked` is the sum of the four that follow it.
TALLY = (
    "picked",
    "gained",
    "own",
    "rival",  # left to a rival, since the stake was for neutral cells
    "protected",
    "pockets",  # in the pockets that were picked
    "left_open",  # in those over `max_pocket`
    "hidden",  # pockets and walked cells that were left out for doorsteps
    "trail",  # walked cells that stay trail
)


def stake(
    board: Board,
    mover: Mover,
    walked: Iterable[Cell],
    bridge: Iterable[Cell],
    rules: Rules,
    now: float = 0.0,
) -> tuple[Capture | None, dict[str, int]]:
    """The event, unless the world has no stakes, and the tally. The mover stays where they are."""
    tally = dict.fromkeys(TALLY, 0)
    if rules.stake == "off":
        return None, tally
    side, path = mover.side, grid.masks_of(walked)
    fence = grid.union([*path.items(), *grid.masks_of(bridge).items()])
    doorsteps = mover.doorsteps(fence)

    pockets, left_open = [], 0
    for pocket in pockets_of(fence):
        if is_hidden(pocket, doorsteps):
            tally["hidden"] += pocket.size
        elif pocket.size > rules.max_pocket:
            tally["left_open"] += pocket.size
            left_open += 1
        else:
            tally["pockets"] += pocket.size
            pockets.append(pocket)
    picked = grid.union(pair for pocket in pockets for pair in pocket.masks())
    picked = grid.union([*picked.items(), *parcels.beside(fence, picked).items()])

    board.load([*picked, *path])
    for parcel, mask in path.items():
        if mask := mask & ~picked.get(parcel, 0):
            hidden = mask & doorsteps.get(parcel, 0)
            trail = mask & ~hidden & grid.masks_of(board.plots[parcel].trails.get(side, ())).get(parcel, 0)
            tally["hidden"] += hidden.bit_count()
            tally["trail"] += trail.bit_count()
            picked[parcel] = picked.get(parcel, 0) | mask ^ hidden ^ trail

    won, met = _winnable(board, side, picked, rules, now)
    gained, taken = take(board, side, won, now)
    tally.update(met, picked=grid.count(picked), gained=gained)
    kept = shielded(board, side, picked, now) if rules.stake == "any" else 0
    return Capture(side, "stake", gained, taken, _middle(won or fence), left_open, kept, picked), tally


def _winnable(
    board: Board, side: Side, picked: Masks, rules: Rules, now: float
) -> tuple[Masks, Counter[str]]:
    """The picked cells that can change hands, and how many cannot for each reason."""
    won: Masks = {}
    met: Counter[str] = Counter()
    for parcel, mask in picked.items():
        plot = board.plots[parcel]
        obstacles = {
            "own": plot.land.get(side, 0),
            "rival": 0 if rules.stake == "any" else sum(plot.land.values()),
            "protected": plot.protected_from(side, now),
        }
        for name, cells in obstacles.items():
            if cells := cells & mask:
                met[name] += cells.bit_count()
                mask ^= cells
        if mask:
            won[parcel] = mask
    return won, met


def _middle(masks: Masks) -> Cell:
    """A cell to stand for them all. It depends on their shape alone, never on where the outing began."""
    if not masks:
        return 0
    parcel = max(masks, key=lambda parcel: (masks[parcel].bit_count(), parcel))
    cells = grid.cells_in(parcel, masks[parcel])
    return cells[len(cells) // 2]
