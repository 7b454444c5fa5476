"""What follows from cuts and captures: news, flashes on the map, and the end of the attacker's shields."""

from collections.abc import Sequence

from territory.games.turns import Turn
from territory.rules import hexes
from territory.rules.hexes import Capture, Cut

from .table import HexTable


def report(table: HexTable, turn: Turn, events: Sequence[hexes.Event]) -> None:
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
