import json
from dataclasses import replace
from random import Random

import pytest
import shapely

from territory.rules.sphere import distance_m
from territory.rules.walking import Circle, Fences, Fix, Limits, Walk
from tests.support.strolls import START, at, eastward, from_tracker, ramble


def place(east, north):
    fix = at(east, north, 0)
    return fix.lat, fix.lng


def area(*corners):
    return shapely.Polygon([place(*corner)[::-1] for corner in corners])


ZONE = Circle(*place(500, 0), 102)
QUIET = Fences([ZONE])


def played(fences, *batches):
    """The legs, the verdicts and every state that the server would have stored."""
    legs, verdicts, states = [], [], ["{}"]
    for fixes in [*batches, []]:
        walk = Walk.load(json.loads(states[-1]))
        now = max((fix.time for fix in fixes), default=max(fix.time for one in batches for fix in one) + 100)
        progress = walk.advance(fixes, now, Limits(), fences)
        legs += progress.legs
        verdicts += progress.verdicts
        states.append(json.dumps(walk.dump()))
    return legs, verdicts, states


def jumps(legs):
    return sum(leg.start is None for leg in legs)


@pytest.mark.parametrize("source", [list, from_tracker])
@pytest.mark.parametrize("singly", [False, True])
def test_going_into_a_zone_and_out_by_the_same_door_is_a_jump_each_time(source, singly):
    easts = [380, 390, 410, 420, 395, 380, 410, 390, 380]
    fixes = source([at(east, 0, 20 * index) for index, east in enumerate(easts)])
    legs, verdicts, _ = played(QUIET, *([[fix] for fix in fixes] if singly else [fixes]))
    assert [leg.start is None for leg in legs] == [True, False, True, False, True, False]
    assert sorted(verdict for _, verdict in verdicts) == ["played"] * 6 + ["quiet"] * 3


def test_a_line_through_a_zone_is_a_jump_and_one_past_it_is_not():
    assert jumps(played(QUIET, [at(300, 90, 0), at(700, 90, 300)])[0]) == 2
    assert jumps(played(QUIET, [at(300, 110, 0), at(700, 110, 300)])[0]) == 1


def test_a_first_fix_is_not_joined_to_land_that_may_lie_beyond_a_zone():
    assert [played(QUIET, eastward(1, 5, east=east))[0][0].first for east in (140, 160)] == [True, False]


def test_a_resent_quiet_fix_or_a_tablet_left_at_home_breaks_no_line():
    run = eastward(10, 400)
    assert jumps(played(QUIET, run[:60], run[:70], run[70:])[0]) == 2
    away = eastward(10, 100, north=500)
    tablet = [at(500, 0, seconds + 1, source="device:2") for seconds in range(0, 100, 5)]
    assert jumps(played(QUIET, away + tablet)[0]) == 1


@pytest.mark.parametrize("seed", range(20))
def test_nothing_inside_a_zone_is_kept_or_stepped_on(seed):
    random = Random(seed)
    fixes = ramble(random, 200)
    middle = random.choice([fix for fix in fixes if fix.accuracy != 80])
    zone = Circle(middle.lat, middle.lng, 150)
    inside = [fix for fix in fixes if zone.holds((fix.lat, fix.lng))]
    sent = from_tracker(fixes) if seed % 2 else fixes
    legs, verdicts, states = played(Fences([zone]), *(sent[i : i + 7] for i in range(0, len(sent), 7)))
    assert not [fix for fix in inside if any(repr(fix.lat) in state for state in states)]
    assert len(verdicts) == len(fixes)
    for leg in legs:
        (a, b), (c, d) = leg.start or leg.end, leg.end
        along = [(a + (c - a) * i / 50, b + (d - b) * i / 50) for i in range(51)]
        assert min(distance_m(zone[:2], point) for point in along) > 149.9


def test_a_new_zone_takes_its_positions_out_of_the_walk():
    walk, home = Walk(), at(500, 0, 0)
    walk.advance([home, at(0, 0, 1, source="api"), replace(at(510, 0, 2), patience=60)], START + 2, Limits())
    walk.forget_within(ZONE)
    assert (walk.waiting, [stream[0] for stream in walk.dump()["strands"]]) == (1, ["api"])


def test_drifting_over_the_boundary_breaks_no_line_but_a_short_cut_outside_does():
    fences = Fences(area=area((0, 0), (400, 0), (400, 100), (100, 100), (100, 400), (0, 400)))
    legs, verdicts, _ = played(fences, [at(10, 3, 0), at(20, -3, 10), at(30, 3, 20)])
    assert (jumps(legs), [verdict for _, verdict in verdicts]) == (1, ["outside", "played", "played"])
    assert jumps(played(fences, [at(300, 50, 0), at(50, 300, 300)])[0]) == 2


@pytest.mark.parametrize("west", [179.99, -180.01])
def test_fences_reach_over_the_antimeridian(west):
    there = [Fix(0, 179.999, START), Fix(0, -179.999, START + 200)]
    bounded = Fences(area=shapely.box(west, -1, west + 0.02, 1))
    assert [leg.start is None for leg in played(bounded, there)[0]] == [True, False]
    assert bounded.is_outside((0, -179.98))
    assert jumps(played(Fences([Circle(0, -180, 100)]), there)[0]) == 2
    assert not Fences([Circle(0, 0, 100)]).part((0, 179.999), (0, -179.999))
