from datetime import datetime, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from territory.rules.walking import Fix
from tests.support.playing import play_queued, track
from trails.intake.taking import settle_waiting
from trails.sources.recordings.importer import Importer


def fixes_along(corners, ago=60, **options):
    """A run in whole seconds, as trackers and FIT files give them."""
    ending = timezone.now().replace(microsecond=0) - timedelta(seconds=ago)
    sent = track(corners, ending=ending, **options)
    return [Fix(one["lat"], one["lng"], datetime.fromisoformat(one["time"]).timestamp()) for one in sent]


def send_files(person, world, *contents, **fields):
    files = [SimpleUploadedFile("<b>Run</b>.GPX", content) for content in contents]
    return person.api.post(
        f"/api/v1/worlds/{world.slug}/uploads", {"file": files, **fields}, format="multipart"
    )


def upload(person, world, *contents, **fields):
    """Sends the files, does the chores, and gives the result or the refusal."""
    response = send_files(person, world, *contents, **fields)
    if response.status_code != 202:
        return response.json()
    Importer().work()
    play_queued()
    return person.api.get(response["Location"]).json()


@pytest.fixture
def later(monkeypatch):
    """Moves the clock on, and plays what has waited."""

    def move(seconds):
        moment = timezone.now() + timedelta(seconds=seconds)
        monkeypatch.setattr(timezone, "now", lambda: moment)
        settle_waiting()
        play_queued()

    return move
