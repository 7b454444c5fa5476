"""The cast of the server's tests. Commands are played in the test's own process, by `play_queued`."""

import time
from datetime import timedelta
from random import Random
from threading import get_ident
from types import SimpleNamespace

import pytest
from django.db.backends.signals import connection_created
from django.utils import timezone

from config.lib.broker import broker
from territory.models import World
from territory.shards.drain import tables_in_memory
from tests.support.playing import Person, play_queued


@pytest.fixture(autouse=True)
def _fresh(monkeypatch, request):
    monkeypatch.setattr("trails.outings.doorsteps.RANDOM", Random(request.node.name))
    broker().flushdb()
    # An allowance is counted in windows of the clock, and a test must not meet the end of one.
    hour = time.time() // 3600 * 3600
    monkeypatch.setattr("config.lib.rates.time", SimpleNamespace(time=lambda: hour))
    tables_in_memory.clear()
    # Nobody listens to the broker here, so a move that waits for its result plays the queue itself.
    monkeypatch.setattr("territory.shards.moves.sleep", lambda seconds: play_queued())


@pytest.fixture(autouse=True)
def _close_connections_of_threads():
    """The threads of asgiref and of the sockets outlive a test, and must bring no connection to the next."""
    ours, opened = get_ident(), []

    def note(connection, **_):
        if get_ident() != ours:
            opened.append(connection)

    connection_created.connect(note)
    yield
    connection_created.disconnect(note)
    for connection in opened:
        if line := connection.connection:
            connection.inc_thread_sharing()
            with line.lock:  # Its thread may be in the middle of a query.
                connection.close()
            connection.dec_thread_sharing()


@pytest.fixture
def wait(monkeypatch):
    """Moves the clock on by some minutes."""

    def move(minutes):
        now = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(minutes=minutes))

    return move


@pytest.fixture
def hexes_world(db):
    return World.objects.get(slug="hexes")


@pytest.fixture
def practice_world(db):
    return World.objects.get(slug="practice")


@pytest.fixture
def ana(db):
    return Person("ana")


@pytest.fixture
def ben(db):
    return Person("ben")
