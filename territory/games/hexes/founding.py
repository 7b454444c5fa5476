"""Founding a base: the pure rule, with a real world's cool-down and shield around it."""

from territory.games.founding import check_cool_down
from territory.games.turns import Refused, Turn
from territory.rules import hexes
from territory.rules.hexes import Guard, Walker

from .game import HEXES, rules_of
from .reporting import report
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

    walker = Walker(turn.side)
    report(table, turn, hexes.found(table.board, walker, cell, rules_of(turn.settings), turn.at))
    turn.seat.update(cell=walker.cell, founded_at=turn.at)
    for parcel, mask in neutral.items():
        if mask and shield_hours:
            shield = Guard(mask, turn.side, turn.at + shield_hours * 3600)
            table.board.set_guard(parcel, f"shield:{turn.id}", shield)
