"""Long outings from a doorstep: the land that they win near it, and the trail that rivals see there."""

from datetime import timedelta

import pytest
from django.utils import timezone

from territory.models import Doorstep, World
from territory.rules import hexes
from territory.rules.sphere import distance_m
from territory.verify.comparing import verify
from tests.support.playing import PARK, moved, square
from tests.support.watching import seen_by

CENTRE = moved(PARK, north=270)


def ago(**time):
    return timezone.now() - timedelta(**time)


def at(*stops):
    return [moved(PARK, *stop) for stop in stops]


def land(world):
    return {hexes.cell_at(*place, 11) for item in seen_by(None, world, "land") for place in item["places"]}


def holds(world, *stop):
    return hexes.cell_at(*moved(PARK, *stop), 11) in land(world)


@pytest.fixture
def runner(ana, hexes_world):
    """Her veil's centre is north of her door, and her land is a short loop to the north-east."""
    Doorstep.objects.create(player=ana.player, key=0, lat=PARK[0], lng=PARK[1], used_at=ago())
    ana.goes_out(hexes_world, square(PARK, 500), ending=ago(hours=2))
    yield ana
    assert verify() == []


def test_the_streets_of_a_long_outing_shape_no_land_near_the_door(runner, hexes_world):
    before = land(hexes_world)
    runner.run(hexes_world, at((0, 0), (0, -700), (-2500, -700), (-2500, 300), (100, 300), (0, 0)))
    captured = land(hexes_world) - before
    assert len(captured) > 400
    assert min(distance_m(CENTRE, hexes.centre(cell)) for cell in captured) > 1200
    outing = runner.finish(hexes_world)
    assert outing["stand_ins"][0][0] == pytest.approx(CENTRE, abs=1e-5)
    assert outing["doorsteps"][0]["veil"]["radius_m"] == 1200
    assert (holds(hexes_world, -700, 0), holds(hexes_world, 0, -700)) == (True, False)
    assert outing["gained_m2"] == pytest.approx(2500 * 1000, rel=0.12)
    assert runner.me(hexes_world)["trail_cells"] == 0


def test_a_short_outing_gets_at_its_end_what_it_closed_against_its_land(runner, hexes_world):
    before = land(hexes_world)
    runner.run(hexes_world, at((0, 0), (500, -100), (800, -100), (800, 450), (400, 450)))
    assert land(hexes_world) == before
    waiting = runner.api.get("/api/v1/worlds/hexes/outings/open").json()["outing"]["gain_m2"]
    outing = runner.finish(hexes_world)
    assert (outing["stand_ins"], outing["gained_m2"]) == ([], waiting)
    assert holds(hexes_world, 650, 200)


def test_a_rivals_land_in_the_veil_is_taken_at_once(runner, ben, hexes_world):
    World.objects.filter(pk=hexes_world.pk).update(has_doorsteps=False)
    ben.goes_out(hexes_world, square(moved(PARK, 600, 100), 100), ending=ago(hours=1))
    World.objects.filter(pk=hexes_world.pk).update(has_doorsteps=True)
    assert ben.me(hexes_world)["cells"] > 0
    runner.run(hexes_world, at((0, 0), (500, -100), (800, -100), (800, 450), (400, 450)))
    assert ben.me(hexes_world)["cells"] == 0


def test_loops_from_a_base_in_the_veil_count_at_once(runner, hexes_world):
    runner.does(hexes_world, "found", moved(PARK, -600))
    runner.run(hexes_world, [PARK, *square(moved(PARK, -600), -300)])
    assert holds(hexes_world, -750, -150)


def test_a_trail_in_the_veil_is_not_shown_late_but_can_be_cut(runner, ben, hexes_world, wait):
    runner.run(hexes_world, at((0, 0), (-2000, 0)))
    wait(11)
    runner.run(hexes_world, at((-2000, 0), (-3500, 0)))
    shown = [place for item in seen_by(ben, hexes_world, "trail") for place in item["places"]]
    assert 1200 < min(distance_m(CENTRE, place) for place in shown) < 1270
    ben.does(hexes_world, "found", moved(PARK, -700, -300))
    ben.run(hexes_world, at((-700, -300), (-700, 200)))
    assert runner.me(hexes_world)["trail_cells"] == 0


def test_where_stakes_take_rivals_land_there_are_no_stand_ins(ana):
    world = World.objects.create(slug="any", name="Any", stake="any")
    assert ana.goes_out(world, square(PARK, 1500))["stand_ins"] == []
