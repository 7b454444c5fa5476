"""How a web process answers in a rush."""

import asyncio
import threading
from errno import ENOSPC
from unittest.mock import Mock

import pytest
from asgiref.sync import ThreadSensitiveContext
from django.db import OperationalError

from config import pages

ALL = ["slow", "second", "third"]


@pytest.mark.parametrize(
    ("crowded", "turn_s", "begun"), [(False, 600, ALL), (True, 600, ["slow"]), (True, 0.05, ALL)]
)
async def test_in_a_crowd_a_request_waits_for_the_turn_before_it(monkeypatch, crowded, turn_s, begun):
    monkeypatch.setattr(pages, "LONGEST_TURN_S", turn_s)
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
    answers = asyncio.gather(*map(ask, ALL))
    async with asyncio.timeout(60):
        while len(started) < len(begun) or (begun != ALL and len(looks) < 10):
            await asyncio.sleep(0.01)
    assert sorted(started) == sorted(begun)
    release.set()
    assert await answers == ALL


@pytest.mark.parametrize(
    ("error", "status"), [(OperationalError, 503), (OSError(ENOSPC, "Full"), 503), (KeyError, 500)]
)
def test_a_page_without_its_database_or_disk_asks_to_be_tried_again(client, db, monkeypatch, error, status):
    monkeypatch.setattr("config.context.basemap", Mock(side_effect=error))
    client.raise_request_exception = False
    response = client.get("/worlds")
    assert (response.status_code, "Retry-After" in response) == (status, status == 503)
