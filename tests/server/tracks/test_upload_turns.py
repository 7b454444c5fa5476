"""Uploads share one worker, and outlive it."""

import errno
from contextlib import closing
from itertools import count
from unittest.mock import Mock

import pytest
from django.db import OperationalError, connections
from psycopg.errors import DiskFull

from config.lib import leases, sql
from tests.support.playing import PARK, moved, play_queued, square
from tests.support.samples import gpx
from trails.models import StoredFix
from trails.sources.recordings import importer, playing, storage
from trails.sources.recordings.importer import Importer
from trails.sources.recordings.models import Part, Upload

from .conftest import fixes_along, send_files


@pytest.fixture
def loop():
    return fixes_along(square(PARK, 300))


@pytest.fixture
def sent(ana, practice_world, loop, monkeypatch):
    monkeypatch.setattr(storage, "PART_BYTES", 1_000)
    monkeypatch.setattr(playing, "STRETCH", 10)
    return send_files(ana, practice_world, gpx(loop), found=True).json()


def assert_played_once(ana, world, sent, loop):
    play_queued()
    result = ana.api.get(sent["url"]).json()
    assert (StoredFix.objects.count(), result["skipped"], Part.objects.count()) == (len(loop), [], 0)
    assert result["gained"]["pieces"] == ana.me(world)["cells"] > 50


@pytest.mark.parametrize("death", [SystemExit, OperationalError])
def test_an_upload_goes_on_at_once_after_any_number_of_deaths(
    death, ana, practice_world, sent, loop, monkeypatch
):
    take, calls = playing.take_fixes, count()

    def die_in_every_second_stretch(*given, **named):
        receipt = take(*given, **named)
        if next(calls) % 2:
            raise death
        return receipt

    with monkeypatch.context() as dying:
        dying.setattr(playing, "take_fixes", die_in_every_second_stretch)
        for deaths in range(1, playing.MAX_ATTEMPTS + 2):
            with pytest.raises(death):
                Importer().work()
            assert Upload.objects.get().sent == 10 * deaths
    Importer().work()
    assert_played_once(ana, practice_world, sent, loop)


def test_an_upload_is_left_to_the_machine_that_has_begun_it(ana, practice_world, sent, loop):
    with closing(connections.create_connection("default")) as other:
        with pytest.MonkeyPatch.context() as there:
            there.setattr(sql, "connection", other)
            assert leases.take(f"upload:{sent['id']}")
        Importer().see_through()
        assert Upload.objects.get().attempts == Upload.objects.get().sent == 0
        other.cursor().execute("SELECT pg_advisory_unlock_all()")
    Importer().see_through()
    assert_played_once(ana, practice_world, sent, loop)


def refused_by_the_database():
    try:
        raise OperationalError from DiskFull()
    except OperationalError as error:
        return error


@pytest.mark.parametrize("full", [OSError(errno.ENOSPC, "full"), refused_by_the_database()])
def test_an_upload_outlasts_a_full_disk(ana, practice_world, sent, loop, monkeypatch, full):
    with monkeypatch.context() as meanwhile:
        meanwhile.setattr(playing, "take_fixes", Mock(side_effect=full))
        for _ in range(playing.MAX_ATTEMPTS + 1):
            with pytest.raises(type(full)):
                Importer().work()
    Importer().work()
    assert_played_once(ana, practice_world, sent, loop)


def test_a_file_that_breaks_the_reader_is_refused_and_holds_up_nobody(ana, sent, monkeypatch):
    monkeypatch.setattr(playing, "reading", lambda file: 1 / 0)
    Importer().work()
    assert (ana.api.get(sent["url"]).json()["reason"], Part.objects.count()) == ("failed", 0)


def test_a_full_queue_only_delays_an_upload(ana, practice_world, sent, loop, settings, later):
    settings.MAX_BACKLOG, worker = 1, Importer()
    worker.work()
    assert ana.api.get(sent["url"]).json()["state"] == "reading"
    settings.MAX_BACKLOG = 1000
    later(6)
    worker.work()
    assert_played_once(ana, practice_world, sent, loop)


def test_long_files_keep_nobody_else_waiting(ana, ben, practice_world, hexes_world, monkeypatch):
    """Each step counts as a turn, so the order does not depend on the machine's speed."""
    monkeypatch.setattr(importer, "monotonic", count().__next__)
    for _ in range(2):
        send_files(ana, practice_world, b"<gpx>" + b"<a>%b</a>" % (b"x" * 1_000) * 4_000)
    worker = Importer()
    for _ in range(20):
        worker.take_one()
    short = send_files(ben, hexes_world, gpx(fixes_along([moved(PARK, 9), PARK]))).json()
    for _ in range(8):
        worker.take_one()
    states = dict(Upload.objects.values_list("pk", "state"))
    assert (states.pop(short["id"]) != "waiting", list(states.values())) == (True, ["waiting"] * 2)
