"""The doorsteps that the server makes, and what a player can do with them."""

from datetime import timedelta

import pytest
from django.utils import timezone

from territory.games import GAMES
from territory.models import Doorstep
from territory.rules.sphere import distance_m
from tests.support.playing import PARK, moved, play_queued, square
from trails.outings import doorsteps
from trails.privacy.zones import add_zone

LAPS = [*square(moved(PARK, -35, -35), 70)[:-1]] * 2


def ago(**time):
    return timezone.now() - timedelta(**time)


def mark(person, doorstep, private):
    response = person.api.patch(f"/api/v1/me/doorsteps/{doorstep['id']}", {"private": private})
    assert response.json()["private"] == private


def test_laps_in_a_doorstep_are_claimed_with_one_tap(ana, hexes_world):
    outing = ana.goes_out(hexes_world, LAPS)
    assert (outing["gained_m2"], outing["why"]["reason"]) == (0, "doorstep")
    mark(ana, outing["doorsteps"][0], False)
    assert (ana.outing(hexes_world, outing["id"])["pending"], ana.me(hexes_world)["pending"]) == (True, 1)
    play_queued()
    again = ana.outing(hexes_world, outing["id"])
    assert (again["gained_m2"], again["why"]) == (ana.me(hexes_world)["area_m2"], None)
    assert again["gained_m2"] > 70 * 70


def test_one_that_is_not_private_is_not_made_again(ana, hexes_world):
    mark(ana, ana.goes_out(hexes_world, LAPS, ending=ago(hours=1))["doorsteps"][0], False)
    ana.goes_out(hexes_world, LAPS)
    assert [one["private"] for one in ana.doorsteps()] == [False]


def test_founding_inside_one_shows_it_in_that_world_or_everywhere(ana, hexes_world, practice_world):
    def private_in(world):
        return [
            one["private"]
            for one in ana.api.get(f"/api/v1/me/doorsteps?world={world.slug}").json()["doorsteps"]
        ]

    outing = ana.goes_out(hexes_world, LAPS)
    ana.does(practice_world, "found", PARK)
    assert (private_in(practice_world), private_in(hexes_world)) == ([False], [True])
    ana.does(hexes_world, "found", PARK)
    assert private_in(hexes_world) == [False]
    play_queued()
    assert ana.outing(hexes_world, outing["id"])["why"]["reason"] == "already_yours"


def test_a_walk_from_a_base_makes_none_and_closes_its_loop_at_once(ana, hexes_world):
    ana.does(hexes_world, "found", PARK)
    ana.run(hexes_world, square(PARK, 400))
    cells = ana.me(hexes_world)["cells"]
    assert cells > 90
    assert ana.finish(hexes_world)["gained_m2"] > 0
    assert (ana.doorsteps(), ana.me(hexes_world)["cells"]) == ([], cells)


def test_a_runner_from_home_takes_a_rivals_land_by_trail(ana, ben, hexes_world):
    ana.goes_out(hexes_world, square(PARK, 1200), ending=ago(hours=1))
    ben.goes_out(hexes_world, square(moved(PARK, -1100, -1100), 500))
    held = ben.me(hexes_world)["area_m2"]
    outing = ana.goes_out(hexes_world, square(PARK, -1500))
    assert (outing["taken_m2"], ben.me(hexes_world)["cells"]) == (pytest.approx(held, abs=2), 0)


def test_the_way_to_the_door_does_not_shape_the_land(ana, ben, hexes_world, practice_world):
    """Two doors in one doorstep, and the same streets outside it."""
    lands = []
    for person, world, door in (
        (ana, hexes_world, moved(PARK, 150, -90)),
        (ben, practice_world, moved(PARK, -120, 60)),
    ):
        Doorstep.objects.create(player=person.player, key=world.pk, lat=PARK[0], lng=PARK[1], used_at=ago())
        for hours, way in (3, 1), (2, -1):
            streets = [
                moved(PARK, *spot)
                for spot in [(280 * way, 0), (900 * way, 0), (0, 900 * way), (0, 280 * way)]
            ]
            person.run(world, [door, streets[0]], ending=ago(hours=hours, seconds=900))
            person.run(world, streets, ending=ago(hours=hours, seconds=30))
            person.goes_out(world, [streets[-1], door], ending=ago(hours=hours, seconds=-130))
        lands.append(sum(shape.area for _side, shape in GAMES["hexes"].shapes(world)))
    assert lands[0] == pytest.approx(lands[1], rel=1e-9)
    assert lands[0] > 0


def test_a_quiet_zone_added_later_parts_the_line_that_is_shown(ana, hexes_world):
    key = ana.goes_out(hexes_world, square(PARK, 2000))["id"]
    zone = add_zone(ana.player, *moved(PARK, 2000, 1000), 200)
    lines = ana.outing(hexes_world, key)["route"]
    assert len(lines) == 2
    assert all(distance_m(place, (zone.lat, zone.lng)) > 199 for line in lines for place in line)


def test_a_player_has_at_most_fifty_and_forgets_the_unused(ana, hexes_world):
    Doorstep.objects.bulk_create(
        Doorstep(player=ana.player, key=n, lat=n, lng=0, used_at=ago(days=42.5 + n)) for n in range(50)
    )
    ana.goes_out(hexes_world, LAPS)
    assert (len(ana.doorsteps()), Doorstep.objects.filter(key=49).exists()) == (50, False)
    doorsteps.forget_unused()
    assert len(ana.doorsteps()) == 49


@pytest.mark.parametrize(("shift", "joined"), [(-150, True), (150, False)])
def test_a_new_start_is_joined_to_own_land_only_if_that_touches_its_doorstep(ana, hexes_world, shift, joined):
    ana.does(hexes_world, "found", PARK)
    ana.goes_out(hexes_world, [PARK, moved(PARK, 30)], ending=ago(minutes=6))
    start = moved(PARK, 470)
    lat, lng = moved(start, shift)
    Doorstep.objects.create(player=ana.player, key=1, lat=lat, lng=lng, used_at=ago())
    ana.run(hexes_world, [start, moved(start, 30)], ending=ago(minutes=3))
    assert ana.me(hexes_world)["trail_cells"] == 0
    ana.run(hexes_world, [moved(start, 30), moved(start, 500)])
    assert (ana.me(hexes_world)["trail_cells"] > 15) if joined else (ana.me(hexes_world)["trail_cells"] == 0)
