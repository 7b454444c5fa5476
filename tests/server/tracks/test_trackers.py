import json
from base64 import b64decode
from dataclasses import replace
from datetime import timedelta
from random import Random
from urllib.parse import parse_qs, urlsplit

import pytest
from django.utils import timezone
from rest_framework.test import APIClient

from config.lib import clock
from territory.models import Parcel, World
from territory.rules.walking import Fix
from tests.support import trackers
from tests.support.playing import PARK, moved, square
from tests.support.samples import gpx, iso
from trails.models import StoredFix
from trails.sources.trackers.setups import setups

from .conftest import fixes_along, upload

DEVICES = "/api/v1/worlds/hexes/devices"


@pytest.fixture
def token(ana):
    response = ana.api.post(DEVICES, {"name": "<i>Pocket</i>"})
    assert response.status_code == 201
    return response.json()["token"]


@pytest.fixture
def fix():
    return fixes_along([PARK])[0]


def land(world):
    return {row.parcel: bytes(row.cells) for row in Parcel.objects.filter(world=world)}


def reasons(person):
    return {one["reason"]: one["count"] for one in person.api.get(DEVICES).json()[0]["ignored"]}


@pytest.mark.parametrize("app", trackers.APPS)
def test_each_app_gives_the_land_that_the_browser_gives(app, ana, ben, token, hexes_world, later):
    twin = World.objects.create(slug="twin", name="Twin", crumb=20)
    ana.does(hexes_world, "found", PARK)
    ben.does(twin, "found", PARK)
    walk, random = fixes_along(square(PARK, 300), spacing=60), Random(1)
    ben.send(twin, [{"lat": fix.lat, "lng": fix.lng, "time": iso(fix.time)} for fix in walk])
    for fix in sorted(walk + walk[::4], key=lambda fix: fix.time + random.uniform(0, 60)):
        assert app(token, fix).status_code == 200
    assert ana.me(hexes_world)["pending"] > 0
    later(61)
    assert land(hexes_world) == land(twin)
    assert (ana.me(hexes_world)["cells"] > 50, ana.me(hexes_world)["pending"]) == (True, 0)
    assert ana.api.get(DEVICES).json()[0]["played"] == len(walk)


def test_two_devices_at_once_draw_no_line_between_them(ana, token, hexes_world, later):
    other = ana.api.post(DEVICES, {"name": "Tablet"}).json()["token"]
    ana.does(hexes_world, "found", PARK)
    for fix in fixes_along([PARK, moved(PARK, 60)]):
        trackers.osmand(token, fix)
        trackers.osmand(other, replace(fix, lat=fix.lat + 0.002, time=fix.time + 2))
    later(61)
    assert (ana.me(hexes_world)["cells"], ana.me(hexes_world)["trail_cells"]) == (19, 0)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("", "no_position"),
        ("{", "unreadable"),
        ("[" * 100_000, "unreadable"),
        ('{"_type":"transition","lat":1,"lon":1,"tst":1}', "no_position"),
        ('{"_type":"encrypted","data":"x"}', "encrypted"),
        ('{"_type":"location","t":"p","lat":1,"lon":1}', "ping"),
        ('{"_type":"location","lat":91,"lon":1}', "bad_position"),
        ('{"_type":"location","lat":NaN,"lon":[]}', "bad_position"),
        ('{"_type":"location","lat":1,"lon":1,"tst":1e300}', "bad_time"),
        ('{"_type":"location","lat":1,"lon":1,"tst":1000}', "too_old"),
        ('{"_type":"location","lat":1,"lon":1,"acc":900}', "inaccurate"),
        (" " * 2_200_000, "too_many"),
    ],
    ids=lambda value: value[:14],
)
def test_what_cannot_be_used_is_acknowledged_and_explained(body, reason, ana, token, hexes_world):
    response = trackers.owntracks_raw(token, body)
    assert (response.status_code, response.json()) == (200, [])
    assert reasons(ana) == {reason: 1}
    assert ana.me(hexes_world)["ignored"][0]["reason"] == reason


def test_a_traccar_heartbeat_is_acknowledged(ana, token, client):
    assert client.generic("POST", "/track/osmand", f"id={token}&notificationToken=x").status_code == 200
    assert reasons(ana) == {"no_position": 1}


@pytest.mark.parametrize(
    "spell", [str, lambda t: iso(t + 7200).replace("Z", "+02:00"), lambda t: iso(t)[:-1].replace("T", "%20")]
)
def test_the_spellings_of_a_time(spell, token, fix, client, later):
    client.get(f"/track/osmand/?deviceid={token}&location=5.0E-4,9.3&timestamp={spell(fix.time)}")
    later(61)
    assert [(one.time.timestamp(), one.lat) for one in StoredFix.objects.all()] == [(fix.time, 0.0005)]


def test_overland_skips_what_is_no_fix_one_by_one(ana, token, fix, later):
    good, visit = trackers.feature(fix), trackers.feature(replace(fix, time=fix.time + 1))
    visit["properties"]["action"] = "visit"
    body = {
        "locations": [visit, {"properties": {}}, 7, good],
        "current": trackers.feature(replace(fix, lat=1)),
    }
    assert trackers.overland_raw(token, body).json() == {"result": "ok"}
    later(61)
    assert (StoredFix.objects.get().lat, reasons(ana)) == (fix.lat, {"no_position": 3})


def test_a_reported_mock_location_is_kept_for_the_moderators(token, fix, later):
    trackers.traccar_9(token, replace(fix, mock=True))
    later(61)
    assert StoredFix.objects.get().mock


@pytest.mark.parametrize("app", trackers.APPS)
def test_only_a_living_device_token_is_taken(app, ana, ben, token, fix):
    url = f"{DEVICES}/{ana.api.get(DEVICES).json()[0]['id']}"
    assert (ben.api.delete(url).status_code, ben.api.get(DEVICES).json()) == (404, [])
    assert app(ana.token, fix).status_code == 401
    assert ana.api.delete(url).status_code == 204
    assert app(token, fix).status_code == 401


def test_a_device_token_opens_nothing_else(token):
    assert APIClient(headers={"Authorization": f"Bearer {token}"}).get(DEVICES).status_code == 401


def test_passing_trouble_is_a_503_and_loses_nothing(ana, token, fix, hexes_world, monkeypatch):
    monkeypatch.setattr("trails.sources.trackers.routes.MESSAGES", (0, 60))
    assert trackers.owntracks(token, fix).status_code == 503
    assert ana.me(hexes_world)["pending"] == 0


def test_a_suspended_or_uninvited_player_is_not_played(ana, token, fix, hexes_world):
    World.objects.update(private=True)
    assert trackers.owntracks(token, fix).status_code == 200
    World.objects.update(private=False)
    players = type(ana.player).objects
    players.update(suspended_until=timezone.now() + timedelta(days=1))
    assert trackers.owntracks(token, fix).status_code == 200
    players.update(suspended_until=None)
    assert (reasons(ana), ana.me(hexes_world)["pending"]) == ({"barred": 2}, 0)


def test_the_setup_links_work(token, client, ana, fix):
    links = {setup.app: setup.link for setup in setups("http://testserver", token)}
    client.get(links["OsmAnd"].format(fix.lat, fix.lng, int(fix.time * 1000), 90))
    filled = {"%LAT": fix.lat, "%LON": fix.lng, "%TIMESTAMP": fix.time, "%ACC": 90}
    for name, value in filled.items():
        links["GPSLogger"] = links["GPSLogger"].replace(name, str(value))
    client.get(links["GPSLogger"])
    assert reasons(ana) == {"inaccurate": 2}
    settings = json.loads(b64decode(parse_qs(urlsplit(links["OwnTracks"]).query)["inline"][0]))
    assert (settings["url"], settings["password"]) == ("http://testserver/track/owntracks", token)


def test_the_page_shows_names_as_text_and_never_the_token_again(ana, token, client):
    client.force_login(ana.player)
    trackers.owntracks_raw(token, '{"_type":"encrypted"}')
    page = client.get("/devices").content.decode()
    assert ("&lt;i&gt;Pocket" in page, "encryption key" in page, token in page) == (True, True, False)


def device(person, slug="hexes"):
    return person.api.get(f"/api/v1/worlds/{slug}/devices").json()[0]


def send_all(token, fixes):
    assert trackers.overland_raw(token, {"locations": list(map(trackers.feature, fixes))}).status_code == 200


def test_a_trackers_walk_is_staked_and_its_page_says_what_it_gained(ana, token, hexes_world, later, client):
    send_all(token, fixes_along(square(PARK, 900), spacing=30))
    later(61)
    assert (ana.me(hexes_world)["cells"], device(ana)["why"]["reason"]) == (0, "no_outing")
    later(900)
    (outing,) = device(ana)["outings"]
    assert (outing["gained_m2"], device(ana)["why"]) == (ana.me(hexes_world)["area_m2"], None)
    assert outing["gained_m2"] > 600_000
    client.force_login(ana.player)
    assert "An outing of 3.6" in client.get("/devices").content.decode()


def test_a_device_in_triangles_is_told_that_positions_take_no_land(ana, later):
    token = ana.api.post("/api/v1/worlds/triangles/devices", {"name": "Pocket"}).json()["token"]
    send_all(token, fixes_along(square(PARK, 100)))
    later(61)
    assert device(ana, "triangles")["why"]["reason"] == "no_triangle"


def test_a_tracker_at_home_does_not_void_the_watchs_run(ana, token, hexes_world, later):
    send_all(token, [Fix(*moved(PARK, ago % 7), clock.now() - ago) for ago in range(3_600, 0, -300)])
    later(61)
    upload(ana, hexes_world, gpx(fixes_along(square(PARK, 900), ago=900)))
    assert ana.me(hexes_world)["area_m2"] > 600_000


def test_a_tracker_that_never_pauses_does_not_keep_another_outing_open(ana, token, hexes_world, later):
    ana.run(hexes_world, square(PARK, 900))
    for step in range(20):
        trackers.osmand(token, Fix(*moved(PARK, 5_000 + step), clock.now()))
        later(50)
    assert ana.me(hexes_world)["area_m2"] > 600_000


def test_gpsloggers_last_retry_still_finds_its_place(ana, token, client, later):
    walk = fixes_along([PARK, moved(PARK, 900)], spacing=30, ago=-300)
    link = next(setup.link for setup in setups("", token) if setup.app == "GPSLogger")
    arrivals = [(fix.time + (210 if 3 <= n < 6 else 0), n, fix) for n, fix in enumerate(walk)]
    for moment, _, fix in sorted(arrivals):
        later(moment - clock.now())
        url = link
        for name, value in {"%LAT": fix.lat, "%LON": fix.lng, "%TIMESTAMP": fix.time, "%ACC": 5}.items():
            url = url.replace(name, str(value))
        client.get(url)
    later(221)
    assert (device(ana)["played"], reasons(ana)) == (len(walk), {})


def test_only_its_owner_revokes_a_device_on_the_page(ana, ben, token, fix, client):
    url = f"/devices/{device(ana)['id']}/revoke"
    for person, status in (ben, 200), (ana, 401):
        client.force_login(person.player)
        client.post(url)
        assert trackers.osmand(token, fix).status_code == status
