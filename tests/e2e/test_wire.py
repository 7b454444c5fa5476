import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.asyncio.client import connect

from tests.support.sockets import CountingConnection


async def bytes_of_echo(url, length, compression):
    async with connect(
        url, create_connection=CountingConnection, compression=compression, proxy=None
    ) as line:
        for _ in range(2):  # the second must not lean on the first
            line.received = 0
            await line.send(json.dumps({"type": "unknown", "id": "x" * length}))
            assert json.loads(await line.recv())["id"] == "x" * length
        return line.received


@pytest.mark.parametrize(
    ("length", "compression", "shrinks"),
    [(9000, "deflate", True), (900, "deflate", False), (9000, None, False)],
)
def test_only_large_messages_are_compressed(stack, length, compression, shrinks):
    echo = bytes_of_echo(f"{stack.ws_url}/ws/worlds/hexes", length, compression)
    with ThreadPoolExecutor() as thread:  # Playwright's loop has this one
        assert (thread.submit(asyncio.run, echo).result() < length) == shrinks
