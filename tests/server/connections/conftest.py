from datetime import timedelta

import pytest
from django.utils import timezone

from tests.server.tracks.conftest import fixes_along
from tests.support.intervals import KEY, IntervalsService
from tests.support.people import browser_of
from tests.support.playing import PARK, moved, play_queued, square
from tests.support.samples import fit
from trails.sources.connections import arrivals, fetching, intervals
from trails.sources.recordings.importer import Importer


def loop(number=0, ago=600):
    """Each number has a place and an hour of its own."""
    return fixes_along(square(moved(PARK, 3000 * number), 700), ago=ago + 3600 * number, spacing=40)


def add_run(service, number=0, ago=600, **fields):
    fixes = loop(number, ago)
    return service.add(fixes[0].time, fit(fixes), **fields)


def do_chores():
    fetching.check_all_due()
    Importer().work()
    play_queued()
    arrivals.follow_uploads()


def connect(person, key=KEY, world="hexes"):
    return browser_of(person.player).post("/connections/intervals", {"key": key, "world": world})


def page_of(person):
    return browser_of(person.player).get("/connections").text


def outings_of(person):
    return person.api.get("/api/v1/worlds/hexes/outings").json()["outings"]


@pytest.fixture
def service(db, settings, monkeypatch):
    monkeypatch.setattr(intervals, "SERVER_CALLS", (1000, 1))
    with IntervalsService() as running:
        settings.INTERVALS_URL = running.origin
        yield running


@pytest.fixture
def after(monkeypatch):
    """Moves the clock on, and does the chores."""

    def move(**span):
        moment = timezone.now() + timedelta(**span)
        monkeypatch.setattr(timezone, "now", lambda: moment)
        do_chores()

    return move
