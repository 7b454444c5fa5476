"""Walks that are cut short: by a Stop, or by the end of a season."""

from datetime import timedelta

from django.utils import timezone

from territory.seasons.models import Season
from tests.server.tracks.conftest import fixes_along
from tests.support import trackers
from tests.support.playing import PARK, moved, square

from .conftest import change


def placed_m2(world):
    return sum(Season.objects.get(world=world).placings.values_list("area_m2", flat=True))


def test_a_stop_and_a_start_440_m_on_lay_no_line(ana, hexes_world):
    ana.does(hexes_world, "found", PARK)
    ana.goes_out(hexes_world, [PARK, moved(PARK, 30)], ending=timezone.now() - timedelta(minutes=5))
    ana.run(hexes_world, [moved(PARK, 470), moved(PARK, 500)])
    assert ana.me(hexes_world)["trail_cells"] == 0


def test_a_loop_that_still_waits_at_the_seasons_end_counts(ana, hexes_world, later):
    token = ana.api.post("/api/v1/worlds/hexes/devices", {"name": "Pocket"}).json()["token"]
    change(hexes_world, season_ends_at=timezone.now())
    loop = fixes_along(square(PARK, 900), ago=5)
    trackers.overland_raw(token, {"locations": list(map(trackers.feature, loop))})
    later(seconds=1)
    assert placed_m2(hexes_world) > 600_000
    later(hours=1)
    assert ana.me(hexes_world)["cells"] == 0


def test_a_loop_that_comes_after_the_standings_are_final_is_told_so(ana, hexes_world, later):
    ended = timezone.now()
    change(hexes_world, season_ends_at=ended)
    later(minutes=1)
    ana.goes_out(hexes_world, square(PARK, 900), ending=ended - timedelta(seconds=5))
    me = ana.me(hexes_world)
    assert (me["cells"], [one["reason"] for one in me["ignored"]]) == (0, ["past_season"])
