from statistics import mean

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from territory.models import Parcel, PlayedCommand, Trail, World
from territory.rules import hexes
from territory.rules.sphere import distance_m
from territory.verify.comparing import verify
from tests.server.tracks.conftest import fixes_along, upload
from tests.support.people import HOSTILE, browser_of, refusal
from tests.support.playing import PARK, Person, moved, play_queued, square, track
from tests.support.samples import gpx, jpeg
from tests.support.trackers import overland, owntracks
from trails.intake.taking import Delivery, take_deliveries
from trails.models import QuietZone, StoredFix
from trails.privacy.zones import MAX_ZONES, shifted

from .conftest import tables_holding, traces

ZONES = "/api/v1/me/quiet-zones"
HOME = moved(PARK, 600, 7)
ACROSS = [PARK, moved(PARK, 1200, 14)]


def zone_at(person, place, radius_m=150):
    """With its centre exactly there."""
    return QuietZone.objects.create(player=person.player, lat=place[0], lng=place[1], radius_m=radius_m)


def test_a_zone_covers_the_place_chosen_which_is_not_kept(ana):
    made = ana.api.post(ZONES, {"lat": HOME[0], "lng": HOME[1], "name": "Home"})
    zone = made.json()
    assert (made.status_code, zone["radius_m"], ana.api.get(ZONES).json()) == (201, 300, [zone])
    assert 0 < distance_m(HOME, (zone["lat"], zone["lng"])) <= 150.1
    assert tables_holding(repr(HOME[0])[:12], repr(HOME[1])[:13]) == set()
    assert tables_holding(zone["lat"]) == {"trails_quietzone"}


@pytest.mark.parametrize("place", [PARK, (84.9, 179.9999)])
def test_the_shift_is_spread_evenly_over_half_the_radius(place):
    centres = [shifted(place, 2000) for _ in range(4000)]
    metres = [distance_m(place, centre) for centre in centres]
    assert max(metres) < 1001
    assert mean(one < 500 for one in metres) == pytest.approx(0.25, abs=0.05)
    assert mean(lat > place[0] for lat, _ in centres) == pytest.approx(0.5, abs=0.06)
    assert all(-180 <= lng <= 180 for _, lng in centres)


def by_api(person, world, fixes):
    person.send(world, track(ACROSS))


def by_socket(person, world, fixes):
    for fix in fixes:
        take_deliveries([Delivery(world, person.player.pk, [fix])])


def by_tracker(app):
    def send(person, world, fixes):
        token = person.api.post(f"/api/v1/worlds/{world.slug}/devices", {"name": "Phone"}).json()["token"]
        for fix in fixes:
            assert app(token, fix).status_code == 200
            if distance_m(HOME, (fix.lat, fix.lng)) < 10:
                assert tables_holding(repr(fix.lng)[:11]) == set()

    return send


def by_upload(person, world, fixes):
    assert "quiet" in [one["reason"] for one in upload(person, world, gpx(fixes))["skipped"]]


@pytest.mark.parametrize("send", [by_api, by_socket, by_tracker(owntracks), by_tracker(overland), by_upload])
def test_fixes_inside_are_neither_stored_nor_played(ana, hexes_world, days_later, send):
    zone_at(ana, HOME)
    ana.does(hexes_world, "found", PARK)
    send(ana, hexes_world, fixes_along(ACROSS, spacing=30))
    days_later(0.01)

    stored = [distance_m(HOME, place) for place in StoredFix.objects.values_list("lat", "lng")]
    assert 150 < min(stored) < 185
    assert StoredFix.objects.filter(lng__gt=HOME[1]).exists()
    walked = [cell for one in PlayedCommand.objects.filter(kind="steps") for cell in one.payload["cells"]]
    assert min(distance_m(HOME, hexes.centre(cell)) for cell in walked) > 115
    # The jump ended the trail: there is some before the zone, and none beyond it.
    trail = [hexes.centre(cell) for one in Trail.objects.all() for cell, _ in one.cells]
    assert trail
    assert max(lng for _, lng in trail) < HOME[1]
    assert "quiet" in [one["reason"] for one in ana.me(hexes_world)["ignored"]]


def test_a_zone_is_its_owners_alone(ana, ben, hexes_world):
    zone = zone_at(ana, HOME)
    assert ben.run(hexes_world, ACROSS)["ignored"] == []
    assert ben.api.get(ZONES).json() == []
    assert ben.api.delete(f"{ZONES}/{zone.pk}").status_code == 404
    assert browser_of(ben.player).post(f"/account/quiet-zones/{zone.pk}/remove").status_code == 404
    assert ana.api.delete(f"{ZONES}/{zone.pk}").status_code == 204
    assert ana.run(hexes_world, ACROSS)["ignored"] == []


def test_a_new_zone_deletes_what_was_stored_inside_it(ana, ben, hexes_world):
    for person in (ana, ben):
        person.run(hexes_world, [PARK, HOME])
    zone = ana.api.post(ZONES, {"lat": HOME[0], "lng": HOME[1]}).json()
    play_queued()
    left = StoredFix.objects.filter(player=ana.player).values_list("lat", "lng")
    assert 300 < min(distance_m((zone["lat"], zone["lng"]), place) for place in left) < 316
    assert ana.me(hexes_world)["position"] is None
    assert StoredFix.objects.filter(player=ben.player).count() == len(track([PARK, HOME]))
    ben.player.delete()
    assert tables_holding(*traces(HOME)) == set()
    assert verify() == []


def test_no_move_or_photo_is_taken_inside(ana, hexes_world, triangles_world):
    zone_at(ana, HOME)
    door = moved(HOME, 20, 20)
    ana.does(triangles_world, "found", PARK)
    ana.does(triangles_world, "p1", PARK)
    for world, do in [(hexes_world, "found"), (hexes_world, "aim"), (triangles_world, "p2")]:
        assert refusal(ana.move(world, do, door)) == (409, "quiet_zone")
    outside, inside = fixes_along([moved(PARK, 0, 400), door], spacing=1000)
    assert upload(ana, triangles_world, jpeg(outside), jpeg(inside))["reason"] == "quiet_zone"
    assert len(ana.me(triangles_world)["draft"]) == 1
    ana.does(triangles_world, "cancel_p1", door)
    assert tables_holding(*traces(door)) == set()


def test_an_upload_founds_at_its_first_point_outside(ana, practice_world):
    zone_at(ana, PARK, 300)
    assert upload(ana, practice_world, gpx(fixes_along(square(PARK, 100), ago=9000)))["reason"] == "quiet"
    assert upload(ana, practice_world, gpx(fixes_along(ACROSS)), found=True)["gained"]["pieces"] >= 19
    assert Parcel.objects.exists()
    (founding,) = PlayedCommand.objects.filter(kind="found")
    assert distance_m(PARK, hexes.centre(founding.payload["cell"])) == pytest.approx(307, abs=40)


def test_zones_cost_no_query(db):
    world = World.objects.get(slug="hexes")

    def queries(names, with_zones):
        people = list(map(Person, names))
        for person in people if with_zones else ():
            zone_at(person, HOME)
        with CaptureQueriesContext(connection) as captured:
            take_deliveries(
                [Delivery(world, one.player.pk, fixes_along([PARK, moved(PARK, 60)])) for one in people]
            )
        assert sum("quietzone" in one["sql"] for one in captured) == 1
        return len(captured)

    queries("w", with_zones=False)
    assert queries("abcde", with_zones=True) == queries("z", with_zones=False)


@pytest.mark.parametrize(
    "fault",
    [{"lat": 86}, {"lng": "east"}, {"lat": "nan"}, {"radius_m": 99}, {"radius_m": 2001}, {"name": "a\0"}],
)
def test_a_faulty_zone_is_refused(ana, fault):
    body = {"lat": 1, "lng": 2, "radius_m": 300} | fault
    assert ana.api.post(ZONES, body).status_code == 400
    assert "errorlist" in browser_of(ana.player).post("/account/privacy", body).text
    assert not QuietZone.objects.exists()


def test_the_page_adds_zones_up_to_the_limit(ana):
    browser = browser_of(ana.player)
    body = {"lat": 1, "lng": 2, "radius_m": 300, "name": HOSTILE}
    assert {browser.post("/account/privacy", body).status_code for _ in range(MAX_ZONES)} == {302}
    assert refusal(ana.api.post(ZONES, body)) == (409, "too_many_zones")
    page = browser.get("/account/privacy").text
    assert "Remove one to add another" in page
    assert HOSTILE not in page
