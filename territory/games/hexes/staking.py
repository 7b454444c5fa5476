"""The `stake` command, which ends an outing."""

from dataclasses import replace

from territory.games.turns import Json, Turn
from territory.rules import hexes
from territory.rules.hexes import Cell, Mover

from . import outings
from .doorsteps import Logged
from .game import HEXES, rules_of
from .reporting import report
from .table import HexTable


@HEXES.plays("stake")
def stake(table: HexTable, turn: Turn) -> None:
    note = outings.recall(table, turn)
    cut_until = note.get("cut_until")
    walked, bridge = (_since(turn.payload, name, cut_until) for name in ("walked", "bridge"))
    rules = rules_of(turn.settings)
    if turn.payload.get("neutral") and rules.stake == "any":
        rules = replace(rules, stake="neutral")

    table.require(set(map(hexes.parcel_of, walked)))
    mover = Mover(turn.side, doorsteps=Logged(table, turn))
    event, tally = hexes.stake(table.board, mover, walked, bridge, rules, turn.at)
    if event and (walked or bridge):  # A cut may have left nothing of the outing.
        report(table, turn, [event])
        turn.ground = event.picked
    turn.outcome = {"cut": cut_until is not None, "cut_until": cut_until, **tally}
    outings.let_go(note)
    note.pop("home", None)
    outings.keep(turn, note)


def _since(payload: Json, name: str, time: float | None) -> list[Cell]:
    cells: list[Cell] = payload[name]
    if time is None:
        return cells
    return [cell for cell, at in zip(cells, payload[f"{name}_at"], strict=True) if at > time]
