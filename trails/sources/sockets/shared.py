"""What the sockets of one web process share."""

import asyncio
from contextvars import Context
from random import random
from typing import ClassVar, Protocol

from territory.live.hub import Hub, in_thread, keep_doing
from territory.shards import meters
from trails.outings.covers import read_covers

from .admission import Admission, read_recheck
from .batching import FixBatcher
from .outbox import Outbox

RECHECK_SECONDS = 10
# That check does not cover tokens and logins, so each socket is also admitted afresh about this often.
LOGIN_SECONDS = 900


class Socket(Protocol):
    admission: Admission

    def recheck(self) -> None: ...


class SharedParts:
    _running: ClassVar["SharedParts | None"] = None

    def __init__(self) -> None:
        self.hub = Hub(self._recheck, read_covers)
        self.batcher = FixBatcher()
        self.outbox = Outbox()
        self.sockets: set[Socket] = set()
        # A context of its own, or it would inherit the language and the connection of the first socket.
        self._task = asyncio.create_task(self._run(), context=Context())

    @classmethod
    def get(cls) -> "SharedParts":
        if cls._running is None or cls._running._task.get_loop() is not asyncio.get_running_loop():
            cls._running = cls()
        return cls._running

    async def _run(self) -> None:
        await asyncio.gather(
            self.hub.run(),
            self.batcher.run(),
            keep_doing(self.outbox.write),
            keep_doing(self._recheck_all, RECHECK_SECONDS),
            keep_doing(self._count, meters.SOCKETS_SECONDS),
        )

    async def _count(self) -> None:
        await asyncio.to_thread(meters.report_sockets, len(self.sockets))

    def _recheck(self, player_id: int) -> None:
        for socket in self.sockets:
            if socket.admission.player_id == player_id:
                socket.recheck()

    async def _recheck_all(self) -> None:
        """Catches changed worlds, and any change to a player whose broadcast was lost."""
        if sockets := list(self.sockets):
            facts = await in_thread(read_recheck)([socket.admission for socket in sockets])
            for socket in sockets:
                if not facts.upholds(socket.admission) or random() < RECHECK_SECONDS / LOGIN_SECONDS:
                    socket.recheck()
