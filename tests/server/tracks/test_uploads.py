import gzip
from dataclasses import replace

import pytest

from territory.models import World
from tests.support.playing import PARK, moved, play_queued, square
from tests.support.samples import QUIRKS, each_real, fit, gpx, jpeg, real, tcx
from trails.models import StoredFix
from trails.recordings import playing
from trails.recordings.models import Upload
from trails.recordings.results import route_of

from .conftest import fixes_along, send_files, upload


@pytest.fixture
def loop():
    return fixes_along(square(PARK, 300))


@each_real(lambda sample: "cells_owned" in sample)
def test_a_real_loop_takes_its_land_in_an_empty_practice_world(sample, ana, practice_world):
    result = upload(ana, practice_world, real(sample["name"]))
    cells = ana.me(practice_world)["cells"]
    assert abs(cells / sample["cells_owned"] - 1) <= 0.05
    assert (result["state"], result["gained"]["pieces"]) == ("done", cells)


def test_an_upload_is_pending_until_it_is_played_and_then_keeps_no_file(ana, hexes_world, loop):
    ana.does(hexes_world, "found", PARK)
    sent = send_files(ana, hexes_world, gpx(loop)).json()
    assert (sent["state"], ana.me(hexes_world)["pending"]) == ("queued", 1)
    playing.play_upload(sent["id"])
    assert ana.api.get(sent["url"]).json()["state"] == "playing"
    play_queued()
    me, result = ana.me(hexes_world), ana.api.get(sent["url"]).json()
    assert (me["pending"], result["state"], result["gained"]["pieces"]) == (0, "done", me["cells"] - 19)
    assert me["cells"] > 50
    assert not Upload.objects.get().content


@pytest.mark.parametrize("again", [gpx, tcx, fit, lambda fixes: gzip.compress(fit(fixes))])
def test_the_same_recording_counts_once(again, ana, practice_world, loop):
    upload(ana, practice_world, gpx([replace(fix, time=fix.time + 0.6) for fix in loop]))
    assert upload(ana, practice_world, again(loop), found=True)["reason"] == "duplicate"
    part = upload(ana, practice_world, again(loop[5:]))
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
    assert upload(ana, practice_world, gpx(loop), found=False)["reason"] == "no_land"
    assert upload(ana, hexes_world, gpx(loop), found=True)["reason"] == "not_practice"
    assert upload(ana, practice_world, gpx(loop))["gained"]["pieces"] > 50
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
    monkeypatch.setattr("trails.recordings.accepting.MAX_BYTES", 100)
    assert send_files(ana, practice_world, gpx(loop)).status_code == 413
    assert not Upload.objects.exists()


def test_a_worker_that_dies_is_replaced_and_nothing_plays_twice(
    ana, practice_world, loop, monkeypatch, later
):
    monkeypatch.setattr(playing, "STRETCH", 30)
    sent, take = send_files(ana, practice_world, gpx(loop)).json(), playing.take_fixes

    def die_in_the_second_stretch(world, player_id, fixes):
        take(world, player_id, fixes)
        if fixes[0].time > loop[0].time:
            raise MemoryError

    monkeypatch.setattr(playing, "take_fixes", die_in_the_second_stretch)
    with pytest.raises(MemoryError):
        playing.play_upload(sent["id"])
    monkeypatch.setattr(playing, "take_fixes", take)
    playing.play_upload(sent["id"])
    assert StoredFix.objects.count() == 30
    later(playing.LEASE_S + 1)
    playing.play_upload(sent["id"])
    play_queued()
    result = ana.api.get(sent["url"]).json()
    assert (StoredFix.objects.count(), result["skipped"]) == (len(loop), [])
    assert result["gained"]["pieces"] == ana.me(practice_world)["cells"] > 50


def test_an_upload_that_gets_on_outlives_any_number_of_deaths(ana, practice_world, loop, monkeypatch, later):
    monkeypatch.setattr(playing, "STRETCH", 10)
    sent, send = send_files(ana, practice_world, gpx(loop)).json(), playing._send_stretch

    def send_and_die(upload, points):
        send(upload, points)
        raise MemoryError

    with monkeypatch.context() as dying:
        dying.setattr(playing, "_send_stretch", send_and_die)
        for _ in range(playing.MAX_ATTEMPTS + 1):
            with pytest.raises(MemoryError):
                playing.play_upload(sent["id"])
            later(playing.LEASE_S + 1)
    playing.play_upload(sent["id"])
    assert StoredFix.objects.count() == len(loop)


def test_a_full_queue_only_delays_an_upload(ana, practice_world, loop, settings, later):
    settings.MAX_BACKLOG = 1
    assert upload(ana, practice_world, gpx(loop))["state"] == "reading"
    settings.MAX_BACKLOG = 1000
    later(6)
    playing.play_upload(Upload.objects.get().pk)
    play_queued()
    assert ana.me(practice_world)["cells"] > 50


def test_the_route_marks_a_ride_and_stays_together_at_the_antimeridian(ana, hexes_world):
    start = (-16.8, 179.999)
    ana.does(hexes_world, "found", start)
    ride = fixes_along([moved(start, 375), moved(start, 1875)], speed=15, spacing=75)
    upload(ana, hexes_world, gpx(fixes_along([start, moved(start, 300)], ago=165) + ride))
    route = route_of(Upload.objects.get())
    assert [line["played"] for line in route] == [True, False]
    assert all(179.99 < lng < 180.02 for line in route for _, lng in line["points"])


def test_an_upload_is_its_senders_alone(ana, ben, practice_world, loop, client):
    result = upload(ana, practice_world, gpx(loop))
    client.force_login(ben.player)
    assert (ben.api.get(result["url"]).status_code, client.get(result["page"]).status_code) == (404, 404)
    client.force_login(ana.player)
    assert client.get(result["page"]).status_code == 200
