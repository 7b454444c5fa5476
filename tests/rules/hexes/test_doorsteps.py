import h3.api.basic_int as h3
import pytest

from territory.rules import hexes
from territory.rules.hexes import Board, Guard, Mover, Rules, doorsteps
from territory.rules.sphere import distance_m

PLACES = [(35.0116, 135.7681), (-16.8, 180.0), (90.0, 0.0), h3.cell_to_latlng(h3.get_pentagons(11)[3])]


def cells(masks):
    return {cell for pair in masks.items() for cell in hexes.cells_in(*pair)}


@pytest.mark.parametrize("res", [9, 10, 11, 12])
@pytest.mark.parametrize("place", PLACES)
def test_a_circle_is_the_cells_with_their_centres_in_it(place, res):
    around = h3.grid_disk(h3.latlng_to_cell(*place, res), 40)
    inside = {cell for cell in around if distance_m(place, h3.cell_to_latlng(cell)) <= 300}
    circle = doorsteps.circle(place, 300, res)
    assert cells(circle) == inside
    assert cells(doorsteps.with_rim(circle)) == {other for cell in inside for other in h3.grid_disk(cell, 1)}


@pytest.mark.parametrize("res", [11, 12])
def test_near_circles_are_those_chained_to_the_line(res):
    def north(metres):
        return 35 + metres / 111_195, 135.0

    line = hexes.masks_of(hexes.line((35, 134.99), (35, 135.01), res))
    chain = [north(metres) for metres in (280, 850, 1400, 1950)]
    assert doorsteps.near([north(2800), *reversed(chain), north(-450)], 300, line) == chain


def test_cells_that_only_a_shield_keeps_are_counted():
    middle, board = h3.latlng_to_cell(*PLACES[0], 11), Board()
    for key, radius, side in (("shield", 1, "blue"), ("zone", 0, None)):
        for parcel, mask in hexes.masks_of(h3.grid_disk(middle, radius)).items():
            board.set_guard(parcel, key, Guard(mask, side))
    ring = h3.grid_ring(middle, 3)
    staked, _ = hexes.stake(board.scratch(), Mover("red"), ring, [], Rules(stake="any"))
    hexes.found(board, walker := Mover("red"), ring[0], Rules(home_radius=0))
    [captured] = hexes.walk(board, walker, [*ring[1:], ring[0]], Rules())
    assert (staked.gained, staked.shielded, captured.gained, captured.shielded) == (30, 6, 29, 6)
