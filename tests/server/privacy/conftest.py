"""Looking through the whole database, and two worlds in full swing."""

import struct
import zlib
from contextlib import suppress
from datetime import timedelta

import pytest
from celery import current_app
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core import signing
from django.db import connection
from django.utils import timezone

from config.lib.sql import query
from players.models import Player
from territory.models import World
from tests.support.people import PASSWORD
from tests.support.playing import Person, play_queued


def _readable(value):
    if isinstance(value, bytes | memoryview):
        with suppress(zlib.error):
            value = zlib.decompress(value)
        return f"{bytes(value).decode(errors='replace')} {value.hex()}"
    if isinstance(value, str) and value.count(":") == 2:
        with suppress(signing.BadSignature):
            return str(signing.loads(value, salt="django.contrib.sessions.SessionStore"))
    return str(value)


def tables_holding(*needles):
    """Reads every table there is, deflated and signed columns included."""
    wanted, found = [str(needle).lower() for needle in needles], set()
    for table in set(connection.introspection.table_names()) - {"spatial_ref_sys"}:
        text = " ".join(
            _readable(value) for row in query(f'SELECT * FROM "{table}"') for value in row
        ).lower()
        if any(needle in text for needle in wanted):
            found.add(table)
    return found


def traces(*places):
    """How the latitudes of these places would be written: in degrees or millionths, as text or as bytes."""
    spellings = []
    for lat, lng in places:
        x, y = round(lng * 1e6), round(lat * 1e6)
        spellings += [repr(lat)[:11], y, struct.pack("<2i", x, y).hex(), struct.pack("<d", y / 1e6).hex()[4:]]
    return spellings


def with_password(name):
    person = Person(name)
    Player.objects.filter(pk=person.player.pk).update(password=make_password(PASSWORD))
    person.player.refresh_from_db()
    return person


def do_chores():
    """Runs all that the clock would, the most frequent first."""
    current_app.loader.import_default_modules()
    for task in sorted(settings.RECURRING_TASKS, key=settings.RECURRING_TASKS.get):
        current_app.tasks[task].run()
        play_queued()


@pytest.fixture
def days_later(monkeypatch):
    def move(days):
        moment = timezone.now() + timedelta(days=days)
        monkeypatch.setattr(timezone, "now", lambda: moment)
        do_chores()

    return move


@pytest.fixture
def triangles_world(db):
    return World.objects.get(slug="triangles")
