"""Exports of other services, sent whole to the API."""

import gzip
from functools import partial
from io import BytesIO
from zipfile import ZipFile

import pytest

from territory.verify.comparing import verify
from tests.server.tracks.conftest import send_files
from tests.support import exports
from tests.support.exports import archive, run_of
from tests.support.samples import fit, gpx, tcx
from trails.models import StoredFix
from trails.outings.models import Outing
from trails.sources.archives import importing
from trails.sources.recordings.models import Part, Upload

from .conftest import ATLAS, atlas_of, do_chores, growth, imports

RUN, RIDE = run_of(2015), run_of(2016, east=2000)
SERVICES = {
    "strava": (partial(exports.strava, RUN, RIDE), ["12.gpx"]),
    "strava, with semicolons": (partial(exports.strava, RUN, RIDE, ";"), ["12.gpx"]),
    "strava, with tabs": (partial(exports.strava, RUN, RIDE, "\t"), ["12.gpx"]),
    "garmin": (partial(exports.garmin, RUN), None),
    "apple": (partial(exports.apple, RUN, RIDE), ["route_2.gpx"]),
    "google": (partial(exports.google_fit, RUN), None),
    "runkeeper": (partial(exports.runkeeper, RUN, RIDE), ["2.gpx"]),
    "a list with no header": (
        lambda: exports.archive(
            {"1.gpx": gpx(RUN), "2.gpx": gpx(RIDE), "cardioActivities.csv": "b,2020,Cycling,,2.gpx\n"}
        ),
        ["2.gpx"],
    ),
    "polar": (partial(exports.polar, RUN, RIDE), ["training-session-2.json"]),
    "new polar": (partial(exports.polar, RUN, RIDE, exports.new_polar_session), ["training-session-2.json"]),
    "one file": (partial(gpx, RUN), None),
}


@pytest.mark.parametrize(("make", "rides"), SERVICES.values(), ids=SERVICES)
def test_each_export_gives_its_run_and_nothing_else(ana, make, rides):
    result = imports(ana, make())
    assert (result["state"], result["played"]) == ("done", 1)
    assert result["files"] == ({"sport": rides} if rides else {})
    (outing,) = ana.outings(atlas_of(ana))
    assert outing["started_at"] == "2015-05-01T08:00:00Z"
    assert outing["metres"] == pytest.approx(1200, rel=0.02)
    assert 90_000 < outing["gained_m2"] == result["gained"]["area_m2"] < 135_000
    assert not StoredFix.objects.exists()
    assert not Part.objects.exists()


def test_a_bad_member_spoils_nothing_else(ana, monkeypatch):
    def fails(*_):
        raise ZeroDivisionError

    monkeypatch.setattr(importing, "read_polar", fails)
    files = {
        "first.gpx": gpx(run_of(2010)),
        "scrambled.gpx": gpx(run_of(2011)),
        "text.fit": b"hello",
        "torn.zip": archive({"in.gpx": gpx(run_of(2012))})[:-40],
        "bomb.gpx.gz": gzip.compress(bytes(1 << 20)) * 60,
        "training-session-1.json": b"{}",
        "drive.gpx": gpx(run_of(2013, side=3000, speed=20)),
        "stroll.gpx": gpx(run_of(2014, side=30)),
        "future.gpx": gpx(run_of(2098)),
        "again.tcx": tcx(run_of(2010)),
        "last.fit": fit(run_of(2015, east=1000)),
    }
    packed = bytearray(archive(files))
    packed[packed.index(b"scrambled.gpx") + 400] ^= 0xFF
    result = imports(ana, bytes(packed))
    assert result["played"] == len(result["outings"]) == 2
    assert result["files"] == {
        "damaged": ["scrambled.gpx", "torn.zip"],
        "unknown_format": ["text.fit"],
        "too_large": ["bomb.gpx.gz"],
        "failed": ["training-session-1.json"],
        "riding": ["drive.gpx"],
        "too_short": ["stroll.gpx"],
        "future": ["future.gpx"],
        "duplicate": ["again.tcx"],
    }


def nested(depth):
    return archive({"in.zip": nested(depth - 1)}) if depth else gpx(run_of(2011))


def many(count):
    return archive(dict.fromkeys(map(str, range(count)), b""))


def claiming(size, name):
    """A ZIP whose list says that each of its two files is this large."""
    with ZipFile(packed := BytesIO(), "w") as opened:
        for number in "12":
            opened.writestr(number + name, b"")
            opened.getinfo(number + name).file_size = size
    return packed.getvalue()


@pytest.mark.parametrize(
    ("in_atlas", "make", "status"),
    [
        (True, lambda: archive({"a.zip": many(19_999)}), 202),
        (True, lambda: archive({"a.zip": many(19_999), "b": b""}), 422),
        (True, partial(nested, 3), 202),
        (True, partial(nested, 4), 422),
        (True, partial(claiming, 3 << 30, ".gpx"), 413),
        (True, partial(claiming, 3 << 30, ".mp4"), 202),
        (True, partial(claiming, 600 << 20, ".zip"), 413),
        (False, partial(many, 1000), 202),
        (False, partial(many, 1001), 422),
        (False, partial(nested, 3), 202),
        (False, partial(nested, 4), 422),
        (False, partial(claiming, 30 << 20, ".fit"), 413),
    ],
)
def test_a_zip_past_a_limit_is_refused_at_once(ana, hexes_world, in_atlas, make, status):
    sent = send_files(ana, atlas_of(ana) if in_atlas else hexes_world, content := make())
    reason = {202: None, 413: "too_large", 422: "too_complex"}[status]
    assert (sent.status_code, sent.json()["reason"]) == (status, reason)
    assert b"".join(Part.objects.values_list("data", flat=True)) == (b"" if reason else content)


@pytest.mark.parametrize(
    ("more", "reason"),
    [
        ({"deep.zip": nested(2)}, None),
        ({"deep": nested(3)}, "too_complex"),
        ({"many.zip": many(50)}, "too_complex"),
        ({"large.gpx": bytes(1_000_000)}, "too_large"),
    ],
)
def test_the_reader_too_checks_the_limits_before_anything_is_played(ana, monkeypatch, more, reason):
    monkeypatch.setattr(importing, "Budget", partial(importing.Budget, members=50, unpacked=1_000_000))
    runs = {f"{day}.gpx": gpx(run_of(2010, day=day)) for day in range(1, 13)}
    result = imports(ana, archive(runs | more))
    assert (result["reason"], Outing.objects.count()) == (reason, 0 if reason else 13)


def begin(person, runs):
    """An import that has stored its first outings."""
    files = {f"{day}.gpx": gpx(run_of(2010, east=400 * day, day=day)) for day in range(1, runs + 1)}
    send_files(person, atlas_of(person), archive(files))
    steps = importing.play(Upload.objects.get())
    while not Outing.objects.exists():
        next(steps)
    assert Outing.objects.count() < runs
    return steps


def test_an_import_whose_worker_died_goes_on_and_verifies(ana):
    begin(ana, 12).close()
    assert ana.me(atlas_of(ana))["pending"]
    do_chores()
    assert ana.api.get(f"{ATLAS}/imports").json() == {"waiting": 0, "played": 12, "skipped": []}
    assert growth(ana)["outings"] == len(Upload.objects.get().outings) == 12
    assert ana.me(atlas_of(ana))["pending"] == 0
    assert verify() == []


def test_a_cancelled_import_keeps_what_was_played(ana):
    steps = begin(ana, 12)
    played = Outing.objects.count()
    assert ana.api.delete(f"{ATLAS}/imports").status_code == 204
    list(steps)
    assert (Outing.objects.count(), Upload.objects.get().reason) == (played, "cancelled")
    assert not Part.objects.exists()


def test_a_whole_outing_replaces_its_parts_and_a_part_is_a_duplicate(ana):
    run = run_of(2010, side=600)
    assert imports(ana, archive({"1.gpx": gpx(run[:50]), "2.gpx": gpx(run[60:110])}))["played"] == 2
    assert imports(ana, gpx(run))["played"] == 1
    assert imports(ana, fit(run[:100]))["reason"] == "duplicate"
    figures = growth(ana)
    assert (figures["outings"], figures["metres"]) == (1, pytest.approx(2400, rel=0.02))
    assert figures["area_m2"] > 600**2
    assert {step["outing"] for step in figures["steps"]} == {Outing.objects.get().pk}
