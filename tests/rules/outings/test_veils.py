"""The lines that stand in for a long outing's way to and from the door."""

from random import Random

import pytest
import shapely

from territory.rules import hexes
from territory.rules.outings import Door, Point, fence_of
from territory.rules.outings.route import length_m
from territory.rules.outings.veils import VEIL_M, VEIL_SHIFT_M, public_m, veil_of
from territory.rules.sphere import distance_m
from territory.rules.walking import Fences
from territory.rules.walking.fixes import RIDING
from tests.support.playing import PARK, moved, square, track

DOOR = Door(0, *PARK)
FAR_SIDE = [(1500, 300), (1500, 1800), (0, 1800)]


def along(corners):
    return [Point((fix["lat"], fix["lng"]), time) for time, fix in enumerate(track(corners, spacing=50))]


def route(*stops):
    return along([moved(PARK, *stop) for stop in stops])


def fence(points, doors=(DOOR,), veils=True, bounds=None):
    return fence_of(points, length_m(points), doors, Fences((), bounds), veils)


def staked(lines):
    walked, bridge = (
        [cell for line in lines if line.walked == kind for cell in hexes.line(line.start, line.end, 11)]
        for kind in (True, False)
    )
    return hexes.stake(hexes.Board(), hexes.Mover("red"), walked, bridge, hexes.Rules())[1]


def test_the_key_puts_the_veil_anywhere_round_the_doorstep():
    veils = [veil_of(Door(quarter << 50, *PARK)) for quarter in range(4)]
    ways = [(0, 1), (1, 0), (0, -1), (-1, 0)]
    for veil, (east, north) in zip(veils, ways, strict=True):
        assert distance_m(veil[:2], moved(PARK, east * VEIL_SHIFT_M, north * VEIL_SHIFT_M)) < 1


def test_other_doors_and_other_streets_in_the_veil_give_the_same_fence_and_distance():
    ways = [
        route((100, 50), (100, 300), (1000, 300), *FAR_SIDE, (0, 1300), (0, 50), (100, 50)),
        route((-50, 90), (400, 350), (1000, 300), *FAR_SIDE, (0, 1300), (90, 700), (-50, 90)),
    ]
    one, other = ([(line.start, line.end) for line in fence(way) if line.stands_in] for way in ways)
    assert one == other
    assert one[0][0] == one[-1][1] == veil_of(DOOR)[:2]
    distances = {round(public_m(way, length_m(way), [DOOR], veils=True)) for way in ways}
    assert len(distances) == 1
    assert 4000 < distances.pop() < min(map(length_m, ways))


@pytest.mark.parametrize("home", [PARK, (-16.8, 179.9995), (78.2, 15.6)])
@pytest.mark.parametrize("side", [600, -900, 1300])
def test_a_long_loop_gains_about_as_much_as_behind_its_doorstep_alone(home, side):
    random, points = Random(side), along(square(home, side))
    for _ in range(4):
        doors = [
            Door(random.getrandbits(52), *moved(home, random.uniform(-140, 140), random.uniform(-140, 140)))
        ]
        plain, veiled = (staked(fence(points, doors, veils))["gained"] for veils in (False, True))
        assert 0.85 * plain < veiled < 1.25 * plain + 60


def test_a_short_loop_is_staked_as_it_was_run():
    points = along(square(PARK, 530))
    assert fence(points) == fence(points, veils=False) != []


def test_each_lap_by_the_door_is_veiled():
    lines = fence(along([*square(PARK, 1500), *square(PARK, -1500)[1:]]))
    veil = veil_of(DOOR)
    assert sum(line.stands_in for line in lines) == 8
    assert all(
        distance_m(veil[:2], line.end) > VEIL_M for line in lines if line.walked and not line.stands_in
    )


def test_a_ride_through_the_veil_closes_nothing():
    points = route((0, 0), (0, 300), *FAR_SIDE, (0, 900))
    points.append(Point(PARK, points[-1].time + 60, RIDING))
    assert staked(fence(points))["pockets"] < 200


def test_a_way_from_one_doorstep_to_another_is_veiled_at_both_ends_and_closes_nothing():
    work = Door(0, *moved(PARK, 3000, 3000))
    lines = fence(route((0, 0), (3000, 0), (3000, 3000)), [DOOR, work])
    assert (lines[0].start, lines[-1].end) == (veil_of(DOOR)[:2], veil_of(work)[:2])
    assert staked(lines)["pockets"] == 0


def test_no_stand_in_leaves_the_bounds():
    points = route((0, 0), (1500, 0), (1500, -1500), (0, -1500), (0, 0))
    (south, west), (north, east) = moved(PARK, -50, -1600), moved(PARK, 1600, 50)
    assert fence(points, bounds=shapely.box(west, south, east, north)) == fence(points, veils=False)
