"""What follows from cuts and captures: news, flashes on the map, and the end of the attacker's shields."""

from collections.abc import Iterator, Sequence
from math import ceil

from clans.sides import is_shared
from territory.games.turns import Turn
from territory.rules import hexes
from territory.rules.cover import roughly
from territory.rules.hexes import Capture, Cut, ParcelTransfer
from territory.rules.sphere import LatLng, distance_m

from .table import HexTable


def report(table: HexTable, turn: Turn, events: Sequence[hexes.Event]) -> None:
    """Is called once for a command, with all its cuts and all its captures that gained anything."""
    moved = iter(table.moved() if events else ())
    for event in events:
        if isinstance(event, Cut):
            _report_cut(turn, event)
        elif event.at:  # a stake has no place if all of its fence came before a cut
            _report_capture(turn, event, _next_gain(moved, event.gained))
    if any(isinstance(event, Cut) or event.taken for event in events):
        _lift_shields(table, turn)


def _report_cut(turn: Turn, cut: Cut) -> None:
    """Its length would tell how far the hidden end of the trail reached, so only a lone victim hears it."""
    place = roughly(hexes.centre(cut.at))
    length = {} if is_shared(cut.side) else {"cells": cut.cells}
    turn.tell(cut.side, "trail_cut", place, rival=cut.by, **length)
    turn.tell(cut.by, "cut_rival", place, rival=cut.side)
    turn.flash_cut(_area_at(turn, place), cut.side, place)


def _report_capture(turn: Turn, capture: Capture, gain: Sequence[ParcelTransfer]) -> None:
    """Every place here follows from the land that moved, never from where the loop was closed."""
    side, cell_m2 = capture.side, hexes.cell_area(hexes.parcel_of(capture.at))
    founding = capture.kind == "found"
    place = hexes.centre(capture.at) if founding else _middle(gain)
    if gain and not founding:
        cell_m2 = sum(one.mask.bit_count() * hexes.cell_area(one.parcel) for one in gain) / capture.gained
    if gain or founding:
        figures = {"cells": capture.gained, "area_m2": round(capture.gained * cell_m2)}
        turn.tell(side, "founded" if founding else "captured", place, how=capture.kind, **figures)
    for rival, cells in capture.taken.items():
        lost = _middle([one for one in gain if one.before == rival])
        turn.tell(rival, "land_lost", lost, rival=side, cells=cells, area_m2=round(cells * cell_m2))
    if capture.left_open:
        turn.tell(side, "left_open", place, limit=turn.settings.max_pocket)
    if capture.shielded:
        turn.tell(side, "shielded", place, area_m2=round(capture.shielded * cell_m2))
    if place:
        turn.flash(_area_at(turn, place), "capture", side, place, capture.gained)


def _next_gain(moved: Iterator[ParcelTransfer], cells: int) -> list[ParcelTransfer]:
    gain = []
    while cells > 0:
        gain.append(next(moved))
        cells -= gain[-1].mask.bit_count()
    return gain


def _middle(land: Sequence[ParcelTransfer]) -> LatLng | None:
    """One of these cells, amid those of the parcel that has most."""
    masks = hexes.grid.union((one.parcel, one.mask) for one in land)
    if not masks:
        return None
    parcel = max(masks, key=lambda parcel: (masks[parcel].bit_count(), parcel))
    cells = hexes.cells_in(parcel, masks[parcel])
    some = [hexes.centre(cell) for cell in cells[:: ceil(len(cells) / 16)]]
    return min(some, key=lambda place: sum(distance_m(place, other) for other in some))


def _area_at(turn: Turn, place: LatLng) -> str:
    return hexes.spell(hexes.parcel_of(hexes.cell_at(*place, turn.settings.resolution)))


def _lift_shields(table: HexTable, turn: Turn) -> None:
    lifted = None
    for parcel in table.marks_of(turn.side, "guard"):
        for key, guard in list(table.board.plots[parcel].guards.items()):
            if guard.side == turn.side:
                table.board.set_guard(parcel, key, None)
                if guard.until and guard.until > turn.at:
                    lifted = hexes.cells_in(parcel, guard.mask)[0]
    if lifted:
        turn.tell(turn.side, "shield_lifted", hexes.centre(lifted))
