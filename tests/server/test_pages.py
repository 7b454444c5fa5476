"""How a web process starts on requests."""

import asyncio
import threading

import pytest
from asgiref.sync import ThreadSensitiveContext

from config import pages


@pytest.mark.parametrize(("crowded", "begun"), [(False, ["slow", "second", "third"]), (True, ["slow"])])
async def test_requests_take_turns_only_while_the_process_is_crowded(monkeypatch, crowded, begun):
    handler, started, release, looks = pages.Pages(), [], threading.Event(), []

    async def is_crowded():
        looks.append(await asyncio.sleep(0.01))
        return crowded

    def get_response(name):
        started.append(name)
        assert name != "slow" or release.wait(60)
        return name

    async def ask(name):
        async with ThreadSensitiveContext():
            return await handler.get_response_async(name)

    monkeypatch.setattr(pages, "_is_crowded", is_crowded)
    monkeypatch.setattr(handler, "get_response", get_response)
    answers = asyncio.gather(*map(ask, ("slow", "second", "third")))
    async with asyncio.timeout(60):
        while len(started) < len(begun) or (crowded and len(looks) < 10):
            await asyncio.sleep(0.01)
    assert sorted(started) == sorted(begun)
    release.set()
    assert await answers == ["slow", "second", "third"]
