"""What could still lead to a player after a deletion or a new quiet zone."""

from territory.models import Trail
from territory.verify.comparing import verify
from tests.support.playing import PARK, moved, play_queued, square
from trails.plans.keeping import add_plan
from trails.privacy.erasure import close_account
from trails.privacy.zones import add_zone

FAR = moved(PARK, north=1500)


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
