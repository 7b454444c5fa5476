"""The limits on play. Those on signing up and logging in are in tests/server/players/test_rates.py."""

from contextlib import AsyncExitStack

import pytest

from tests.server.test_socket import _end_sessions_of_threads, call, page  # noqa: F401
from tests.support.playing import PARK, Person, moved, track
from trails.sources.api import views
from trails.sources.sockets import consumer


def a_class():
    return [Person(f"pupil{number}") for number in range(30)]


def test_moves_and_fixes_are_counted_by_player_and_not_by_address(practice_world, monkeypatch):
    monkeypatch.setattr(views, "MOVES", (1, 60))
    monkeypatch.setattr(views, "DELIVERIES", (1, 60))
    fixes = track([PARK, moved(PARK, 20)])
    for pupil in a_class():
        pupil.does(practice_world, "jump", PARK)
        assert pupil.send(practice_world, fixes).status_code == 202
    for answer in (pupil.move(practice_world, "jump", PARK), pupil.send(practice_world, fixes)):
        assert (answer.status_code, answer["Retry-After"]) == (429, "60")


@pytest.mark.asyncio
@pytest.mark.django_db(transaction=True)
async def test_a_class_opens_its_maps_and_one_who_keeps_reconnecting_is_told_to_wait(monkeypatch):
    monkeypatch.setattr(consumer, "BY_PLAYER", (1, 60))
    pupils = await call(a_class)
    async with AsyncExitStack() as pages:
        for pupil in [*[None] * 30, *pupils]:
            opened = await pages.enter_async_context(page(pupil))
            await opened.send("ping")
            await opened.next("pong")
        again = await pages.enter_async_context(page(pupils[0]))
        assert (await again.next("error"))["reason"] == "too_many_requests"
        assert (await again.socket.receive_output())["code"] == consumer.TRY_AGAIN
