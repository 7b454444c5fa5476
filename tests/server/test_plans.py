"""Plans: an estimate is what the outing then wins, and tells nothing that is hidden."""

import json
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.utils import timezone

from territory.models import Guard, Parcel, Trail
from territory.seasons.models import LastVisit
from territory.shards.drain import tables_in_memory
from tests.support.playing import PARK, moved, play_queued, square
from trails.plans.loops import loop_m, ring
from trails.plans.models import Plan
from trails.privacy.erasure import finish_erasures
from trails.privacy.export import download

PLANS = "/api/v1/worlds/hexes/plans"
LOOP = square(PARK, 700)


def post(who, route="", **body):
    return who.api.post(PLANS + route, body, format="json")


def estimate(who, loop=LOOP):
    response = post(who, "/estimate", points=loop[:-1])
    assert response.status_code == 200, response.json()
    return response.json()


def test_the_estimate_is_what_the_outing_wins(ana, ben, hexes_world):
    ana.does(hexes_world, "found", PARK)
    ben.does(hexes_world, "found", moved(PARK, 350, 350))
    Guard.objects.all().delete()
    tables_in_memory.clear()  # or the worker would remember the shield
    before = list(Parcel.objects.order_by("pk").values())
    planned = estimate(ana)
    assert list(Parcel.objects.order_by("pk").values()) == before

    won = ana.goes_out(hexes_world, LOOP)
    assert planned["metres"] == pytest.approx(2800, abs=2)
    assert planned["gain_m2"] == pytest.approx(won["gained_m2"], rel=0.01)
    assert planned["taken_m2"] == pytest.approx(won["taken_m2"], abs=1)
    assert planned["renewed_m2"] == pytest.approx(won["renewed_m2"], rel=0.01)
    assert min(planned["taken_m2"], planned["renewed_m2"]) > 30_000
    assert estimate(ana)["note"]["reason"] == "already_yours"


def test_with_no_land_a_plan_takes_free_ground_alone_and_minds_the_doorstep(ana, ben, hexes_world):
    ben.does(hexes_world, "found", moved(PARK, 500, 500))
    planned = estimate(ana)
    assert (planned["taken_m2"], planned["note"]["reason"]) == (0, "rival")
    assert estimate(ana, square(PARK, 60))["note"]["reason"] == "doorstep"


def test_shields_and_trails_change_no_estimate_but_a_zone_does(ana, ben, hexes_world):
    ana.does(hexes_world, "found", PARK)
    ben.does(hexes_world, "found", moved(PARK, 350, 350))
    ben.run(hexes_world, [moved(PARK, 350, 350), moved(PARK, 1200, 350)])
    ana.run(hexes_world, [PARK, moved(PARK, -800)])
    assert Guard.objects.filter(side_id=ben.side).exists()
    assert set(Trail.objects.values_list("side_id", flat=True)) == {ana.side, ben.side}
    hidden = estimate(ana)

    Trail.objects.all().delete()
    Guard.objects.update(until=0)
    assert estimate(ana) == hidden
    assert hidden["taken_m2"] > 0
    Guard.objects.update(side=None, until=None)
    assert estimate(ana)["taken_m2"] == 0


def test_a_quiet_zone_that_is_too_wide_to_bridge_opens_the_loop(ana, hexes_world):
    wide = square(PARK, 3000)
    whole = estimate(ana, wide)
    lat, lng = moved(PARK, 3000, 1500)
    ana.player.quiet_zones.create(lat=lat, lng=lng, radius_m=800)
    broken = estimate(ana, wide)
    assert broken["gain_m2"] < whole["gain_m2"] / 5
    assert broken["note"]["reason"] == "quiet_zone"


def test_suggestions_lead_away_from_own_land_unless_it_fades(ana, hexes_world):
    def best():
        return post(ana, "/suggestions", lat=PARK[0], lng=PARK[1], metres=3000).json()["suggestions"]

    ana.does(hexes_world, "found", PARK)
    ana.goes_out(
        hexes_world,
        [moved(PARK, *at) for at in [(0, 0), (600, 0), (600, 900), (-600, 900), (-600, 0), (0, 0)]],
    )
    found = best()
    assert {one["bearing"] for one in found} == {135, 180, 225}
    assert [one["metres"] for one in found] == pytest.approx([3000] * 3, abs=5)
    assert not any(one["fading_m2"] for one in found)

    LastVisit.objects.update(warned_at=timezone.now())
    assert best()[0]["fading_m2"] == best()[0]["renewed_m2"] > 0


def test_a_ring_keeps_its_length_across_the_antimeridian():
    assert loop_m(ring((-60, 179.999), 42_195, 90)) == pytest.approx(42_195, rel=0.002)


def test_a_plan_is_a_course_is_downloaded_and_goes_with_the_account(ana, ben, hexes_world):
    plan = post(ana, name="<b>&\x07川", points=LOOP[:-1]).json()
    course = ElementTree.fromstring(ana.api.get(f"{PLANS}/{plan['id']}/course.gpx").content)
    points = [(float(one.get("lat")), float(one.get("lon"))) for one in course.iterfind(".//{*}trkpt")]
    assert course.find(".//{*}name").text == "<b>& 川"
    assert points[0] == points[-1] == PARK
    assert loop_m(points) == pytest.approx(2800, abs=2)
    assert ben.api.get(PLANS).json() == {"plans": []}

    (kept,) = json.loads(ZipFile(BytesIO(download(ana.player).content)).read("tables/plans.plan.json"))
    assert kept["points"] == plan["points"]
    call_command("delete_account", "ana")
    play_queued()
    finish_erasures()
    assert not Plan.objects.exists()


def test_limits(ana, hexes_world, monkeypatch):
    bad = [
        [PARK],
        [PARK] * 501,
        [PARK, moved(PARK, 50_100)],
        [[86, 0], [86, 0.1]],
        [PARK, [1]],
        [PARK, ["nan", 0]],
        "x",
    ]
    for points in bad:
        assert post(ana, "/estimate", points=points).status_code == 400
        assert post(ana, name="A", points=points).status_code == 400
    assert estimate(ana, [PARK] * 3)["note"]["reason"] == "too_short"
    monkeypatch.setattr("trails.plans.keeping.MAX_PLANS", 1)
    assert [post(ana, name="A", points=LOOP).status_code for _ in range(2)] == [201, 409]
