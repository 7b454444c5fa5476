"""What could still lead to a player after a cut in practice, a deletion or a new quiet zone."""

import pytest

from territory.models import Draft, Trail, World
from territory.verify.comparing import verify
from tests.support.playing import PARK, moved, play_queued, square
from tests.support.triangles import draw
from trails.plans.keeping import add_plan
from trails.privacy.erasure import close_account
from trails.privacy.zones import add_zone

FAR = moved(PARK, north=1500)
WEST, EAST = moved(PARK, -400, 910), moved(PARK, 400, 910)


@pytest.mark.parametrize("real", [True, False])
def test_in_practice_a_trail_that_nobody_sees_cannot_be_cut(ana, ben, practice_world, real):
    ana.does(practice_world, "found", PARK)
    if real:
        ana.run(practice_world, [PARK, FAR])
    else:
        ana.does(practice_world, "walk", FAR)
    ben.does(practice_world, "found", WEST)
    ben.does(practice_world, "walk", EAST)
    ben.run(practice_world, [EAST, WEST])
    assert (ana.me(practice_world)["trail_cells"] > 0, "cut_rival" in ben.news(practice_world)) == (
        real,
        not real,
    )
    assert verify() == []


@pytest.mark.parametrize("real", [True, False])
def test_in_practice_a_draft_that_nobody_sees_cannot_be_cut(ana, ben, real):
    world = World.objects.get(slug="practice-triangles")
    if real:
        ana.run(world, [moved(PARK, north=-100), PARK])
    for person, home, point in (ana, PARK, FAR), (ben, WEST, EAST):
        person.does(world, "found", home)
        draw(person, world, home, point)
    assert ("cut_draft" in ben.news(world), "draft_cut" in ana.news(world)) == (not real, not real)
    assert (Draft.objects.count(), verify()) == (2, [])


def test_the_trail_of_a_deleted_member_goes_with_her_doorsteps(ana, ben, hexes_world):
    ben.forms_clan_with(ana)
    ben.does(hexes_world, "found", PARK)
    ben.run(hexes_world, [PARK, moved(PARK, north=-500)])
    his = ben.me(hexes_world)["trail_cells"]
    ana.goes_out(hexes_world, [PARK, FAR])
    close_account(ana.player)
    play_queued()
    assert sum(Trail.objects.values_list("count", flat=True)) == his > 0
    assert verify() == []


def test_a_new_zone_takes_its_corners_out_of_plans(ana, hexes_world):
    for name, corners in ("loop", square(PARK, 1000)[:4]), ("there and back", [PARK, FAR]):
        add_plan(hexes_world, ana.player, name, corners)
    add_zone(ana.player, *PARK, 300)
    (plan,) = ana.player.plans.all()
    assert list(map(tuple, plan.points)) == square(PARK, 1000)[1:4]


def test_a_new_zone_does_not_undo_a_cut(ana, ben, hexes_world, wait):
    corners = square(PARK, 1200)
    ana.does(hexes_world, "found", PARK)
    ana.run(hexes_world, corners[:3])
    ben.does(hexes_world, "found", moved(PARK, 600, -300))
    ben.run(hexes_world, [moved(PARK, 600, -300), moved(PARK, 600, 100)])
    add_zone(ana.player, *moved(PARK, 1200, 600), 100)
    wait(14)
    outing = ana.goes_out(hexes_world, corners[2:])
    assert "cut" in [note["reason"] for note in outing["notes"]]
    assert outing["gained_m2"] < 200_000
