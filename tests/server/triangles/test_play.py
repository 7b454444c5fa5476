from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from config.lib import clock
from territory.games.base import Unlocked
from territory.games.triangles import TRIANGLES
from territory.games.triangles.places import areas_in
from territory.rules.blocks import Box
from territory.rules.triangles import point_at
from territory.shards.queue import enqueue
from tests.support.playing import PARK, moved, play_queued
from tests.support.triangles import claim, draw, refused, settle

DATE_LINE = (-16.8, 179.999)
FOUR_BLOCKS = (35.155, 136.405)


@pytest.fixture
def later(monkeypatch):
    def wait(**span):
        then = timezone.now() + timedelta(**span)
        monkeypatch.setattr(timezone, "now", lambda: then)

    return wait


def shown(world, place):
    lat, lng = place
    areas = areas_in(Box(lat - 0.001, lng - 0.001, lat + 0.001, lng + 0.001))
    return {
        key: item for items in TRIANGLES.snapshot(world.pk, areas).values() for key, item in items.items()
    }


@pytest.mark.parametrize("home", [PARK, DATE_LINE, FOUR_BLOCKS])
def test_a_rival_can_neither_cross_nor_enclose_land_but_can_cut_a_draft(ana, ben, desk, home):
    settle(ana, desk, home)
    me = ana.me(desk)
    assert (me["triangles"], me["draft"]) == (2, [])
    assert 80_000 < me["area_m2"] < 81_400
    assert [item["kind"] for item in shown(desk, moved(home, 300, 20)).values()] == ["triangle"] * 2

    assert refused(ben, desk, "found", moved(home, 300, 20)) == "occupied"
    base = moved(home, 200, -300)
    ben.does(desk, "found", base)
    draw(ben, desk, base)
    assert refused(ben, desk, "p2", moved(home, 300, 20)) == "occupied"
    assert refused(ben, desk, "p2", moved(home, 200, 600)) == "crosses"
    ben.does(desk, "p2", moved(home, 2000, 900))
    assert refused(ben, desk, "p3", moved(home, -2000, 900)) == "encloses"
    ben.does(desk, "cancel_p2")

    draw(ana, desk, moved(home, 350, 10), moved(home, 900, 10), moved(home, 900, -400))
    ben.does(desk, "p2", moved(home, 800, -200))
    assert len(ana.me(desk)["draft"]) == 2
    assert ana.events(desk)[-1]["message"] == "ben cut your draft. Set P3 again."
    assert ben.news(desk)[-1] == "cut_draft"


def test_overlaps_count_once_and_covered_triangles_go(ana, desk):
    settle(ana, desk, PARK)
    claim(ana, desk, PARK, moved(PARK, 400), moved(PARK, 0, 400))
    assert ana.events(desk)[-1]["data"]["area_m2"] == 0
    claim(ana, desk, PARK, moved(PARK, 800), moved(PARK, 0, 800))
    me = ana.me(desk)
    assert me["triangles"] == 2
    assert TRIANGLES.open(desk.pk, Unlocked()).scores() == {
        ana.side: (2, pytest.approx(me["area_m2"], abs=1))
    }


def test_a_short_hop_counts_as_the_worlds_speed_window(ana, real):
    ana.does(real, "found", PARK)
    draw(ana, real, PARK)
    assert refused(ana, real, "p2", moved(PARK, 1000)) == "too_fast"
    real.speed_window_s = 300
    real.save()
    ana.does(real, "p2", moved(PARK, 1000))


def test_a_real_worlds_limits_are_sentences(ana, real, later):
    ana.does(real, "found", PARK)
    assert refused(ana, real, "found", moved(PARK, 500)) == "cool_down"
    draw(ana, real, PARK)
    assert refused(ana, real, "p2", moved(PARK, 1000)) == "too_fast"
    later(hours=1)
    too_long = ana.move(real, "p2", moved(PARK, 0, 5001)).json()["message"]
    assert too_long == "An edge would be 5001 m long. The longest allowed is 5000 m."
    ana.does(real, "p2", moved(PARK, 1000))
    later(hours=1)
    narrow = ana.move(real, "p3", moved(PARK, 1000, 86)).json()["message"]
    assert narrow == "A corner would be only 4.9° wide. It needs at least 5°."
    ana.does(real, "p3", moved(PARK, 1000, 500))
    assert refused(ana, real, "close", PARK) == "too_fast"
    later(minutes=10)
    assert refused(ana, real, "close", moved(PARK, 31)) == "too_far"
    ana.does(real, "close", moved(PARK, 29))


def test_every_world_guards_the_poles_and_the_longest_edge(ana, desk):
    assert refused(ana, desk, "found", (85.000001, 0)) == "too_polar"
    ana.does(desk, "found", (0, 180))
    draw(ana, desk, (0.0000004, 180))
    assert ana.me(desk)["draft"] == [{"lat": 0, "lng": -180}]
    assert refused(ana, desk, "p2", (9, 180)) == "too_long"
    ana.does(desk, "p2", (8.9, 180))
    assert refused(ana, desk, "cancel_p3") == "out_of_order"
    assert ana.move(desk, "p3").status_code == 400


def test_a_draft_expires_a_day_after_its_newest_point(ana, real, later):
    ana.does(real, "found", PARK)
    draw(ana, real, PARK)
    later(hours=23)
    ana.does(real, "p2", moved(PARK, 500))
    later(hours=23)
    assert TRIANGLES.overdue(real, clock.now()) == []
    later(hours=2)
    enqueue(real.pk, TRIANGLES.overdue(real, clock.now()))
    play_queued()
    assert (ana.me(real)["draft"], ana.news(real)[-1]) == ([], "draft_expired")


def test_no_move_may_meet_a_protected_zone(ana, desk):
    ring = [point_at(*moved(PARK, *corner)) for corner in ((100, 100), (150, 100), (150, 150), (100, 150))]
    table = TRIANGLES.open(desk.pk, Unlocked())
    with transaction.atomic():
        table.set_zone("zone:1", [ring])
    assert shown(desk, PARK)["zone:1"]["points"] == [list(point) for point in ring]
    assert refused(ana, desk, "found", moved(PARK, 120, 120)) == "protected"
    ana.does(desk, "found", PARK)
    draw(ana, desk, PARK)
    assert refused(ana, desk, "p2", moved(PARK, 400, 400)) == "protected"
    ana.does(desk, "p2", moved(PARK, 400))
    assert refused(ana, desk, "p3", moved(PARK, 0, 400)) == "protected"
    table.set_zone("zone:1", None)
    ana.does(desk, "p3", moved(PARK, 0, 400))


def test_the_preview_names_what_blocks_a_move_and_changes_nothing(ana, ben, desk):
    def outlook(place):
        return ben.api.get(f"/api/v1/worlds/{desk.slug}/outlook", {"lat": place[0], "lng": place[1]}).json()

    settle(ana, desk, DATE_LINE)
    base = moved(DATE_LINE, 200, -300)
    assert outlook(base)["next"]["do"] == "found"
    ben.does(desk, "found", base)
    assert outlook(moved(base, -400, -16))["nearest"]["metres"] == 368
    draw(ben, desk, base)
    blocked = outlook(moved(base, 0, 900))["next"]
    assert (blocked["do"], blocked["refusal"]["reason"], len(blocked["blockers"])) == ("p2", "crosses", 1)
    ben.does(desk, "p2", moved(base, 200))
    assert outlook(moved(base, 0, -100))["gain_m2"] == pytest.approx(9500, rel=0.01)
    assert len(ben.me(desk)["draft"]) == 2
