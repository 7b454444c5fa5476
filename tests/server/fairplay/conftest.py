from datetime import timedelta

import pytest
from django.utils import timezone

from territory.models import Standing, World
from territory.seasons.fading import queue_fading
from territory.seasons.past_maps import draw_maps
from territory.worlds.expiry import queue_expiries
from tests.support.playing import play_queued
from trails.fairplay.patrol import patrol
from trails.fairplay.points import read_points
from trails.fairplay.seasons import end_seasons
from trails.intake.taking import settle_waiting


@pytest.fixture(params=["hexes", "triangles"])
def world(request, db):
    return World.objects.get(slug=request.param)


@pytest.fixture
def later(monkeypatch):
    """Moves the clock on, and does every chore once."""

    def wait(to=None, **length):
        then = to or timezone.now() + timedelta(**length)
        monkeypatch.setattr(timezone, "now", lambda: then)
        settle_waiting()
        patrol(seconds=60)
        read_points()
        for chore in (queue_expiries, queue_fading, end_seasons):
            chore()
            play_queued()
        draw_maps(seconds=60)

    return wait


def change(world, **settings):
    world.refresh_from_db()
    for name, value in settings.items():
        setattr(world, name, value)
    world.save()


def pieces(world, side):
    return sum(Standing.objects.filter(world=world, side_id=side).values_list("pieces", flat=True))


def warnings(person, world):
    return person.api.get(f"/api/v1/worlds/{world.slug}/warnings").json()["warnings"]
