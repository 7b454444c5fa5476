"""Django's ASGI handler, made to leave the interpreter to the sockets of the same process.

Django makes a trip to a thread for every step of every middleware, some thirty in all, and starts on every
request at once. Here a request makes one trip, and in a rush requests take turns.
"""

import asyncio
import time

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase

# A pause of this length that ends as much too late shows that threads are fighting for the interpreter.
PAUSE_S = 0.003
# For each request under way. One that takes longer is waiting for something, and must not hold up the line.
LONGEST_TURN_S = 0.25


async def _is_crowded() -> bool:
    start = time.monotonic()
    await asyncio.sleep(PAUSE_S)
    return time.monotonic() - start > 2 * PAUSE_S


class Pages(ASGIHandler):
    def __init__(self) -> None:
        super().__init__()
        self._line = asyncio.Lock()
        self._under_way, self._turn_ends = 0, 0.0

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        async with self._line:
            while time.monotonic() < self._turn_ends and await _is_crowded():
                pass
        self._under_way += 1
        ends = self._turn_ends = time.monotonic() + LONGEST_TURN_S * self._under_way
        try:
            return await sync_to_async(self.get_response)(request)
        finally:
            self._under_way -= 1
            if self._turn_ends == ends:
                self._turn_ends = 0.0
