"""What a player's state holds of their outings, so that a stake can leave out what came before a cut.

A cutter's command cannot reach the victim's state. So each command notes the trail cell that it ended on, and
the outing's next one looks whether that cell is still there.

`player_state["outing"]` is a list of notes, oldest first, since a file may be played during a live outing.
A note has
the outing's `key`, and any of: `end`, that cell with its side and the time when it was laid; `until`, that
command's; `cut_until`; and `home`, the cell from which the player has just been led home.
"""

from territory.games.turns import Json, Turn
from territory.rules import hexes
from territory.rules.hexes import Cell

from .table import HexTable

MAX_NOTES = 8


def recall(table: HexTable, turn: Turn) -> Json:
    """A copy of the note on the command's outing, with any cut since its last command taken in."""
    key = turn.payload["outing"]
    note = next((dict(one) for one in turn.player_state.get("outing", ()) if one["key"] == key), {"key": key})
    if "end" in note:
        cell, side, laid_at = note["end"]
        table.require([hexes.parcel_of(cell)])
        if side != turn.side or table.board.owner(cell) == side:
            let_go(note)
        elif _laid_at(table, side, cell) != laid_at:
            note["cut_until"] = max(note["until"], note.get("cut_until", 0))
            let_go(note)
    return note


def follow(table: HexTable, turn: Turn, note: Json, cell: Cell, captured: bool) -> None:
    """Notes the trail that the outing is laying, now that it has come to this cell."""
    note.pop("home", None)
    if (laid_at := _laid_at(table, turn.side, cell)) is not None:
        note["end"] = [cell, turn.side, laid_at]
    elif captured:
        let_go(note)
    if "end" in note:
        note["until"] = turn.payload.get("until", turn.at)


def let_go(note: Json) -> None:
    """The outing is laying no trail now."""
    note.pop("end", None)
    note.pop("until", None)


def keep(turn: Turn, note: Json) -> None:
    notes = [one for one in turn.player_state.pop("outing", ()) if one["key"] != note["key"]]
    if len(note) > 1:
        notes.append(note)
    if notes:
        turn.player_state["outing"] = notes[-MAX_NOTES:]


def _laid_at(table: HexTable, side: str, cell: Cell) -> float | None:
    return table.board.plot(hexes.parcel_of(cell)).trails.get(side, {}).get(cell)
