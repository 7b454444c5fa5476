"""Giving a member who leaves the cells that they brought."""

from dataclasses import replace

from territory.games.leaving import brought, tell_of_leaving
from territory.games.turns import Turn
from territory.rules import hexes

from .game import HEXES
from .table import HexTable


def take_back(table: HexTable, turn: Turn) -> None:
    table.require_all()
    land = turn.recall("brought", lambda: [[slot, f"{mask:x}"] for slot, mask in brought(HEXES.lots, turn)])
    board, clan = table.board, turn.payload["clan"]
    masks = {hexes.parse(slot): int(mask, 16) for slot, mask in land}
    board.load(masks)
    area_m2, place = 0.0, None
    for parcel, own in masks.items():
        plot = board.plots[parcel]
        if not (mask := own & plot.land.get(clan, 0)):
            continue
        board.give(parcel, mask, turn.side)
        area_m2 += mask.bit_count() * hexes.cell_area(parcel)
        place = place or hexes.centre(hexes.cells_in(parcel, mask & -mask)[0])
        for key, guard in list(plot.guards.items()):
            if guard.side == clan and guard.mask & mask:
                board.set_guard(parcel, key, replace(guard, mask=guard.mask & mask, side=turn.side))
    tell_of_leaving(turn, area_m2, place)
