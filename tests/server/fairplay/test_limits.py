"""The limits of a real world that test_hex_limits.py and triangles/test_play.py leave out."""

from clans import members
from territory.models import Guard
from tests.support.playing import PARK, moved, play_queued
from tests.support.triangles import refused

from .conftest import change, pieces

FAR = moved(PARK, 5000)


def shielded():
    return set(Guard.objects.values_list("side_id", flat=True))


def test_changing_clan_resets_no_cool_down(ana, ben, world, later):
    ana.does(world, "found", PARK)
    ben.forms_clan_with(ana)
    later(minutes=30)
    assert ana.move(world, "found", FAR).json()["hours"] == 168
    members.depart(ana.player)
    play_queued()

    # She has her base back, so she waits the whole week, from her own founding.
    assert pieces(world, ana.side) > 0
    later(hours=167)
    assert refused(ana, world, "found", FAR) == "cool_down"
    later(minutes=30)
    ana.does(world, "found", FAR)


def test_only_a_first_founding_is_shielded(ana, hexes_world, later):
    ana.does(hexes_world, "found", PARK)
    assert shielded() == {ana.side}
    later(days=7)
    ana.does(hexes_world, "found", FAR)
    assert shielded() == set()


def test_taking_a_rivals_land_lifts_the_shield(ana, ben, hexes_world, later):
    ana.does(hexes_world, "found", moved(PARK, 400))
    later(days=3)
    ben.does(hexes_world, "found", PARK)
    ben.run(hexes_world, [PARK, moved(PARK, -300), PARK])
    assert shielded() == {ben.side}
    later(hours=1)
    ben.run(hexes_world, [PARK, moved(PARK, 400), PARK])
    assert (pieces(hexes_world, ana.side) < 19, shielded()) == (True, set())


def test_a_practice_world_has_no_limits_whatever_its_host_enters(ana, practice_world, later):
    change(practice_world, trail_hours=1, max_speed_kmh=5)
    ana.does(practice_world, "found", PARK)
    ana.run(practice_world, [PARK, moved(PARK, 1000)], speed=30)
    later(days=10)
    assert ana.me(practice_world)["trail_cells"] > 15
