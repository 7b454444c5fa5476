from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.matches import Game
from tests.support.playing import play_queued
from trails.matches import closing
from trails.matches.closing import AWAY_S, follow_clocks


@pytest.fixture
def game(ana):
    return Game(ana.api)


@pytest.fixture
def later(monkeypatch):
    """Moves the clock on, and lets the server follow it: all along, unless it was `down` until then."""

    def move(down=False, **span):
        monkeypatch.setattr(closing, "AWAY_S", AWAY_S if down else 10**9)
        then = timezone.now() + timedelta(**span)
        monkeypatch.setattr(timezone, "now", lambda: then)
        for _ in range(2):
            follow_clocks()
            play_queued()

    return move
