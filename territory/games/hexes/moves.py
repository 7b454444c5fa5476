"""The commands that move a player, and with them their side's trail."""

from collections.abc import Sequence

from clans.sides import is_shared, side_key
from territory.games.turns import Refused, Turn
from territory.rules import hexes
from territory.rules.hexes import Capture, Cell, Mover
from territory.rules.sphere import distance_m

from . import outings
from .doorsteps import Logged, cells_of
from .finding import nearest_own, nearest_within
from .game import HEXES, MAX_WALK_M, rules_of
from .reporting import report
from .signs import Sign
from .table import HexTable


@HEXES.plays("steps")
def steps(table: HexTable, turn: Turn) -> None:
    start, *cells = turn.payload["cells"]
    if own := _joined_to(table, turn, start):
        start, *cells = _line(turn, own, start) + cells
    if "outing" not in turn.payload:
        _walk(table, turn, start, cells, turn.payload["cuts"])
        return
    note = outings.recall(table, turn)
    captured = _walk(table, turn, start, cells, turn.payload["cuts"])
    outings.follow(table, turn, note, turn.player_state["cell"], captured)
    outings.keep(turn, note)


def _joined_to(table: HexTable, turn: Turn, start: Cell) -> Cell | None:
    """The own cell from which an outing's first is reached, if there is one."""
    if door := turn.payload.get("door"):
        around = hexes.doorsteps.with_rim(cells_of([door], turn.settings.resolution))
        return nearest_within(table.board, turn.side, start, around, trail=True)
    if turn.payload.get("first"):
        return nearest_own(table.board, turn.side, start, turn.settings.near_m)
    return None


@HEXES.plays("home")
def home(table: HexTable, turn: Turn) -> None:
    """Leads a player who came into a doorstep on their trail straight to the side's nearest land in it."""
    board, cell, stands = table.board, turn.payload["cell"], turn.payload.get("stands")
    note = outings.recall(table, turn)
    doorstep = cells_of([turn.payload["door"]], turn.settings.resolution)
    table.require([hexes.parcel_of(cell), *doorstep])
    if (
        note.get("home") != cell
        and board.has_trail(turn.side, cell)
        and (stands is None or any(board.owner(one) == turn.side for one in stands))
        and (land := nearest_within(board, turn.side, cell, doorstep, trail=False))
    ):
        _walk(table, turn, cell, _line(turn, cell, land)[1:], turn.payload["cuts"])
        turn.player_state["cell"] = cell  # that land may be where they really stand
        outings.let_go(note)
        note["home"] = cell
    outings.keep(turn, note)


@HEXES.plays("walk")
def walk_to(table: HexTable, turn: Turn) -> None:
    end: int = turn.payload["cell"]
    start = int(turn.player_state.get("cell", end))
    if distance_m(hexes.centre(start), hexes.centre(end)) > MAX_WALK_M:
        raise Refused("too_far", metres=MAX_WALK_M)
    _walk(table, turn, start, _line(turn, start, end)[1:], cuts=True)


@HEXES.plays("jump")
def jump(table: HexTable, turn: Turn) -> None:
    turn.player_state["cell"] = turn.payload["cell"]


@HEXES.plays("aim")
def aim(table: HexTable, turn: Turn) -> None:
    turn.player_state["aim"] = turn.payload["cell"]


@HEXES.plays("abandon")
def abandon(table: HexTable, turn: Turn) -> None:
    """A lone player gives up every branch; one of a clan or a team only the one that they last walked on."""
    board = table.board
    if is_shared(turn.side):
        cells = (
            list(board.branch(turn.side, turn.player_state["trail_end"]))
            if "trail_end" in turn.player_state
            else []
        )
    else:
        parcels = table.marks_of(turn.side, "trail")
        cells = [cell for parcel in parcels for cell in board.plots[parcel].trails.get(turn.side, ())]
    if not cells:
        raise Refused("no_trail")
    board.clear_trail(turn.side, cells)
    turn.player_state.pop("trail_end", None)
    for note in turn.player_state.get("outing", ()):
        if "end" in note and note["end"][0] in cells:
            outings.let_go(note)  # or it would pass for a cut


def _line(turn: Turn, start: Cell, end: Cell) -> list[Cell]:
    return hexes.line(hexes.centre(start), hexes.centre(end), turn.settings.resolution)


def _walk(table: HexTable, turn: Turn, start: Cell, cells: Sequence[Cell], cuts: bool) -> bool:
    """Returns whether the player captured on the way."""
    board, on_outing = table.board, "outing" in turn.payload
    signs = (turn.player_id,) if on_outing and turn.player_id else ()
    mover = Mover(turn.side, start, turn.player_state.get("aim"), Logged(table, turn), signs)
    events: list[hexes.Event] = []
    if cells:
        parcels = set(map(hexes.parcel_of, [start, *cells]))
        table.require(parcels)
        board.load(parcels)
        fresh = [cell for cell in cells if not board.has_trail(turn.side, cell)]
        events = hexes.walk(board, mover, cells, rules_of(turn.settings), turn.at, cuts)
        if turn.player_id:
            table.sign(turn.side, fresh, Sign(side_key(turn.player_id), tapped=turn.kind == "walk"))
        report(table, turn, [event for event in events if _is_news(event)])
        if board.has_trail(turn.side, cells[-1]):
            turn.player_state["trail_end"] = cells[-1]
    turn.player_state.update(cell=mover.cell, aim=mover.aim)
    return any(isinstance(event, Capture) for event in events)


def _is_news(event: hexes.Event) -> bool:
    """A dead end in a doorstep stays trail, so each step from it onto land is a capture of nothing."""
    return not isinstance(event, Capture) or bool(event.gained or event.left_open or event.shielded)
