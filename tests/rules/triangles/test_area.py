from math import cos, radians, sin

import pytest

from territory.rules.sphere import EARTH_RADIUS_M
from territory.rules.triangles import point_at
from territory.rules.triangles.area import gained_m2, union_m2


@pytest.mark.parametrize("west", [10, 178, 176, 180])
@pytest.mark.parametrize("south", [-2, 60])
def test_four_overlapping_halves_make_a_quadrangle(west, south):
    a, b, c, d = (point_at(south + y, west + x) for x, y in [(0, 0), (4, 0), (4, 5), (0, 5)])
    exact = EARTH_RADIUS_M**2 * radians(4) * (sin(radians(south + 5)) - sin(radians(south)))
    assert union_m2([(a, b, c), (b, c, d), (c, d, a), (d, a, b)]) == pytest.approx(exact, rel=1e-12)


def test_a_slanted_edge_is_straight_in_degrees():
    triangle = (point_at(0, 0), point_at(0, 60), point_at(60, 60))
    assert gained_m2(triangle, []) == pytest.approx(EARTH_RADIUS_M**2 * (1 - cos(radians(60))), rel=1e-12)


def test_land_inside_is_not_gained_again():
    big, small = ((0, 0), (9000, 0), (0, 9000)), ((1000, 1000), (4000, 1000), (1000, 4000))
    assert gained_m2(big, [small]) == pytest.approx(union_m2([big]) * 8 / 9)
    assert gained_m2(small, [big]) == 0


def test_no_land():
    assert union_m2([]) == 0
