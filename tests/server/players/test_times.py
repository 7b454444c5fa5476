"""Times are in the reader's zone, or else say that they are UTC."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from clans.models import Entry, Membership
from config.lib.times import time_left
from players.models import Player
from tests.support.people import Cast, browser_of, program_of

EVENING = datetime(2040, 3, 1, 20, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("zone", "words"),
    [
        ("Asia/Tokyo", "March 2, 2040, 5:30 a.m. ("),
        ("Asia/Calcutta", "March 2, 2040, 2 a.m. ("),
        *((unknown, "March 1, 2040, 8:30 p.m. UTC (") for unknown in ("", "undefined", "../etc", "Asia")),
    ],
)
def test_a_page_gives_the_readers_time(ann, zone, words):
    Player.objects.update(suspended_until=EVENING)
    client, program = browser_of(ann), program_of(ann)
    client.cookies["zone"] = zone
    assert words in client.get("/").text
    assert "8:30 p.m. UTC:" in program.get("/api/v1/me").json()["message"]


def test_the_admin_gives_it_too_but_no_zone_shifts_the_day_when_a_member_was_seen():
    cast = Cast.assemble()
    Entry.objects.update(at=EVENING)
    Membership.objects.update(joined_at=EVENING)
    Player.objects.update(last_seen=EVENING)
    client = browser_of(cast.leader)
    client.cookies["zone"] = "Asia/Tokyo"
    history, members = (client.get(f"/admin/clans/{model}/").text for model in ("entry", "membership"))
    assert "March 2, 2040, 5:30 a.m." in history
    assert "Time zone: Asia/Tokyo" in history
    assert 'field-joined">March 2, 2040' in members
    assert 'field-last_seen">March 1, 2040' in members


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(-5, "less than a minute"), (50, "less than a minute"), (90, "2 minutes"), (3 * 86400, "3 days")],
)
def test_a_wait_is_never_zero_minutes(seconds, words):
    assert time_left(timezone.now() + timedelta(seconds=seconds)).replace("\xa0", " ") == words
