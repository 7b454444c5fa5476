"""The lines that an outing stakes."""

from random import Random

import pytest

from territory.rules.outings import Door, Point, fence_of
from territory.rules.outings.doorsteps import edge
from territory.rules.outings.fence import open_gap
from territory.rules.outings.route import JUMP, before_rest, length_m
from territory.rules.sphere import distance_m
from territory.rules.walking import Fences
from territory.rules.walking.fixes import QUIET, RIDING
from tests.support.playing import PARK, moved


def route(*stops):
    return [Point(moved(PARK, east, north), time, *link) for time, (east, north, *link) in enumerate(stops)]


def bridges(points, doors=()):
    fence = fence_of(points, length_m(points), doors, Fences())
    return [round(distance_m(line.start, line.end)) for line in fence if not line.walked]


@pytest.mark.parametrize(
    ("side", "gap", "bridged"),
    [(500, 299, True), (500, 302, False), (2000, 700, True), (2000, 740, False), (5000, 1005, False)],
)
def test_the_way_back_to_the_start_is_bridged_if_it_is_short(side, gap, bridged):
    points = route((0, 0), (side, 0), (side, side), (0, side), (0, gap))
    assert bridges(points) == ([gap] if bridged else [])
    assert (open_gap(points, length_m(points), []) is None) == bridged


@pytest.mark.parametrize(
    ("link", "gap", "bridged"),
    [(JUMP, 290, True), (JUMP, 400, False), (QUIET, 990, True), (QUIET, 1010, False), (RIDING, 50, False)],
)
def test_a_gap_is_bridged_by_its_kind(link, gap, bridged):
    assert bridges(route((0, 0), (0, 500), (0, 500 + gap, link), (0, 2000))) == ([gap] if bridged else [])


DOOR = Door(1, *PARK)


def test_an_outing_from_one_doorstep_is_bridged_from_where_it_entered_to_where_it_left():
    points = route((250, 0), (900, 0), (900, 900), (-900, 900), (-900, 0), (-250, 0))
    assert bridges(points, [DOOR]) == [600]


def test_a_ride_into_the_doorstep_closes_nothing():
    assert bridges(route((0, 0), (900, 0), (900, 900), (0, 100, RIDING), (0, 0)), [DOOR]) == []


def test_the_way_inside_a_doorstep_leaves_no_mark():
    random, fences = Random(5), []
    for _ in range(20):
        inside = [[(random.uniform(-200, 200), random.uniform(-200, 200)) for _ in range(5)] for _ in "ab"]
        points = route(*inside[0], (290, 0), (900, 0), (0, 900), (0, 290), *inside[1])
        fences.append(fence_of(points, 3000, [DOOR], Fences()))
    assert len(fences[0]) == 4
    assert all(fence == fences[0] for fence in fences)


def test_an_outing_wholly_in_a_doorstep_has_no_fence():
    assert fence_of(route((0, 0), (200, 0), (0, 200), (0, 0)), 700, [DOOR], Fences()) == []


@pytest.mark.parametrize("centre", [PARK, (-16.8, 179.9995), (78.2, 15.6)])
def test_the_edge_of_a_doorstep_is_found_anywhere(centre):
    found = edge([Door(1, *centre)], moved(centre, 700, 300), moved(centre, -100, 50))
    assert distance_m(centre, found) == pytest.approx(300, abs=0.5)


def test_jitter_adds_no_distance_and_a_rest_no_time():
    random = Random(2)
    walk = [(east, 0) for east in range(0, 1001, 4)]
    points = route(*walk, *[(random.gauss(1000, 1.5), random.gauss(0, 1.5)) for _ in range(900)])
    assert length_m(points) == pytest.approx(1000, abs=15)
    assert abs(len(before_rest(points, since=230)) - len(walk)) <= 3
