"""The commands that move a player, and with them their side's trail."""

from collections.abc import Sequence

from territory.games.turns import Refused, Turn
from territory.rules import hexes
from territory.rules.hexes import Cell, Walker
from territory.rules.sphere import distance_m

from .finding import nearest_own
from .game import HEXES, MAX_WALK_M, rules_of
from .reporting import report
from .table import HexTable


@HEXES.plays("steps")
def steps(table: HexTable, turn: Turn) -> None:
    start, *cells = turn.payload["cells"]
    if turn.payload.get("first") and (
        own := nearest_own(table.board, turn.side, start, turn.settings.near_m)
    ):
        start, *cells = _line(turn, own, start) + cells
    _walk(table, turn, start, cells, turn.payload["cuts"])


@HEXES.plays("walk")
def walk_to(table: HexTable, turn: Turn) -> None:
    end: int = turn.payload["cell"]
    start = int(turn.seat.get("cell", end))
    if distance_m(hexes.centre(start), hexes.centre(end)) > MAX_WALK_M:
        raise Refused("too_far", metres=MAX_WALK_M)
    _walk(table, turn, start, _line(turn, start, end)[1:], cuts=True)


@HEXES.plays("jump")
def jump(table: HexTable, turn: Turn) -> None:
    turn.seat["cell"] = turn.payload["cell"]


@HEXES.plays("aim")
def aim(table: HexTable, turn: Turn) -> None:
    turn.seat["aim"] = turn.payload["cell"]


@HEXES.plays("abandon")
def abandon(table: HexTable, turn: Turn) -> None:
    """A lone player gives up every branch; a clan member only the one that they last walked on."""
    board = table.board
    if turn.side.startswith("clan:"):
        cells = list(board.branch(turn.side, turn.seat["trail_end"])) if "trail_end" in turn.seat else []
    else:
        parcels = table.marks_of(turn.side, "trail")
        cells = [cell for parcel in parcels for cell in board.plots[parcel].trails.get(turn.side, ())]
    if not cells:
        raise Refused("no_trail")
    board.clear_trail(turn.side, cells)
    turn.seat.pop("trail_end", None)


def _line(turn: Turn, start: Cell, end: Cell) -> list[Cell]:
    return hexes.line(hexes.centre(start), hexes.centre(end), turn.settings.resolution)


def _walker(turn: Turn) -> Walker:
    return Walker(turn.side, turn.seat.get("cell"), turn.seat.get("aim"))


def _walk(table: HexTable, turn: Turn, start: Cell, cells: Sequence[Cell], cuts: bool) -> None:
    board, walker = table.board, _walker(turn)
    walker.cell = start
    if cells:
        parcels = set(map(hexes.parcel_of, [start, *cells]))
        table.require(parcels)
        board.load(parcels)
        report(table, turn, hexes.walk(board, walker, cells, rules_of(turn.settings), turn.at, cuts))
        if board.has_trail(turn.side, cells[-1]):
            turn.seat["trail_end"] = cells[-1]
    turn.seat.update(cell=walker.cell, aim=walker.aim)
