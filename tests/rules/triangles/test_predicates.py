from collections import Counter
from random import Random

import pytest
import shapely

from territory.rules.triangles import boxes, covers, is_degenerate, meets, meets_polygon, point_at
from territory.rules.triangles.index import Index
from territory.rules.triangles.plane import bounds

from .shapes import ORIGINS, geos, placed, random_shape

everywhere = pytest.mark.parametrize("origin", ORIGINS.values(), ids=ORIGINS)


@everywhere
@pytest.mark.parametrize("step", [1, 1_000_000])
def test_meets_and_covers_agree_with_geos(origin, step):
    random, seen = Random(origin[0] + step), Counter()
    for _ in range(2500):
        a, b = (random_shape(random, random.randint(1, 3), step=step) for _ in "ab")
        flat_a, flat_b = geos(a), geos(b)
        assert meets(placed(a, origin), placed(b, origin)) == flat_a.intersects(flat_b), (a, b)
        seen["touches"] += flat_a.touches(flat_b)
        if len(a) == 3:
            assert covers(placed(a, origin), placed(b, origin)) == flat_a.covers(flat_b), (a, b)
            seen["covers"] += flat_a.covers(flat_b)
    assert min(seen.values()) > 20


@everywhere
def test_meets_polygon_agrees_with_geos(origin):
    outline = [(-12, -12), (12, -12), (12, 12), (3, 12), (0, 4), (-3, 12), (-12, 12)]
    hole = [(-9, -9), (9, -9), (9, 0), (0, -2), (-9, 0), (-9, -9)]
    zone, rings = shapely.Polygon(outline, [hole]), [placed(outline, origin), placed(hole, origin)]
    random = Random(origin[0])
    for _ in range(1500):
        shape = random_shape(random, random.randint(1, 3), reach=2)
        shape = placed(shape, (random.randint(-15, 15), random.randint(-15, 15)))
        assert meets_polygon(placed(shape, origin), rings) == zone.intersects(geos(shape)), shape
    assert meets_polygon(placed([(-99, -99), (99, -99), (0, 99)], origin), rings)


def test_a_miss_too_fine_for_floats_is_a_miss():
    n = 150_000_000
    triangle = ((0, -n // 2), (n, n // 2 - 1), (0, n // 2))
    assert not meets(triangle, ((n - 1, n // 2 - 2),))
    assert meets(triangle, ((n - 1, n // 2 - 1),))


def test_edges_take_the_short_way():
    edge = (point_at(0, 179), point_at(0, -179))
    assert meets(edge, (point_at(0, 180),))
    assert not meets(edge, (point_at(0, 0),))
    assert boxes(edge) == [(179_000_000, 0, 180_000_000, 0), (-180_000_000, 0, -179_000_000, 0)]


def test_a_ring_round_the_pole_is_no_triangle():
    assert is_degenerate((point_at(85, 0), point_at(84.9, 120), point_at(85, -120)))


@everywhere
def test_the_index_finds_what_a_scan_finds(origin):
    random, index, filed = Random(origin[0]), Index(), {}

    def draw():
        return random_shape(random, random.randint(1, 3), reach=20, step=4 ** random.randint(2, 9))

    for key in range(300):
        filed[key] = draw()
        index.add(key, placed(filed[key], origin))
        if key % 3 == 2:
            gone = random.choice(list(filed))
            index.remove(gone, placed(filed.pop(gone), origin))
        probe = draw()
        west, south, east, north = bounds(probe)
        scan = [
            other
            for other, (w, s, e, n) in zip(filed, map(bounds, filed.values()), strict=True)
            if w <= east and west <= e and s <= north and south <= n
        ]
        assert sorted(index.near(placed(probe, origin))) == scan
