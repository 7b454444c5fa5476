from contextlib import closing
from dataclasses import replace
from itertools import accumulate, pairwise, starmap
from math import cos, sin, tau
from random import Random

import pytest
from django.db import connections

from config.lib import clock
from territory.models import World
from territory.moderation.models import Report
from territory.moderation.reports import forget_old_tracks
from territory.rules.sphere import distance_m
from territory.rules.walking import Fix
from tests.server.tracks.conftest import upload
from tests.support.playing import PARK, moved, play_queued, square, track
from tests.support.samples import each_real, gpx, real
from trails.fairplay import patrol
from trails.fairplay.models import Watch
from trails.fairplay.unread import PATROL_LOCK, behind_s
from trails.intake.taking import take_fixes
from trails.models import StoredFix, Walker
from trails.sources.recordings.readers import read_file

from .conftest import change, pieces

FAR = moved(PARK, 30_000)


def kinds():
    return list(Report.objects.order_by("pk").values_list("kind", flat=True))


def walk(person, world, start, ago=0, **fields):
    """Two minutes on foot, with a receiver's noise."""
    random, end = Random(1), clock.now() - ago
    fixes = [
        replace(Fix(*moved(start, 1.4 * t + random.gauss(0, 3)), end - 120 + t), **fields)
        for t in range(0, 121, 5)
    ]
    take_fixes(world, person.player.pk, fixes)
    play_queued()


def test_a_teleport_is_reported_once_with_both_walks_drawn(ana, world, later):
    walk(ana, world, PARK, ago=150)
    walk(ana, world, FAR)
    assert kinds() == []
    later(minutes=1)
    walk(ana, world, moved(FAR, 200), ago=-50)
    later(minutes=10)
    report = Report.objects.get()
    assert (report.kind, report.player, report.world, report.reporter) == (
        "teleport",
        ana.player,
        world,
        None,
    )
    assert (report.track[0][:2], report.track[-1][:2]) == (
        pytest.approx(PARK, abs=0.001),
        pytest.approx(moved(FAR, 170), abs=0.001),
    )
    assert report.note.startswith("29.8")


def test_a_teleport_is_seen_across_a_pause_and_a_reload(ana, world, later):
    walk(ana, world, PARK, source="page:a")
    later(minutes=1)
    later(hours=2)
    walk(ana, world, (48.85, 2.35), source="page:b")
    later(minutes=1)
    assert kinds() == ["teleport"]


def test_a_train_ride_and_a_second_device_are_not_reported(ana, world, later):
    walk(ana, world, PARK, source="page:a")
    later(minutes=25)
    walk(ana, world, FAR, source="page:b")
    later(minutes=3)
    walk(ana, world, PARK, source="device:1")
    later(minutes=10)
    assert StoredFix.objects.values("source").distinct().count() == 3
    assert kinds() == []


def test_a_mock_location_is_reported_each_day_and_punishes_nobody(ana, hexes_world, later):
    ana.does(hexes_world, "found", PARK)
    for day in (1, 2):
        ana.send(hexes_world, [fix | {"mock": True} for fix in track(square(PARK, 150))])
        later(days=1)
        assert kinds() == ["mock"] * day
    assert pieces(hexes_world, ana.side) > 19
    assert set(ana.news(hexes_world)) == {"founded", "captured"}


def test_a_steady_track_is_seen_though_it_comes_in_parts(ana, world, later, monkeypatch):
    monkeypatch.setattr(patrol, "FIXES_AT_ONCE", 7)
    for part in range(3):
        assert kinds() == []
        later(minutes=10)
        ana.run(world, [moved(PARK, 360 * part), moved(PARK, 360 * part + 360)], speed=0.6, spacing=18.001)
        later(seconds=0)
    later(minutes=10)
    assert kinds() == ["steady"]


@pytest.mark.parametrize(("minutes", "expected"), [(2, ["teleport"]), (25, [])])
def test_a_teleport_between_triangle_moves_is_seen_without_any_fix(ana, later, minutes, expected):
    world = World.objects.get(slug="triangles")
    change(world, found_every_hours=None)
    ana.does(world, "found", FAR)
    later(hours=1)
    ana.does(world, "found", PARK)
    later(minutes=minutes)
    ana.does(world, "p1", FAR)
    later(minutes=10)
    later(minutes=10)
    assert kinds() == expected
    for report in Report.objects.all():
        assert [point[:2] for point in report.track] == [pytest.approx(list(at)) for at in (PARK, FAR)]
    assert len(ana.me(world)["draft"]) == 1


def test_a_loop_by_car_takes_nothing_and_bans_nobody(ana, hexes_world, later):
    ana.does(hexes_world, "found", PARK)
    ana.run(hexes_world, square(PARK, 700), speed=11, spacing=40)
    later(minutes=1)
    assert (pieces(hexes_world, ana.side), kinds()) == (19, [])
    later(hours=1)
    ana.run(hexes_world, square(PARK, 150))
    assert pieces(hexes_world, ana.side) > 19


def test_a_loop_drawn_in_a_planner_is_flagged(ana, hexes_world, later):
    """It has few points, unevenly apart, and whole seconds that make 10 km/h."""
    corners = [
        moved(PARK, 900 * sin(a), 900 - 900 * cos(a)) for a in (tau * (n / 20) ** 1.3 for n in range(21))
    ]
    along, start = accumulate(starmap(distance_m, pairwise(corners)), initial=0), clock.now() // 1 - 3600
    route = [Fix(*corner, start + round(m * 0.36)) for corner, m in zip(corners, along, strict=True)]
    ana.does(hexes_world, "found", PARK)
    upload(ana, hexes_world, gpx(route))
    later(minutes=1)
    report = Report.objects.get()
    assert (report.kind, len(report.track), "10.0 km/h" in report.note) == ("steady", 21, True)


def test_an_honest_walk_is_read_without_being_judged_and_the_wait_is_shown(ana, world, later, monkeypatch):
    monkeypatch.setattr(patrol, "flag", lambda *judged: pytest.fail("judged"))
    walk(ana, world, PARK)
    later(minutes=3)
    assert behind_s() == 0
    walk(ana, world, moved(PARK, 200))
    later(minutes=4)
    assert behind_s() == 240
    later(minutes=1)
    assert (behind_s(), Watch.objects.get().last_fix) == (0, StoredFix.objects.latest("pk").pk)


def test_a_walker_whom_another_machine_reads_is_passed_over(ana, ben, hexes_world, later):
    for person in ana, ben:
        walk(person, hexes_world, PARK, mock=True)
    hers = Walker.objects.get(player=ana.player).pk
    with closing(connections.create_connection("default")) as other:
        other.cursor().execute(f"BEGIN; SELECT pg_advisory_xact_lock({PATROL_LOCK}, {hers})")
        later(minutes=1)
        assert Report.objects.get().player == ben.player
        other.cursor().execute("COMMIT")
    later(minutes=1)
    assert kinds() == ["mock"] * 2


def test_practice_is_not_watched(ana, practice_world, later):
    walk(ana, practice_world, PARK, mock=True)
    later(minutes=1)
    assert kinds() == []


def test_a_reports_track_goes_when_its_first_fix_is_30_days_old(ana, hexes_world, later):
    walk(ana, hexes_world, PARK, ago=20 * 3600, mock=True)
    later(minutes=1)
    for wait, kept in (({"days": 29}, True), ({"hours": 5}, False)):
        later(**wait)
        forget_old_tracks()
        report = Report.objects.get()
        assert (bool(report.track), bool(report.lat)) == (kept, kept)


def play_recording(person, world, name, later):
    """Founds at its start, and uploads it five minutes after it ended."""
    points = read_file(real(name)).points
    later(to=clock.moment(points[-1].time + 300))
    person.does(world, "found", (points[0].lat, points[0].lng))
    result = upload(person, world, real(name))
    later(minutes=1)
    return result


@each_real(lambda sample: "cells_owned" in sample)
def test_a_real_loop_on_foot_is_neither_stopped_nor_flagged(ana, hexes_world, later, sample):
    play_recording(ana, hexes_world, sample["name"], later)
    assert pieces(hexes_world, ana.side) == pytest.approx(sample["cells_owned"], rel=0.05)
    assert kinds() == []


def test_the_real_car_loop_is_stopped(ana, hexes_world, later):
    result = play_recording(ana, hexes_world, "car-loop-3k-etrex.gpx", later)
    assert "riding" in [one["reason"] for one in result["skipped"]]
    assert pieces(hexes_world, ana.side) < 25


def test_the_real_car_makes_no_triangle(ana, later):
    world, points = World.objects.get(slug="triangles"), read_file(real("car-loop-3k-etrex.gpx")).points
    third, answers = len(points) // 3, []
    for do, point in zip(("found", "p1", "p2", "p3"), [points[0], *points[::third]], strict=False):
        later(to=clock.moment(point.time))
        answers.append(ana.move(world, do, (point.lat, point.lng)).json().get("reason"))
    assert "too_fast" in answers


def test_the_real_drawn_loop_is_flagged(ana, hexes_world, later):
    play_recording(ana, hexes_world, "planned-loop-fake-times.gpx", later)
    assert kinds() == ["steady"]
    assert len(Report.objects.get().track) > 30
