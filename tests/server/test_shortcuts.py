"""Quick ways on the path of every fix, each beside its slow and obvious twin."""

from itertools import pairwise
from random import Random

import shapely

from territory.games.hexes.masks import runs, shown_trail
from territory.rules import hexes
from territory.rules.blocks import wrap_lng
from territory.rules.sphere import distance_m, further_than
from territory.rules.walking.fences import Core, Fences


def test_further_than_agrees_with_the_distance():
    random = Random(1)
    for _ in range(5000):
        a = random.choice([0, random.uniform(-85, 85)]), random.choice([179.999, random.uniform(-180, 180)])
        b = a[0] + random.gauss(0, 0.001), (a[1] + random.gauss(0, 0.001) + 180) % 360 - 180
        metres = distance_m(a, b) * random.choice([0.5, 0.999999, 1, 1.000001, 1.01, 3])
        assert further_than(a, b, metres) == (distance_m(a, b) > metres)


def test_a_trails_runs_are_those_of_its_mask():
    random, parcel = Random(2), hexes.parcel_of(hexes.cell_at(35, 135, 11))
    for count in (1, 2, 30, 2000, 2401):
        bits = random.sample(range(2401), count)
        shown = shown_trail("player:1", [hexes.grid.cell_of(parcel, bit) for bit in bits])
        assert shown["runs"] == runs(sum(1 << bit for bit in bits))


def test_an_areas_core_changes_no_verdict():
    random = Random(3)
    for lat, lng in (0, 0), (62, 10), (-40, 180):
        blobs = [shapely.Point(lng + random.gauss(0, 0.01), lat + random.gauss(0, 0.01)) for _ in range(6)]
        area = shapely.union_all(shapely.buffer(blobs, 0.015)) - blobs[0].buffer(0.002)
        quick, plain = Fences((), area, Core.of(area)), Fences((), area)
        places = [(lat + random.gauss(0, 0.01), wrap_lng(lng + random.gauss(0, 0.01))) for _ in range(400)]
        assert any(map(quick.core.holds, places))
        for a, b in pairwise(places):
            assert (quick.is_outside(a), quick.part(a, b)) == (plain.is_outside(a), plain.part(a, b))
