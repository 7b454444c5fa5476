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
from territory.live.hub import in_thread, keep_doing
from trails.intake.taking import Delivery, Receipt, take_deliveries, take_unless_busy

logger = logging.getLogger(__name__)

# A lone fix goes at once. In a crowd a wait buys one commit, and one round of play, for many. It grows from
# the shortest to the longest as the fixes in a second approach `CROWD_RATE`.
SHORTEST_PACE_S = 0.05
LONGEST_PACE_S = 0.25
CROWD_RATE = 800
MAX_DELIVERIES = 500
# One batch is worked out while another waits for the database.
BATCHES_AT_ONCE = 2

Answer = asyncio.Future[Receipt | Refusal | None]

# A player who is locked for so many batches, as by their upload, waits apart on one of these threads.
TRIES_IN_BATCHES = 3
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
        self._waiting: list[tuple[Delivery, Answer]] = []
        self._filled = asyncio.Event()
        self._gathering = asyncio.Lock()
        self._rate, self._started, self._next_at = 0.0, time.monotonic(), 0.0

    async def deliver(self, delivery: Delivery) -> Receipt:
        """Returns once the fixes are committed."""
        for _ in range(TRIES_IN_BATCHES):
            answer: Answer = asyncio.get_running_loop().create_future()
            self._waiting.append((delivery, answer))
            self._filled.set()
            if (receipt := await answer) is not None:
                break
        if receipt is None:
            (receipt,) = await in_thread(_take, executor=BUSY_THREADS)([delivery], wait=True)
        if not isinstance(receipt, Receipt):
            raise receipt or unavailable()
        return receipt

    async def run(self) -> None:
        await asyncio.gather(*(keep_doing(self._take_batch) for _ in range(BATCHES_AT_ONCE)))

    async def _take_batch(self) -> None:
        batch = await self._gather()
        receipts: Sequence[Receipt | Refusal | None] = [unavailable()] * len(batch)
        try:
            receipts = await in_thread(_take)([delivery for delivery, _ in batch], wait=False)
        finally:
            for (_, answer), receipt in zip(batch, receipts, strict=True):
                if not answer.done():
                    answer.set_result(receipt)

    async def _gather(self) -> list[tuple[Delivery, Answer]]:
        async with self._gathering:
            while time.monotonic() < self._next_at and len(self._waiting) < MAX_DELIVERIES:
                await asyncio.sleep(min(self._next_at - time.monotonic(), SHORTEST_PACE_S))
            await self._filled.wait()
            batch, self._waiting = self._waiting[:MAX_DELIVERIES], self._waiting[MAX_DELIVERIES:]
            if not self._waiting:
                self._filled.clear()
            self._next_at = self._next_batch_at(len(batch))
            return batch

    def _next_batch_at(self, deliveries: int) -> float:
        before, self._started = self._started, time.monotonic()
        self._rate = self._rate * exp(before - self._started) + deliveries  # over the last second or so
        pace = min(LONGEST_PACE_S, max(SHORTEST_PACE_S, LONGEST_PACE_S * self._rate / CROWD_RATE))
        return self._started + pace
