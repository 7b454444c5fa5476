"""The moves of the hex game."""

from collections.abc import Collection, Iterable
from itertools import groupby

from . import grid
from .board import Board
from .capture import capture, take
from .grid import Cell, Side
from .rules import Capture, Cut, Doorsteps, Event, Mover, Rules, no_doorsteps


def found(
    board: Board, mover: Mover, cell: Cell, rules: Rules, now: float = 0.0, spared: Collection[Cell] = ()
) -> list[Event]:
    """`spared` cells are left as if they were protected."""
    home = set(grid.disk(cell, rules.home_radius)).difference(spared)
    gained, taken = take(board, mover.side, grid.masks_of(home), now)
    mover.cell = cell
    return [Capture(mover.side, "found", gained, taken, cell)]


def step(
    board: Board, mover: Mover, cell: Cell, rules: Rules, now: float = 0.0, cuts: bool = True
) -> list[Event]:
    side, origin, mover.cell = mover.side, mover.cell, cell
    if origin is None or not grid.touch(origin, cell):
        return []
    if rules.inner == "direction":
        ring = grid.neighbours(origin)
        left = ring[ring.index(cell) + 1 - len(ring)]
        if not board.has_trail(side, left) and board.owner(left) != side:
            mover.aim = left

    events: list[Event] = []
    plot = board.plot(grid.parcel_of(cell))
    if cuts and len(plot.trails) > (side in plot.trails):
        rivals = [rival for rival, trail in plot.trails.items() if cell in trail and rival != side]
        for rival in sorted(rivals):
            branch = board.branch(rival, cell)
            board.clear_trail(rival, branch)
            events.append(Cut(rival, side, len(branch), cell))

    on_trail = origin in plot.trails.get(side, ()) or board.has_trail(side, origin)
    if side in plot.land and plot.land[side] >> grid.bit_of(cell) & 1:
        if on_trail:
            events.append(capture(board, mover, origin, cell, rules, now))
    elif on_trail or board.owner(origin) == side:
        board.lay(side, cell, now, mover.signs)
    return events


def walk(
    board: Board, mover: Mover, cells: Iterable[Cell], rules: Rules, now: float = 0.0, cuts: bool = True
) -> list[Event]:
    """A `step` for each cell, but for stretches of trail over open ground, which are laid at once."""
    events: list[Event] = []
    for _parcel, (first, *rest) in groupby(cells, grid.parcel_of):
        events += step(board, mover, first, rules, now, cuts)
        if rest and _only_lays_trail(board, mover.side, first, rest, rules):
            board.lay_in_parcel(mover.side, rest, now, mover.signs)
            mover.cell = rest[-1]
        else:
            for cell in rest:
                events += step(board, mover, cell, rules, now, cuts)
    return events


def _only_lays_trail(board: Board, side: Side, start: Cell, cells: list[Cell], rules: Rules) -> bool:
    """Whether these steps within one parcel go on from the side's trail, and can meet nothing."""
    plot = board.plots.get(grid.parcel_of(start))
    return (
        plot is not None
        and len(plot.trails) == 1
        and start in plot.trails.get(side, ())
        and side not in plot.land
        and rules.inner != "direction"
        and all(map(grid.touch, [start, *cells], cells))
    )


def gain_if_closed(
    board: Board,
    side: Side,
    cells: Iterable[Cell],
    rules: Rules,
    now: float = 0.0,
    doorsteps: Doorsteps = no_doorsteps,
) -> int:
    """How many cells a player at the first of these cells would gain by walking the rest. Changes nothing."""
    events = walk(board.scratch(), Mover(side, doorsteps=doorsteps), cells, rules, now, cuts=False)
    return sum(event.gained for event in events if isinstance(event, Capture))
