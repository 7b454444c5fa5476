"""A player's commands: the pure rules, with a real world's cool-down and shield around them."""

from collections.abc import Sequence

from territory.games.founding import check_cool_down
from territory.games.turns import Refused, Turn
from territory.rules import hexes
from territory.rules.hexes import Capture, Cell, Cut, Guard, Walker
from territory.rules.sphere import distance_m

from .finding import nearest_own
from .game import HEXES, MAX_WALK_M, rules_of
from .table import HexTable


@HEXES.plays("found")
def found(table: HexTable, turn: Turn) -> None:
    check_cool_down(turn)
    cell = turn.payload["cell"]
    shield_hours = None if "founded_at" in turn.seat else turn.settings.shield_hours
    if shield_hours and turn.side.startswith("clan:"):
        table.require_all()  # a clanmate anywhere may be lifting the clan's shields
    home = hexes.masks_of(hexes.disk(cell, turn.settings.home_radius))
    table.board.load(home)
    plots = {parcel: table.board.plots[parcel] for parcel in home}
    free = {parcel: home[parcel] & ~plot.protected_from(turn.side, turn.at) for parcel, plot in plots.items()}
    if not any(free.values()):
        raise Refused("protected")
    neutral = {parcel: free[parcel] & ~sum(plot.land.values()) for parcel, plot in plots.items()}

    walker = _walker(turn)
    _report(table, turn, hexes.found(table.board, walker, cell, rules_of(turn.settings), turn.at))
    turn.seat.update(cell=walker.cell, founded_at=turn.at)
    for parcel, mask in neutral.items():
        if mask and shield_hours:
            shield = Guard(mask, turn.side, turn.at + shield_hours * 3600)
            table.board.set_guard(parcel, f"shield:{turn.id}", shield)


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
        _report(table, turn, hexes.walk(board, walker, cells, rules_of(turn.settings), turn.at, cuts))
        if board.has_trail(turn.side, cells[-1]):
            turn.seat["trail_end"] = cells[-1]
    turn.seat.update(cell=walker.cell, aim=walker.aim)


def _report(table: HexTable, turn: Turn, events: Sequence[hexes.Event]) -> None:
    for event in events:
        place, parcel = hexes.centre(event.at), hexes.parcel_of(event.at)
        area, cell_m2 = hexes.spell(parcel), hexes.cell_area(parcel)
        match event:
            case Cut(side=side, by=by, cells=cells):
                turn.tell(side, "trail_cut", place, rival=by, cells=cells)
                turn.tell(by, "cut_rival", place, rival=side, cells=cells)
                turn.flash(area, "cut", side, place, cells)
            case Capture(side=side, kind=kind, gained=gained, taken=taken):
                news = "founded" if kind == "found" else "captured"
                turn.tell(side, news, place, how=kind, cells=gained, area_m2=round(gained * cell_m2))
                for rival, cells in taken.items():
                    turn.tell(
                        rival, "land_lost", place, rival=side, cells=cells, area_m2=round(cells * cell_m2)
                    )
                if event.left_open:
                    turn.tell(side, "left_open", place, limit=turn.settings.max_pocket)
                turn.flash(area, "capture", side, place, gained)
    if any(isinstance(event, Cut) or event.taken for event in events):
        _lift_shields(table, turn)


def _lift_shields(table: HexTable, turn: Turn) -> None:
    lifted = None
    for parcel in table.marks_of(turn.side, "guard"):
        for key, guard in list(table.board.plots[parcel].guards.items()):
            if guard.side == turn.side:
                table.board.set_guard(parcel, key, None)
                if guard.until and guard.until > turn.at:
                    lifted = hexes.cells_in(parcel, guard.mask)[0]
    if lifted:
        turn.tell(turn.side, "shield_lifted", hexes.centre(lifted))
