"""Holdings too large for the plain flood fill, whose answers follow from their geometry."""

from itertools import pairwise

import h3.api.basic_int as h3
import pytest

from territory.rules import hexes
from territory.rules.hexes import Board, Mover, Rules

CENTRE = h3.latlng_to_cell(48, 20, 11)
RADIUS = 700
RING = h3.grid_ring(CENTRE, RADIUS)


def give(board, cells, side):
    for parcel, mask in hexes.masks_of(cells).items():
        board.give(parcel, mask, side)


def disk_size(radius):
    return 3 * radius * (radius + 1) + 1


def inward_loop(index):
    """From the ring and back, seven steps round three cells."""
    loop = h3.grid_ring(RING[index], 2)
    inside = [h3.grid_distance(CENTRE, cell) < RADIUS for cell in loop]
    start = next(i for i in range(12) if inside[i] and not inside[i - 1])
    return (loop * 3)[start + 11 : start + 18]


@pytest.fixture
def board():
    board = Board()
    give(board, RING, "red")
    return board


def close(board, index, aim=None, **rules):
    [event] = hexes.walk(board, Mover("red", aim=aim), inward_loop(index), Rules(**rules))
    return event.kind, event.gained, event.left_open


def test_a_far_breach_turns_a_cavity_into_the_outside_and_back(board):
    assert close(board, 100) == ("inner", 7, 0)
    give(board, [RING[2400]], "blue")
    assert close(board, 120) == ("outer", 7, 0)
    give(board, [RING[2400]], "red")
    assert close(board, 140) == ("inner", 7, 0)


def test_an_island_in_a_cavity_has_an_outside_of_its_own(board):
    give(board, [CENTRE], "red")
    side = h3.grid_ring(hexes.neighbours(CENTRE)[0], 1)
    start = side.index(CENTRE)
    [event] = hexes.walk(board, Mover("red"), side[start:] + side[: start + 1], Rules())
    assert (event.kind, event.gained) == ("outer", 6)


def test_a_far_branch_is_route_until_the_holding_is_split(board):
    def sprout(index):
        cell = next(c for c in hexes.neighbours(RING[index]) if h3.grid_distance(CENTRE, c) > RADIUS)
        board.lay("red", cell, 0.0)
        return cell

    first = sprout(2400)
    assert close(board, 100) == ("inner", 8, 0)
    assert board.owner(first) == "red"
    second = sprout(2500)
    give(board, [RING[1200], RING[3600]], None)
    assert close(board, 120) == ("outer", 7, 0)
    assert board.has_trail("red", second)


@pytest.mark.parametrize(("limit", "outcome"), [(0, "inner"), (-1, "trail")])
def test_max_pocket_is_exact_for_a_chosen_part(board, limit, outcome):
    rest = disk_size(RADIUS - 1) - 7
    result = close(board, 100, aim=CENTRE, inner="choice", max_pocket=rest + limit)
    assert result == {"inner": ("inner", rest + 5, 0), "trail": ("trail", 5, 1)}[outcome]


def test_a_great_loop_takes_every_cell_inside():
    board = Board()
    give(board, RING[:1], "red")
    [event] = hexes.walk(board, Mover("red"), [*RING, RING[0]], Rules())
    assert event.gained == disk_size(RADIUS) - 1


@pytest.mark.parametrize("lat", [2, -2, 40])
def test_a_loop_round_the_globe_takes_the_smaller_half(lat):
    cells = [hexes.cell_at(lat, lng / 10, 3) for lng in range(-1800, 1801)]
    belt = [cell for a, b in pairwise(cells) for cell in hexes.line(*map(hexes.centre, (a, b)), 3)]
    board = Board()
    give(board, belt[:1], "red")
    hexes.walk(board, Mover("red"), belt, Rules())
    pole = 90 if lat > 0 else -90
    assert board.owner(hexes.cell_at(pole, 0, 3)) == "red"
    assert board.owner(hexes.cell_at(-pole, 0, 3)) is None
