import time
from types import SimpleNamespace

import pytest

from config.lib import rates
from players.signals import access_changed
from tests.support.people import person


@pytest.fixture(autouse=True)
def clock(db, monkeypatch):
    """Allowances are counted in a window that does not turn over by itself."""
    clock = SimpleNamespace(now=time.time() // 3600 * 3600)
    monkeypatch.setattr(rates, "time", SimpleNamespace(time=lambda: clock.now))
    return clock


@pytest.fixture
def ann():
    return person("ann")


@pytest.fixture
def rechecked():
    """The players whose sockets were told to check their access."""
    ids = []

    def note(player_id, **_):
        ids.append(player_id)

    access_changed.connect(note)
    yield ids
    access_changed.disconnect(note)
