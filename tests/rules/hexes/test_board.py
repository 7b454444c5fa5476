from copy import deepcopy

import h3.api.basic_int as h3
import pytest

from territory.rules import hexes
from territory.rules.hexes import Board, Changes, Guard, Mover, ParcelTransfer, Rules

from .store import Store

PARCEL = h3.latlng_to_cell(48, 20, 7)
CENTRE = h3.cell_to_center_child(PARCEL, 11)


def test_giving_reports_each_former_owner_and_nothing_unchanged():
    board = Board()
    board.give(PARCEL, 0b0011, "red")
    board.give(PARCEL, 0b0100, "blue")
    board.take_changes()
    assert board.give(PARCEL, 0b1110, "blue") == {"red": 1, None: 1}
    assert board.give(PARCEL, 0b110001, None) == {"red": 1}
    assert board.take_changes().transfers == [
        ParcelTransfer(PARCEL, "red", "blue", 0b0010),
        ParcelTransfer(PARCEL, None, "blue", 0b1000),
        ParcelTransfer(PARCEL, "red", None, 0b0001),
    ]
    assert board.plot(PARCEL).land == {"blue": 0b1110}
    assert board.take_changes() == Changes()


def test_a_pentagon_parcel_has_no_cells_at_its_unused_bits():
    assert Board().give(h3.get_pentagons(7)[0], 2**2401 - 1, "red") == {None: 2001}


@pytest.mark.parametrize(("side", "now", "gained"), [("blue", 99, 18), ("blue", 100, 19), ("red", 99, 19)])
def test_a_shield_keeps_out_rivals_until_it_ends(side, now, gained):
    board = Board()
    board.set_guard(PARCEL, "shield", Guard(1, "red", until=100))
    [event] = hexes.found(board, Mover(side), CENTRE, Rules(), now)
    assert event.gained == gained


def test_a_branch_is_fetched_across_parcels_with_its_times():
    cells = hexes.line((48, 20), (48, 20.1), 11)
    store = Store()
    board = store.board()
    for time, cell in enumerate(cells):
        board.lay("red", cell, time)
    board.clear_trail("red", cells[-10:-7])
    store.commit(board)
    assert store.board().branch("red", cells[0]) == {cell: time for time, cell in enumerate(cells[:-10])}
    assert store.board().branch("blue", cells[0]) == {}


def test_a_trial_closing_counts_the_gain_and_changes_nothing():
    board, ring = Board(), h3.grid_ring(CENTRE, 3)
    board.give(PARCEL, 1 << hexes.bit_of(ring[0]), "red")
    hexes.walk(board, Mover("red"), ring[:12], Rules())
    board.take_changes()
    before = deepcopy({parcel: plot for parcel, plot in board.plots.items() if plot.land})
    assert hexes.gain_if_closed(board, "red", [*ring[11:], ring[0]], Rules(), 0.0) == 36
    assert {parcel: plot for parcel, plot in board.plots.items() if plot.land} == before
    assert board.take_changes() == Changes()
