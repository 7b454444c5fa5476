"""The referee's hex scenarios: read one, play it on a board in memory, and write the answer."""

from collections import defaultdict
from dataclasses import fields
from typing import Any

from . import grid
from .board import Board, Guard
from .grid import Cell, Masks, Side
from .moves import found, walk
from .rules import INNER_RULES, STAKE_RULES, Cut, Doorsteps, Event, Mover, Rules
from .stake import stake

MAX_HOME_RADIUS = 500


def answer(scenario: dict[str, Any]) -> dict[str, Any]:
    """Raises ValueError, with a sentence that names the fault, for a malformed scenario."""
    rules = _read_rules(scenario.get("rules", {}))
    players = _object(scenario.get("players"), "players")
    if not all(isinstance(side, str) for side in players.values()):
        raise ValueError("Each player's side must be a string.")
    if scenario.get("answer", "events") != "events":
        raise ValueError('"answer" must be "events" or left out.')
    moves = scenario.get("moves")
    if not isinstance(moves, list):
        raise ValueError('"moves" must be a list.')
    reader = _CellReader()
    board = _read_board(scenario, reader)
    doorsteps = {
        side: grid.masks_of(reader.read(texts, "doorsteps"))
        for side, texts in _object(scenario.get("doorsteps", {}), "doorsteps").items()
    }
    walkers = {
        player: Mover(side, doorsteps=_always(doorsteps.get(side, {}))) for player, side in players.items()
    }
    events = [_write(event) for move in moves for event in _play(move, board, walkers, rules, reader)]
    return {"events": events} if "answer" in scenario else {**_write_board(board), "events": events}


def _always(cells: Masks) -> Doorsteps:
    return lambda line: cells


class _CellReader:
    """Parses cells, and holds a scenario to the resolution of its first."""

    def __init__(self) -> None:
        self._resolutions: set[int] = set()

    def read(self, texts: object, name: str) -> list[Cell]:
        if not isinstance(texts, list):
            raise ValueError(f'"{name}" must give a list of cells.')
        cells = grid.parse_all(texts)
        self._resolutions.update(map(grid.resolution, cells))
        if len(self._resolutions) > 1:
            raise ValueError(f"The cells mix resolutions {sorted(self._resolutions)}; a world has only one.")
        return cells


def _object(value: object, name: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f'"{name}" must be an object.')
    return value


def _read_rules(value: object) -> Rules:
    given, names = _object(value, "rules"), [field.name for field in fields(Rules)]
    for name, setting in given.items():
        if name not in names:
            raise ValueError(f"There is no rule {name!r:.40}; the rules are {', '.join(names)}.")
        if name not in ("inner", "stake") and (type(setting) is not int or setting < 0):
            raise ValueError(f'"{name}" must be a whole number, 0 or more.')
    rules = Rules(**given)
    if rules.inner not in INNER_RULES:
        raise ValueError(f'"inner" must be one of {", ".join(INNER_RULES)}.')
    if rules.stake not in STAKE_RULES:
        raise ValueError(f'"stake" must be one of {", ".join(STAKE_RULES)}.')
    if rules.home_radius > MAX_HOME_RADIUS:
        raise ValueError(f'"home_radius" may be {MAX_HOME_RADIUS} at most.')
    return rules


def _read_board(scenario: dict[str, Any], reader: _CellReader) -> Board:
    board = Board()
    for side, texts in _object(scenario.get("land", {}), "land").items():
        for parcel, mask in grid.masks_of(reader.read(texts, "land")).items():
            for owner in board.give(parcel, mask, side).keys() - {None}:
                raise ValueError(f"The land of {owner!r:.40} and {side!r:.40} overlaps.")
    for side, texts in _object(scenario.get("trails", {}), "trails").items():
        for cell in reader.read(texts, "trails"):
            if board.owner(cell) == side:
                raise ValueError(f"The trail of {side!r:.40} lies on its own land at {grid.spell(cell)}.")
            board.lay(side, cell, 0.0)
    for parcel, mask in grid.masks_of(reader.read(scenario.get("protected", []), "protected")).items():
        board.set_guard(parcel, "zone", Guard(mask))
    return board


def _play(
    move: object, board: Board, walkers: dict[str, Mover], rules: Rules, reader: _CellReader
) -> list[Event]:
    if not isinstance(move, dict):
        raise ValueError("Each move must be an object.")
    player, action = move.get("player"), move.get("do")
    if not isinstance(player, str) or player not in walkers:
        raise ValueError(f'The player {player!r:.40} is not in "players".')
    mover = walkers[player]
    if action == "walk":
        if not isinstance(cuts := move.get("cuts", True), bool):
            raise ValueError('"cuts" must be true or false.')
        return walk(board, mover, reader.read(move.get("cells"), "cells"), rules, cuts=cuts)
    if action == "stake":
        walked, bridge = (
            reader.read(move.get("cells"), "cells"),
            reader.read(move.get("bridge", []), "bridge"),
        )
        event, _ = stake(board, mover, walked, bridge, rules)
        return [event] if event else []
    if action not in ("found", "aim"):
        raise ValueError(f"There is no move {action!r:.40}; the moves are walk, stake, found and aim.")
    if "cell" not in move:
        raise ValueError(f'The move "{action}" needs a "cell".')
    [cell] = reader.read([move["cell"]], "cell")
    if action == "found":
        return found(board, mover, cell, rules)
    mover.aim = cell
    return []


def _write(event: Event) -> dict[str, Any]:
    if isinstance(event, Cut):
        return {"type": "cut", "side": event.side, "by": event.by, "cells": event.cells}
    return {
        "type": "capture",
        "side": event.side,
        "kind": event.kind,
        "gained": event.gained,
        "taken": event.taken,
    }


def _write_board(board: Board) -> dict[str, Any]:
    land: defaultdict[Side, list[str]] = defaultdict(list)
    trails: defaultdict[Side, list[str]] = defaultdict(list)
    for parcel, plot in sorted(board.plots.items()):
        for side, mask in plot.land.items():
            land[side] += map(grid.spell, grid.cells_in(parcel, mask))
        for side, trail in plot.trails.items():
            trails[side] += map(grid.spell, sorted(trail))
    return {"land": dict(sorted(land.items())), "trails": dict(sorted(trails.items()))}
