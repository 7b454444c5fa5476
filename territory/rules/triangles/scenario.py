"""The referee's side of the triangle game: a scenario goes in, its answer comes out."""

from reprlib import repr as brief
from typing import Any

from .memory import MemoryBoard
from .moves import play
from .outcomes import ACTIONS, CANCELS, Move, Refusal
from .plane import DEGREE, HALF_TURN, Point, is_degenerate
from .predicates import meets


def answer(scenario: dict[str, Any]) -> dict[str, Any]:
    """Play a scenario. A malformed one raises ValueError with a sentence for its author."""
    wanted = scenario.get("answer")
    if wanted not in (None, "events"):
        raise ValueError(f'"answer" must be "events" or left out, not {brief(wanted)}.')
    moves = _read_moves(scenario.get("moves"), _read_players(scenario.get("players")))
    board = _read_land(scenario.get("land", {}))
    events = []
    for move in moves:
        verdict = play(board, move)
        if isinstance(verdict, Refusal):
            events.append({"type": "refused", "player": move.player, "reason": verdict.reason})
            continue
        for cut in verdict.cuts:
            events.append({"type": "cut", "player": cut.draft.player, "by": move.player, "lost": cut.lost})
    if wanted == "events":
        return {"events": events}

    land: dict[str, list[list[list[int]]]] = {}
    for claim in board.claims.values():
        land.setdefault(claim.side, []).append(sorted(map(list, claim.corners)))
    return {
        "land": {side: sorted(land[side]) for side in sorted(land)},
        "drafts": {player: list(map(list, board.drafts[player].points)) for player in sorted(board.drafts)},
        "events": events,
    }


def _read_players(players: object) -> dict[str, str]:
    if not isinstance(players, dict) or not all(isinstance(side, str) for side in players.values()):
        raise ValueError('"players" must be an object that gives each player the name of a side.')
    return players


def _read_moves(moves: object, players: dict[str, str]) -> list[Move[str]]:
    if not isinstance(moves, list):
        raise ValueError('"moves" must be a list.')
    return [_read_move(move, players, f"Move {number}") for number, move in enumerate(moves, 1)]


def _read_move(move: object, players: dict[str, str], where: str) -> Move[str]:
    if not isinstance(move, dict):
        raise ValueError(f'{where} must be an object with "player" and "do".')
    player, action = move.get("player"), move.get("do")
    if not isinstance(player, str) or player not in players:
        raise ValueError(f'{where}: the player {brief(player)} is not in "players".')
    if not isinstance(action, str) or action not in ACTIONS:
        raise ValueError(f'{where}: "do" must be one of {", ".join(ACTIONS)}, not {brief(action)}.')
    at = None if action in CANCELS else _read_point(move.get("at"), f'{where}: "at"')
    return Move(player, players[player], action, at)


def _read_land(land: object) -> MemoryBoard[str]:
    if not isinstance(land, dict) or not all(isinstance(triangles, list) for triangles in land.values()):
        raise ValueError('"land" must be an object that gives each side a list of triangles.')
    board: MemoryBoard[str] = MemoryBoard()
    for side, triangles in land.items():
        name = brief(side)
        for number, triangle in enumerate(triangles, 1):
            where = f"Triangle {number} of {name}"
            if not isinstance(triangle, list) or len(triangle) != 3:
                raise ValueError(f"{where} must be a list of three points.")
            corners = tuple(_read_point(corner, f"{where}: a corner") for corner in triangle)
            if is_degenerate(corners):
                raise ValueError(f"{where} has no inside: its corners are in line or circle the globe.")
            for other in board.claims_near(corners):
                if other.side != side and meets(corners, other.corners):
                    raise ValueError(f"{where} meets land of {brief(other.side)}; rivals' land never meets.")
            board.add_claim(side, corners)
    return board


def _read_point(point: object, where: str) -> Point:
    if not (isinstance(point, list) and len(point) == 2 and type(point[0]) is type(point[1]) is int):
        raise ValueError(f"{where} must be [x, y] in whole millionths of a degree, not {brief(point)}.")
    x, y = point
    if not -HALF_TURN <= x < HALF_TURN or abs(y) > 90 * DEGREE:
        raise ValueError(
            f"{where} needs a longitude in [-180°, 180°) and a latitude within ±90°, not {point}."
        )
    return x, y
