"""Trails and guards before and after an edit. The land's history holds neither, so undo reads these notes.

A note is a place, what was there before, and what after. None is nothing. A trail cell that is gone
is followed by the players who had laid its trail.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from territory.games.turns import Json
from territory.rules import hexes
from territory.rules.hexes import Board, Cell, Guard

from .base import Heirs, Work

State = dict[tuple[int, str], Any]


def _spell(guard: Guard | None) -> list[Any] | None:
    return [f"{guard.mask:x}", guard.side, guard.until] if guard else None


def _marks(board: Board, parcels: Collection[Cell]) -> dict[str, State]:
    plots = {parcel: board.plots[parcel] for parcel in parcels}
    trails = (pair for plot in plots.values() for pair in plot.trails.items())
    return {
        "trails": {(cell, side): at for side, trail in trails for cell, at in trail.items()},
        "guards": {
            (p, key): _spell(guard) for p, plot in plots.items() for key, guard in plot.guards.items()
        },
    }


def _zones(guards: State) -> int:
    return len({key for (_parcel, key), (_mask, side, _until) in guards.items() if side is None})


@contextmanager
def noting_marks(board: Board, parcels: Collection[Cell], work: Work) -> Iterator[None]:
    board.load(parcels)
    before = _marks(board, parcels)
    layers = {parcel: dict(board.plots[parcel].layers) for parcel in parcels}
    yield
    after = _marks(board, parcels)
    for name, old in before.items():
        new = after[name]
        places = sorted(place for place in old.keys() | new.keys() if old.get(place) != new.get(place))
        if places:
            work.marks[name] = [[*place, old.get(place), new.get(place)] for place in places]
    for note in work.marks.get("trails", ()):
        cell, side, _was, now = note
        work.note(side, hexes.centre(cell), trail=1 if now is None else -1)
        if now is None:
            note += sorted(layers[hexes.parcel_of(cell)].get(side, ()))
    work.zones = _zones(after["guards"]) - _zones(before["guards"])


def marked_parcels(marks: Json) -> set[Cell]:
    trails = {hexes.parcel_of(note[0]) for note in marks.get("trails", ())}
    return trails | {note[0] for note in marks.get("guards", ())}


def reverse_marks(board: Board, marks: Json, heirs: Heirs) -> int:
    """Returns how many trail cells and zones it left alone."""
    cells, zones = 0, set()
    for cell, former, was, now, *layers in marks.get("trails", ()):
        side = heirs.get(former)
        laid = board.plot(hexes.parcel_of(cell)).trails.get(side or "", {}).get(cell)
        if side is None or laid != now or board.owner(cell) == side:
            cells += 1
        elif was is None:
            board.clear_trail(side, [cell])
        else:
            board.lay(side, cell, was, layers)
    for parcel, key, was, now in marks.get("guards", ()):
        side = (was or now)[1]
        if _spell(board.plot(parcel).guards.get(key)) != now:
            zones |= set() if side else {key}
        elif side is None or heirs.get(side) == side:
            mask = int(was[0], 16) if was else 0
            if side:  # a shield returns only with the land under it
                mask &= board.plot(parcel).land.get(side, 0)
            board.set_guard(parcel, key, Guard(mask, side, was[2]) if mask else None)
    return cells + len(zones)
