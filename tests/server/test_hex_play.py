from datetime import timedelta

import h3
import pytest
from django.utils import timezone

from territory.models import Parcel, Trail
from tests.support.playing import PARK, moved, play_queued, square, track

# Where four shards meet, the antimeridian, and a pentagon.
HARD_PLACES = [(36.5625, 135.0), (-16.8, 180.0), (64.7, 10.5362)]


def test_founding_takes_a_home(ana, hexes_world):
    ana.does(hexes_world, "found", PARK)
    me = ana.me(hexes_world)
    assert (me["side"], me["cells"], me["trail_cells"], me["pending"]) == (
        f"player:{ana.player.pk}",
        19,
        0,
        0,
    )
    assert me["area_m2"] == pytest.approx(19 * 2150, rel=0.25)


@pytest.mark.parametrize("middle", [PARK, *HARD_PLACES])
def test_a_loop_takes_its_inside(ana, hexes_world, middle):
    corner = moved(middle, -1500, -1500)
    ana.does(hexes_world, "found", corner)
    ana.run(hexes_world, square(corner, 3000))
    me = ana.me(hexes_world)
    assert me["area_m2"] == pytest.approx(3050**2, rel=0.02)
    assert me["cells"] == sum(Parcel.objects.values_list("count", flat=True))
    assert not Trail.objects.exists()


def test_a_rival_cuts_a_trail_and_both_are_told(ana, ben, hexes_world):
    ana.does(hexes_world, "found", PARK)
    ana.run(hexes_world, [PARK, moved(PARK, 600)])
    assert ana.me(hexes_world)["trail_end"]
    ben.run(hexes_world, [moved(PARK, 400, -600), moved(PARK, 400, 200)])
    me = ana.me(hexes_world)
    assert (me["trail_cells"], me["trail_end"]) == (0, None)
    assert ana.events(hexes_world)[-1]["message"] == "ben cut your trail."
    assert ben.events(hexes_world)[-1]["message"] == "You cut the trail of ana."


def test_an_old_walk_does_not_cut(ana, ben, hexes_world):
    ana.does(hexes_world, "found", PARK)
    ana.run(hexes_world, [PARK, moved(PARK, 600)])
    an_hour_ago = timezone.now() - timedelta(hours=1)
    ben.run(hexes_world, [moved(PARK, 400, -200), moved(PARK, 400, 200)], ending=an_hour_ago)
    assert ana.me(hexes_world)["trail_cells"] > 5


def test_the_loser_of_land_is_told(ana, ben, practice_world):
    ben.does(practice_world, "found", moved(PARK, 400, 400))
    ana.does(practice_world, "found", PARK)
    ana.does(practice_world, "walk", *square(PARK, 800))
    assert ben.me(practice_world)["cells"] == 0
    lost = ben.events(practice_world)[-1]
    assert (lost["kind"], lost["data"]["cells"], lost["data"]["rival"]) == ("land_lost", 19, ana.side)
    base = h3.grid_disk(h3.latlng_to_cell(*moved(PARK, 400, 400), 11), 2)
    assert h3.latlng_to_cell(lost["lat"], lost["lng"], 11) in base


def test_a_resend_changes_nothing_and_says_so(ana, hexes_world):
    ana.does(hexes_world, "found", PARK)
    fixes = track(square(PARK, 400))
    ana.send(hexes_world, fixes)
    play_queued()
    before = ana.me(hexes_world)
    ana.send(hexes_world, fixes)
    after = ana.me(hexes_world)
    assert (after["cells"], after["pending"]) == (before["cells"], 0)
    assert [(one["reason"], one["count"]) for one in after["ignored"]] == [("duplicate", len(fixes))]


@pytest.mark.parametrize(("metres", "laid"), [(300, True), (450, False)])
def test_a_first_fix_near_home_is_joined_to_it(ana, hexes_world, metres, laid):
    ana.does(hexes_world, "found", PARK)
    ana.run(hexes_world, [moved(PARK, metres), moved(PARK, 700)])
    assert (ana.me(hexes_world)["trail_cells"] > 0) == laid


def test_a_rider_lays_nothing(ana, hexes_world):
    ana.does(hexes_world, "found", PARK)
    ana.run(hexes_world, square(PARK, 2000), speed=14, spacing=40)
    me = ana.me(hexes_world)
    assert (me["cells"], me["riding"]) == (19, True)
    assert "riding" in [one["reason"] for one in me["ignored"]]


def test_abandoning_removes_the_trail(ana, practice_world):
    ana.does(practice_world, "found", PARK)
    assert ana.move(practice_world, "abandon").json()["reason"] == "no_trail"
    ana.does(practice_world, "walk", moved(PARK, 500))
    ana.does(practice_world, "abandon")
    assert ana.me(practice_world)["trail_cells"] == 0


def test_a_real_world_is_not_played_by_tapping(ana, hexes_world):
    assert ana.move(hexes_world, "walk", PARK).json()["reason"] == "practice_only"


def test_the_outlook_is_what_going_home_then_gains(ana, practice_world):
    ana.does(practice_world, "found", PARK)
    far = moved(PARK, 600, 600)
    ana.does(practice_world, "walk", moved(PARK, 600), far)
    here = ana.me(practice_world)["position"]
    outlook = ana.api.get("/api/v1/worlds/practice/outlook", here).json()
    assert outlook["nearest"]["metres"] == pytest.approx(750, abs=50)
    ana.does(practice_world, "walk", (outlook["nearest"]["lat"], outlook["nearest"]["lng"]))
    assert ana.me(practice_world)["cells"] == 19 + outlook["gain_cells"] > 80
