import gzip
from dataclasses import replace

import pytest

from territory.models import PlayedCommand, World
from territory.rules.walking import Fix
from tests.support.people import browser_of
from tests.support.playing import PARK, moved, play_queued, square
from tests.support.samples import QUIRKS, fit, gpx, jpeg, tcx
from trails.models import QuietZone, StoredFix, Tally
from trails.outings.models import Outing
from trails.sources.recordings.drawing import route_of
from trails.sources.recordings.importer import Importer
from trails.sources.recordings.models import Part, Upload

from .conftest import fixes_along, send_files, upload

LOOP = square(PARK, 800)


@pytest.fixture
def loop():
    return fixes_along(square(PARK, 300))


def test_an_upload_is_pending_until_it_is_played_and_then_keeps_no_file(ana, hexes_world, loop):
    ana.does(hexes_world, "found", PARK)
    sent = send_files(ana, hexes_world, gpx(loop)).json()
    assert (sent["state"], ana.me(hexes_world)["pending"]) == ("queued", 1)
    Importer().work()
    assert ana.api.get(sent["url"]).json()["state"] == "playing"
    play_queued()
    me, result = ana.me(hexes_world), ana.api.get(sent["url"]).json()
    assert (me["pending"], result["state"], result["gained"]["pieces"]) == (0, "done", me["cells"] - 19)
    assert me["cells"] > 50
    assert not Part.objects.exists()


@pytest.mark.parametrize("again", [gpx, tcx, fit, lambda fixes: gzip.compress(fit(fixes))])
def test_the_same_recording_counts_once(again, ana, practice_world, loop):
    upload(ana, practice_world, gpx([replace(fix, time=fix.time + 0.6) for fix in loop]), found=True)
    assert upload(ana, practice_world, again(loop), found=True)["reason"] == "duplicate"
    part = upload(ana, practice_world, again(loop[5:]))
    assert (part["state"], part["reason"]) == ("refused", "duplicate")
    assert [(one["reason"], one["count"]) for one in part["skipped"]] == [("duplicate", len(loop) - 5)]


def test_an_old_recording_does_not_cut(ana, ben, hexes_world):
    ana.does(hexes_world, "found", PARK)
    ben.does(hexes_world, "found", rival := moved(PARK, 300, -300))
    ben.run(hexes_world, [rival, moved(PARK, 300, 300)])
    upload(ana, hexes_world, gpx(fixes_along([PARK, moved(PARK, 600)], ago=3600)))
    assert min(person.me(hexes_world)["trail_cells"] for person in (ana, ben)) > 5


def test_ground_covered_in_a_pause_is_not_walked(ana, practice_world):
    way = fixes_along([PARK, moved(PARK, 900)])
    upload(ana, practice_world, gpx(way[:3], way[-3:]))
    assert ana.me(practice_world)["trail_cells"] == 0


def test_the_practice_world_founds_only_if_asked_or_needed(ana, practice_world, hexes_world, loop):
    assert upload(ana, hexes_world, gpx(loop), found=True)["reason"] == "not_practice"
    assert upload(ana, practice_world, gpx(loop), found=True)["gained"]["pieces"] > 50
    away = [moved(PARK, 5000), moved(PARK, 5030)]
    assert upload(ana, practice_world, gpx(fixes_along(away, ago=9_000)))["gained"]["pieces"] == 0
    assert (
        upload(ana, practice_world, gpx(fixes_along(away, ago=19_000)), found=True)["gained"]["pieces"] == 19
    )


@pytest.mark.parametrize(
    ("name", "reason", "words"),
    [
        ("bom.gpx", "too_old", "May 4, 2024"),
        ("week-rollover.gpx", "too_old", "week rollover"),
        ("no-times.gpx", "planned", "planned route"),
        ("indoor-no-gps.fit", "no_positions", "indoor"),
        ("zero-seconds.jpg", "wrong_game", "triangle game"),
        ("index.json", "unknown_format", "not a GPX"),
    ],
)
def test_a_refusal_is_a_sentence(name, reason, words, ana, hexes_world):
    result = upload(ana, hexes_world, (QUIRKS / name).read_bytes())
    assert (result["reason"], words in result["message"]) == (reason, True)
    assert ana.me(hexes_world)["pending"] == 0


def test_what_is_refused_at_the_door_is_not_stored(ana, practice_world, loop, monkeypatch):
    assert upload(ana, practice_world)["reason"] == "invalid"
    assert upload(ana, practice_world, b"\x89PNG\r\n")["reason"] == "unknown_format"
    assert upload(ana, practice_world, gpx(loop), jpeg(loop[0]))["reason"] == "one_at_a_time"
    World.objects.update(uploads=False)
    assert upload(ana, practice_world, gpx(loop))["reason"] == "uploads_off"
    monkeypatch.setattr("trails.sources.recordings.accepting.MAX_BYTES", 100)
    assert send_files(ana, practice_world, gpx(loop)).status_code == 413
    assert not Upload.objects.exists()


def test_the_route_marks_a_ride_and_stays_together_at_the_antimeridian(ana, hexes_world):
    start = (-16.8, 179.999)
    ana.does(hexes_world, "found", start)
    ride = fixes_along([moved(start, 375), moved(start, 1875)], speed=15, spacing=75)
    upload(ana, hexes_world, gpx(fixes_along([start, moved(start, 300)], ago=165) + ride))
    route = route_of(Upload.objects.get())
    assert [line["played"] for line in route] == [True, False]
    assert all(179.99 < lng < 180.02 for line in route for _, lng in line["points"])


def test_an_upload_is_its_senders_alone(ana, ben, practice_world, loop, client):
    result = upload(ana, practice_world, gpx(loop), found=True)
    client.force_login(ben.player)
    assert (ben.api.get(result["url"]).status_code, client.get(result["page"]).status_code) == (404, 404)
    client.force_login(ana.player)
    assert client.get(result["page"], follow=True).status_code == 200


def test_a_first_run_needs_no_base_and_ends_on_the_finish_screen(ana, hexes_world):
    run = gpx(fixes_along(LOOP)).replace(b"<trkseg>", b'<trkseg><trkpt lat="1" lon="1"/>')
    result = upload(ana, hexes_world, run[:-30])
    (outing,) = ana.outings(hexes_world)
    assert result["outings"] == [outing["id"]]
    assert result["gained"]["area_m2"] == outing["gained_m2"] == ana.me(hexes_world)["area_m2"] > 550_000
    page = browser_of(ana.player).get(result["page"], follow=True)
    assert page.redirect_chain == [(f"/outings/{outing['id']}/", 302)]
    assert ("cut short" in page.text, "a position but no time" in page.text) == (True, True)


def test_a_file_of_two_outings_leads_to_both(ana, hexes_world):
    runs = fixes_along(LOOP, ago=90_000), fixes_along(square(moved(PARK, 3_000), 800))
    result = upload(ana, hexes_world, gpx(*runs))
    outings, page = ana.outings(hexes_world), browser_of(ana.player).get(result["page"]).text
    assert [one["gained_m2"] > 550_000 and f"/outings/{one['id']}/" in page for one in outings] == [True] * 2
    assert ana.api.delete(result["url"]).status_code == 204
    assert not any(model.objects.exists() for model in (Upload, Outing, StoredFix, Tally))
    assert upload(ana, hexes_world, gpx(*runs))["reason"] == "duplicate"


@pytest.mark.parametrize("deleted", [False, True])
@pytest.mark.parametrize(
    ("cause", "reason"),
    [({"stake": "off"}, "trails_only"), ({"max_speed_kmh": 5}, "riding"), ({"max_age_s": 60}, "too_old")],
    ids=["no stakes", "riding", "too old"],
)
def test_a_recording_that_took_nothing_plays_once_the_cause_is_gone(cause, reason, deleted, ana, hexes_world):
    run, settings = gpx(fixes_along(LOOP, ago=600)), World.objects.values(*cause).get(pk=hexes_world.pk)
    World.objects.update(**cause)
    result = upload(ana, hexes_world, run)
    assert (result["reason"] or result["why"]["reason"], result["gained"]["pieces"]) == (reason, 0)
    if deleted:
        urls = [f"/api/v1/worlds/hexes/outings/{key}" for key in result["outings"]] or [result["url"]]
        assert (ana.api.delete(*urls).status_code, Upload.objects.count()) == (204, 0)
    World.objects.update(**settings)
    assert upload(ana, hexes_world, run)["gained"]["area_m2"] > 550_000
    assert [one["metres"] for one in ana.outings(hexes_world)] == [pytest.approx(3_200, abs=20)]
    assert upload(ana, hexes_world, run)["reason"] == "duplicate"


def test_the_same_loop_on_another_day_is_already_yours(ana, hexes_world):
    upload(ana, hexes_world, gpx(fixes_along(LOOP, ago=90_000)))
    again = fixes_along(LOOP)
    assert upload(ana, hexes_world, gpx(again))["why"]["reason"] == "already_yours"
    assert upload(ana, hexes_world, gpx(again[:100]))["reason"] == "duplicate"
    assert len(ana.outings(hexes_world)) == 2


def test_a_quiet_zone_is_named_and_no_line_is_drawn_through_it(ana, hexes_world):
    lat, lng = moved(PARK, 350)
    zone = QuietZone.objects.create(player=ana.player, lat=lat, lng=lng, radius_m=300)
    result = upload(ana, hexes_world, gpx(across := fixes_along([PARK, moved(PARK, 700)])))
    assert (result["why"]["reason"], len(route_of(Upload.objects.get()))) == ("quiet", 2)
    zone.delete()
    upload(ana, hexes_world, gpx(across))
    assert [one["metres"] for one in ana.outings(hexes_world)] == [pytest.approx(700, abs=5)]


def test_a_short_stroll_is_no_outing(ana, hexes_world):
    result = upload(ana, hexes_world, gpx(fixes_along([PARK, moved(PARK, 150)])))
    assert (result["why"]["reason"], result["outings"]) == ("too_short", [])
    assert "less than 200 m" in browser_of(ana.player).get(result["page"]).text


def test_times_are_in_the_readers_zone(ana, hexes_world):
    ana.api.cookies["zone"] = "Asia/Tokyo"
    result = upload(ana, hexes_world, gpx([Fix(*PARK, 1_714_809_600), Fix(*PARK, 1_714_809_601)]))
    assert "May 4, 2024, 5 p.m., which" in result["message"]
    ana.api.force_login(ana.player)
    page = ana.api.get(result["page"]).text
    assert (page.count("May 4, 2024, 5 p.m."), "UTC" in page) == (2, False)


def test_an_upload_to_practice_puts_no_base_at_the_door_unasked(ana, practice_world):
    assert upload(ana, practice_world, gpx(fixes_along(square(PARK, 1200))))["gained"]["pieces"] > 100
    assert not PlayedCommand.objects.filter(kind="found").exists()
