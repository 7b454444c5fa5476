"""Gathers the fixes of all of a process's sockets into few transactions."""

import asyncio
import logging
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from math import exp

from django.db import InterfaceError, OperationalError

from config.lib.errors import unavailable
from config.lib.refusals import Refusal
from territory.live.hub import in_thread
from trails.intake.taking import Delivery, Receipt, take_deliveries, take_unless_busy

logger = logging.getLogger(__name__)

# A lone fix goes at once. In a crowd a wait buys one commit, and one round of play, for many. It grows from
# the shortest to the longest as the fixes in a second approach `CROWD_RATE`.
SHORTEST_PACE_S = 0.05
LONGEST_PACE_S = 0.25
CROWD_RATE = 800
MAX_DELIVERIES = 1000


# A player who is locked, as by their upload, waits on one of these and holds up nobody else.
BUSY_THREADS = ThreadPoolExecutor(2, "busy")


def _take(deliveries: list[Delivery], wait: bool) -> Sequence[Receipt | Refusal | None]:
    try:
        return take_deliveries(deliveries) if wait else take_unless_busy(deliveries)
    except (OperationalError, InterfaceError):
        return [unavailable()] * len(deliveries)
    except Exception:
        if len(deliveries) > 1:  # one player's fault must not be everybody's
            return [receipt for delivery in deliveries for receipt in _take([delivery], wait)]
        logger.exception("Fixes could not be taken")
        return [unavailable()]


class FixBatcher:
    def __init__(self) -> None:
        self._waiting: asyncio.Queue[tuple[Delivery, asyncio.Future[Receipt | Refusal | None]]]
        self._waiting = asyncio.Queue()
        self._rate, self._started = 0.0, time.monotonic()

    async def deliver(self, delivery: Delivery) -> Receipt:
        """Returns once the fixes are committed."""
        answer: asyncio.Future[Receipt | Refusal | None] = asyncio.get_running_loop().create_future()
        self._waiting.put_nowait((delivery, answer))
        receipt = await answer
        if receipt is None:
            (receipt,) = await in_thread(_take, executor=BUSY_THREADS)([delivery], wait=True)
        if not isinstance(receipt, Receipt):
            raise receipt or unavailable()
        return receipt

    async def pour(self) -> None:
        batch = [await self._waiting.get()]
        batch += [self._waiting.get_nowait() for _ in range(min(self._waiting.qsize(), MAX_DELIVERIES - 1))]
        next_at = self._next_batch_at(len(batch))
        receipts: Sequence[Receipt | Refusal | None] = [unavailable()] * len(batch)
        try:
            receipts = await in_thread(_take)([delivery for delivery, _ in batch], wait=False)
        finally:
            for (_, answer), receipt in zip(batch, receipts, strict=True):
                if not answer.done():
                    answer.set_result(receipt)
        await asyncio.sleep(max(0, next_at - time.monotonic()))

    def _next_batch_at(self, deliveries: int) -> float:
        before, self._started = self._started, time.monotonic()
        self._rate = self._rate * exp(before - self._started) + deliveries  # over the last second or so
        pace = min(LONGEST_PACE_S, max(SHORTEST_PACE_S, LONGEST_PACE_S * self._rate / CROWD_RATE))
        return self._started + (0 if deliveries == MAX_DELIVERIES else pace)
