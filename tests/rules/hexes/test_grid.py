import math
import random
from itertools import pairwise

import h3.api.basic_int as h3
import pytest

from territory.rules.hexes import grid, parcels

from .plain import around, connected, left_of

PENTAGON = h3.get_pentagons(11)[5]


@pytest.mark.parametrize("res", range(16))
def test_neighbours_run_anticlockwise(res):
    dice = random.Random(res)
    cells = [cell for pentagon in h3.get_pentagons(res) for cell in h3.grid_disk(pentagon, 2)]
    cells += [h3.latlng_to_cell(dice.uniform(-90, 90), dice.uniform(-180, 180), res) for _ in range(100)]
    for cell in cells:
        ring = grid.neighbours(cell)
        assert sorted(ring) == sorted(around(cell))
        assert {other for other in h3.grid_disk(cell, 2) if grid.touch(cell, other)} == around(cell)
        assert [left_of(cell, other) for other in ring] == [*ring[1:], ring[0]]


@pytest.mark.parametrize("res", [0, 3, 4, 11, 15])
@pytest.mark.parametrize("pentagon", [False, True])
def test_a_full_mask_is_every_cell_of_the_parcel(res, pentagon):
    cell = h3.get_pentagons(res)[0] if pentagon else h3.latlng_to_cell(48, 20, res)
    parcel, cells = (
        grid.parcel_of(cell),
        sorted(h3.cell_to_children(h3.cell_to_parent(cell, max(res - 4, 0)), res)),
    )
    assert grid.cells_in(parcel, grid.full_mask(parcel)) == cells
    assert grid.masks_of(cells) == {parcel: grid.full_mask(parcel)}


def test_a_bit_is_the_last_four_digits_in_base_seven():
    cell = grid.parse("8b11aa7aa329fff")
    assert grid.spell(grid.parcel_of(cell)) == "8711aa7aaffffff"
    assert grid.bit_of(cell) == int("1451", 7)
    assert grid.cell_area(grid.parcel_of(cell)) == pytest.approx(h3.cell_area(cell, "m^2"), rel=1e-3)


@pytest.mark.parametrize("res", [4, 5, 10, 11])
def test_seams_join_the_cells_that_touch(res):
    dice = random.Random(res)
    near_pentagons = [p for pentagon in h3.get_pentagons(res - 4)[:3] for p in h3.grid_disk(pentagon, 2)]
    for parcel in near_pentagons:
        seams = parcels.seams(parcel)
        assert seams.keys() == around(parcel)
        for other, seam in seams.items():
            some = seam.near & dice.getrandbits(2401)
            beyond = {n for cell in grid.cells_in(parcel, some) for n in around(cell)}
            assert seam.across(some) == grid.masks_of(beyond)[other]


@pytest.mark.parametrize("density", [0.45, 0.6, 0.95])
@pytest.mark.parametrize("cell", [PENTAGON, h3.latlng_to_cell(48, 20, 11), h3.latlng_to_cell(48, 20, 10)])
def test_a_flood_wets_what_is_connected(cell, density):
    dice, parcel = random.Random(1), grid.parcel_of(cell)
    room = [c for c in grid.cells_in(parcel, grid.full_mask(parcel)) if dice.random() < density]
    for seed in dice.sample(room, 5):
        wet = parcels.flood(parcel, 1 << grid.bit_of(seed), grid.masks_of(room)[parcel])
        assert set(grid.cells_in(parcel, wet)) == connected(seed, set(room))


@pytest.mark.parametrize(
    "middle", [(48, 20), h3.cell_to_latlng(PENTAGON), (89.999, 0), (-89.999, 50), (-16.8, 180)]
)
def test_a_line_is_unbroken_and_holds_every_point_on_it(middle):
    dice = random.Random(2)
    cells = h3.grid_disk(grid.cell_at(*middle, 11), 10)
    for _ in range(10):
        start, end = map(grid.centre, dice.sample(cells, 2))
        line = grid.line(start, end, 11)
        assert (line[0], line[-1]) == (grid.cell_at(*start, 11), grid.cell_at(*end, 11))
        assert len(set(line)) == len(line)
        assert all(b in around(a) for a, b in pairwise(line))
        for i in range(64):
            x, y, z = (
                p * (64 - i) + q * i for p, q in zip(grid._vector(*start), grid._vector(*end), strict=True)
            )
            point = math.degrees(math.atan2(z, math.hypot(x, y))), math.degrees(math.atan2(y, x))
            assert grid.cell_at(*point, 11) in line


def test_a_line_within_one_cell_is_that_cell():
    assert grid.line((48, 20), (48, 20), 11) == [grid.cell_at(48, 20, 11)]


def test_no_line_joins_opposite_points():
    with pytest.raises(ValueError, match="opposite"):
        grid.line((0, 0), (0, 180), 11)
