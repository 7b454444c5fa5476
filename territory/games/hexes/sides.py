"""Commands about a side as a whole: joining and leaving a clan, giving everything up, and old age."""

from dataclasses import replace
from typing import Any

from clans.sides import CLAN, role_of
from territory.games.turns import Turn
from territory.models import Trail
from territory.rules import hexes
from territory.rules.hexes import Cell, Side

from .game import HEXES
from .leaving import take_back
from .signs import Sign, unpack
from .table import HexTable


@HEXES.plays("join")
def join(table: HexTable, turn: Turn) -> None:
    _hand_over(table, turn.payload["from"], turn.side)


@HEXES.plays("leave")
def leave(table: HexTable, turn: Turn) -> None:
    turn.player_state.pop("trail_end", None)
    if "clan" in turn.payload:
        take_back(table, turn)
    if turn.payload.get("for_good"):
        _clear_laid(table, turn)


def _clear_laid(table: HexTable, turn: Turn) -> None:
    """The trail that a deleted player laid for any clan. No doorstep would keep it from becoming land now."""

    def laid() -> list[list[Any]]:
        rows = Trail.objects.filter(world_id=turn.world_id, layers__contains=[turn.player_id])
        return [
            [side, sorted(cell for cell, sign in unpack(parcel, signs).items() if sign.by == turn.side)]
            for side, parcel, signs in rows.order_by("pk").values_list("side_id", "parcel", "signs")
        ]

    table.require_all()
    for side, cells in turn.recall("laid", laid):
        table.board.clear_trail(side, cells)


@HEXES.plays("release")
def release(table: HexTable, turn: Turn) -> None:
    _hand_over(table, turn.side, None)


@HEXES.plays("cede")
def cede(table: HexTable, turn: Turn) -> None:
    parcel = turn.payload["parcel"]
    if mask := table.board.plot(parcel).land.get(turn.side, 0) & int(turn.payload["mask"], 16):
        table.board.give(parcel, mask, None)


def _hand_over(table: HexTable, side: Side, heir: Side | None) -> None:
    board = table.board
    for parcel in table.everywhere(side):
        plot = board.plots[parcel]
        if side in plot.land:
            board.give(parcel, plot.land[side], heir)
        if trail := dict(plot.trails.get(side, {})):
            layers = plot.layers.get(side, ())
            board.clear_trail(side, trail)
            for cell, laid_at in trail.items():
                if heir and board.owner(cell) != heir:
                    board.lay(heir, cell, laid_at, layers)
                    table.sign(heir, [cell], table.signs[parcel, side].get(cell, Sign(side)))
        for key, guard in list(plot.guards.items()):
            if guard.side == side:
                board.set_guard(parcel, key, replace(guard, side=heir) if heir else None)


@HEXES.plays("expire")
def expire(table: HexTable, turn: Turn) -> None:
    """Removes the lapsed shields in a parcel, and the branches through it that have not grown in time."""
    board, hours = table.board, turn.settings.trail_hours
    parcel = turn.payload["parcel"]
    plot = board.plot(parcel)
    for key, guard in list(plot.guards.items()):
        if guard.until is not None and guard.until <= turn.at:
            board.set_guard(parcel, key, None)
    if hours is None:
        return
    for side in sorted(plot.trails):
        seen: set[Cell] = set()
        for cell in sorted(plot.trails[side]):
            if cell not in seen:
                branch = board.branch(side, cell)
                seen.update(branch)
                if max(branch.values()) + hours * 3600 <= turn.at:
                    board.clear_trail(side, branch)
                    # The cell may lie in a doorstep of a clanmate's.
                    place = None if role_of(side) == CLAN else hexes.centre(cell)
                    turn.tell(side, "trail_expired", place, hours=hours)
