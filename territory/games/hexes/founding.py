"""Founding a base: the pure rule, with a real world's cool-down, limit and shield around it."""

from collections import defaultdict

from clans.sides import CLAN, role_of
from territory.games.founding import check_cool_down, may_lose
from territory.games.turns import Refused, Turn
from territory.rules import hexes
from territory.rules.hexes import Cell, Guard, Mask, Mover
from territory.rules.sphere import distance_m

from .game import HEXES, rules_of
from .reporting import report
from .table import HexTable


@HEXES.plays("found")
def found(table: HexTable, turn: Turn) -> None:
    check_cool_down(turn)
    cell = turn.payload["cell"]
    shield_hours = None if "founded_at" in turn.player_state else turn.settings.shield_hours
    if shield_hours and role_of(turn.side) == CLAN:
        table.require_all()  # a clanmate anywhere may be lifting the clan's shields
    home = hexes.masks_of(hexes.disk(cell, turn.settings.home_radius))
    table.board.load(home)
    plots = {parcel: table.board.plots[parcel] for parcel in home}
    free = {parcel: home[parcel] & ~plot.protected_from(turn.side, turn.at) for parcel, plot in plots.items()}
    spared = _spared(table, turn, free)
    if sum(mask.bit_count() for mask in free.values()) == len(spared):
        raise Refused("protected")
    neutral = {parcel: free[parcel] & ~sum(plot.land.values()) for parcel, plot in plots.items()}

    mover = Mover(turn.side)
    report(table, turn, hexes.found(table.board, mover, cell, rules_of(turn.settings), turn.at, spared))
    turn.player_state.update(cell=mover.cell, founded_at=turn.at)
    for parcel, mask in neutral.items():
        if mask and shield_hours:
            shield = Guard(mask, turn.side, turn.at + shield_hours * 3600)
            table.board.set_guard(parcel, f"shield:{turn.id}", shield)


def _spared(table: HexTable, turn: Turn, free: dict[Cell, Mask]) -> list[Cell]:
    """The cells of rivals past what each may still lose to foundings today, the furthest from the founder."""
    if turn.settings.found_loss_percent is None:
        return []
    held: dict[str, list[Cell]] = defaultdict(list)
    for parcel, mask in free.items():
        for side, land in table.board.plots[parcel].land.items():
            if side != turn.side and land & mask:
                held[side] += hexes.cells_in(parcel, land & mask)
    if not held:
        return []
    allowed, middle = may_lose(table, turn, held), hexes.centre(turn.payload["cell"])

    def remoteness(cell: Cell) -> tuple[int, Cell]:
        return round(distance_m(middle, hexes.centre(cell))), cell

    return [cell for side, cells in held.items() for cell in sorted(cells, key=remoteness)[allowed[side] :]]
