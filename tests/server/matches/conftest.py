from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.matches import Game
from tests.support.playing import play_queued
from trails.matches.closing import follow_clocks


@pytest.fixture
def game(ana):
    return Game(ana.api)


@pytest.fixture
def later(monkeypatch):
    """Moves the clock on, and lets the server follow it."""

    def move(**span):
        then = timezone.now() + timedelta(**span)
        monkeypatch.setattr(timezone, "now", lambda: then)
        for _ in range(2):
            follow_clocks()
            play_queued()

    return move
