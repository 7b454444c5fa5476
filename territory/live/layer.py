"""The channel layer: groups over the broker's publish and subscribe. A message may be lost.

Channels' own layers make a round trip for each message that is sent, and a queue for each socket. Here a
batch is sent at once, and a web process listens once for all its sockets.
"""

import asyncio
from collections.abc import Iterable
from typing import Any

import orjson
from django.conf import settings
from redis.asyncio import Redis

from config.lib.broker import broker

_PREFIX = "group:"


def send(messages: Iterable[tuple[str, dict[str, Any]]]) -> None:
    """Each is a group and a message for it. The receiver finds the group in the message."""
    with broker().pipeline(transaction=False) as pipeline:
        for group, message in messages:
            pipeline.publish(_PREFIX + group, orjson.dumps({**message, "group": group}))
        pipeline.execute()


class Subscriber:
    """After an outage it joins its groups again by itself."""

    def __init__(self) -> None:
        self._line = Redis.from_url(settings.REDIS_URL).pubsub(ignore_subscribe_messages=True)
        self._opened = asyncio.Event()

    async def join(self, group: str) -> None:
        await self._line.subscribe(_PREFIX + group)
        self._opened.set()

    async def leave(self, group: str) -> None:
        await self._line.unsubscribe(_PREFIX + group)

    async def receive(self) -> dict[str, Any]:
        await self._opened.wait()
        while not (heard := await self._line.get_message(timeout=60)):
            pass
        message: dict[str, Any] = orjson.loads(heard["data"])
        return message

    async def close(self) -> None:
        await self._line.aclose()
