"""Small maps before and after. R and B are red and blue land, r is red trail, # is protected, . is neutral.

Red walks through the digits in order, from the land before 1 (>) to the land after the last (<).
"""

from textwrap import dedent

import h3.api.basic_int as h3

from territory.rules import hexes
from territory.rules.hexes import Board, Guard, Mover, Rules

ORIGIN = h3.latlng_to_cell(48, 20, 11)
SIDES = {"R": "red", ">": "red", "<": "red", "B": "blue"}


def read(picture):
    i, j = h3.cell_to_local_ij(ORIGIN, ORIGIN)
    return {
        h3.local_ij_to_cell(ORIGIN, i + (x + y) // 2, j + y): mark
        for y, row in enumerate(dedent(picture).strip("\n").splitlines())
        for x, mark in enumerate(row)
        if mark != " "
    }


def play(before, after, **rules):
    board, marks = Board(), read(before)
    for cell, mark in marks.items():
        parcel, mask = hexes.parcel_of(cell), 1 << hexes.bit_of(cell)
        board.give(parcel, mask, SIDES.get(mark))
        if mark == "r":
            board.lay("red", cell, 0.0)
        if mark == "#":
            board.set_guard(parcel, hexes.spell(cell), Guard(mask))
    places = {mark: cell for cell, mark in marks.items()}
    route = [places[mark] for mark in ">123456789<" if mark in places]
    [event] = hexes.walk(board, Mover("red", aim=places.get("*")), route, Rules(**rules))

    def mark_of(cell):
        return "r" if board.has_trail("red", cell) else (board.owner(cell) or ".")[0].upper()

    assert {cell: mark_of(cell) for cell in marks} == read(after)
    return event


def test_a_loop_takes_its_pocket_from_anyone_but_protected_cells():
    before = """
    . 2 3 4 5 .
     1 B # . 6 B
    . > R R < .
    """
    after = """
    . R R R R .
     R R . R R B
    . R R R R .
    """
    event = play(before, after)
    assert (event.kind, event.gained, event.taken) == ("outer", 8, {"blue": 1})


def test_a_pocket_over_the_limit_is_left_open():
    before = """
    . 2 3 4 .
     1 . . 5 .
    . > R < .
    """
    after = """
    . R R R .
     R . . R .
    . R R R .
    """
    event = play(before, after, max_pocket=1)
    assert (event.kind, event.left_open) == ("trail", 1)


def test_a_branch_is_route_only_if_it_touches_the_holding():
    before = """
    r r > 1 . . R r r
     . . < . . . . . .
    """
    after = """
    R R R R . . R r r
     . . R . . . . . .
    """
    play(before, after)


CAVITY = """
    . R R > R R R R .
     R . 1 . * . . R .
    . R R < R R R R .
    """


def test_the_smallest_part_of_a_cavity_is_taken():
    after = """
    . R R R R R R R .
     R R R . . . . R .
    . R R R R R R R .
    """
    assert play(CAVITY, after).kind == "inner"


def test_a_player_may_choose_the_larger_part():
    after = """
    . R R R R R R R .
     R . R R R R R R .
    . R R R R R R R .
    """
    assert play(CAVITY, after, inner="choice").kind == "inner"
