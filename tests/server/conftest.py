"""The cast of the server's tests. Commands are played in the test's own process, by `play_queued`."""

from random import Random

import pytest

from config.lib.broker import broker
from territory.models import World
from territory.shards.drain import tables_in_memory
from tests.support.playing import Person, play_queued


@pytest.fixture(autouse=True)
def _fresh(monkeypatch, request):
    monkeypatch.setattr("trails.outings.doorsteps.RANDOM", Random(request.node.name))
    broker().flushdb()
    tables_in_memory.clear()
    # Nobody listens to the broker here, so a move that waits for its result plays the queue itself.
    monkeypatch.setattr("territory.shards.moves.sleep", lambda seconds: play_queued())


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
