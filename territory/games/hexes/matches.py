"""The commands that begin and end a match."""

from territory.games.turns import Turn
from territory.rules import hexes
from territory.rules.hexes import Guard, Masks
from territory.rules.sphere import LatLng

from .game import HEXES
from .table import HexTable


@HEXES.plays("bases")
def bases(table: HexTable, turn: Turn) -> None:
    """Takes up the bases `before` and lays those `after`. Each is a zone, which no rival can capture."""
    board = table.board
    for side, place in sorted(turn.payload["before"].items()):
        for parcel, mask in _cells(table, turn, place).items():
            board.give(parcel, mask, None)
            board.set_guard(parcel, f"base:{side}", None)
    for side, place in sorted(turn.payload["after"].items()):
        for parcel, mask in _cells(table, turn, place).items():
            board.give(parcel, mask, side)
            board.set_guard(parcel, f"base:{side}", Guard(mask))


def _cells(table: HexTable, turn: Turn, place: LatLng) -> Masks:
    middle = hexes.cell_at(*place, turn.settings.resolution)
    cells = hexes.masks_of(hexes.disk(middle, turn.settings.home_radius))
    table.require(cells)
    table.board.load(cells)
    return cells


@HEXES.plays("whistle")
def whistle(table: HexTable, turn: Turn) -> None:
    """The trails that are still open go, since they say where players stood."""
    for parcel in table.everywhere():
        for side, trail in list(table.board.plots[parcel].trails.items()):
            table.board.clear_trail(side, list(trail))
