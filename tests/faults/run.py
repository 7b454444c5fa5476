"""One fault run, from the first player to the last snapshot."""

import asyncio
import json
import time
from collections import Counter
from collections.abc import Callable
from itertools import cycle, product
from random import Random
from typing import NamedTuple

from . import checks, harm, hosts, servers
from .clients import Client
from .others import Contestant, Organiser, Uploader
from .scripts import CORNERS, SCRIPTS

# Each has two connections.
PLAYERS = 40
# A web process finds a lost broadcast within seconds; this leaves room for a busy machine.
MAP_SECONDS = 60


class Size(NamedTuple):
    """It plays at least so many commands, suffers each kind of fault in each round, and fails if late.

    A `lean` one has few moves among its steps, since a move is a request and costs as much as ten.
    """

    commands: int
    rounds: int
    seconds: int
    kinds: list[Callable] = harm.ALL_KINDS
    server: Callable = servers.with_own_disk_and_clock
    lean: bool = False


SIZES = {
    "short": Size(2500, 1, 600, harm.KINDS, servers.plain),
    "hosts": Size(2500, 1, 600, harm.OF_HOSTS, hosts.four_hosts),
    "round": Size(2500, 1, 600),
    "long": Size(100_000, 7, 3600),
    "million": Size(1_000_000, 46, 12 * 3600, lean=True),
}


class Run:
    def __init__(self, stack, size, seed):
        self.stack, self.size, self.random = stack, size, Random(seed)
        players = json.loads(
            stack.shell(f"from tests.faults.setting import *; print(populate({PLAYERS + 5}))")
        )
        self.uploaders = [Uploader(stack, *players.pop(), to_atlas=to_atlas) for to_atlas in (False, True)]
        self.contestants = [Contestant(stack, *players.pop()) for _ in range(2)]
        self.organiser = Organiser(stack, *players.pop(), contestants=self.contestants)
        self.clients = [
            Client(stack, player, token, game, corner, Random(self.random.random()))
            for (player, token), (game, corner) in zip(players, cycle(product(SCRIPTS, CORNERS)))
        ]
        self.faults, self.over = Counter(), False
        self.snapshots, self.deaf, self.seconds = None, None, None

    @property
    def acknowledged(self):
        return sum(len(client.ledger) for client in self.clients)

    async def go(self):
        started = time.monotonic()
        async with asyncio.timeout(self.size.seconds), asyncio.TaskGroup() as tasks:
            watching = [tasks.create_task(client.watch()) for client in self.clients]
            playing = [tasks.create_task(self._hold_matches())]
            await self._upload()
            await _until(lambda: all(one.fixes for one in self.contestants))
            playing += [
                tasks.create_task(one.play(lambda: self.over, self.size.lean)) for one in self.clients
            ]
            await self._do_harm()
            await self._listen()
            self.over = True
            await asyncio.wait(playing)
            while await asyncio.to_thread(checks.is_at_work, self.stack):
                await asyncio.sleep(0.2)
            self.seconds = time.monotonic() - started
            await _until(lambda: all(client.socket and client.areas for client in self.clients))
            self.snapshots = await asyncio.to_thread(checks.fresh_snapshots, self.stack, self.clients)
            await _until(lambda: not checks.stale_maps(self.clients, self.snapshots), MAP_SECONDS)
            for task in watching:
                task.cancel()

    async def _hold_matches(self):
        """One for each round of faults."""
        for number in range(1, self.size.rounds):
            faults = number * len(self.size.kinds)
            await self.organiser.hold_match(until=lambda faults=faults: self.faults.total() >= faults)
        await self.organiser.hold_match(until=lambda: self.over)

    async def _upload(self):
        await asyncio.gather(*(one.upload() for one in self.uploaders))

    async def _do_harm(self):
        """Commands are acknowledged between any two faults, and files just before, so each meets work."""
        faults = harm.schedule(self.random, self.size.kinds, self.size.rounds)
        for number, fault in enumerate(faults, 1):
            await self._play_on(self.size.commands * number // (len(faults) + 1))
            await self._upload()
            await asyncio.to_thread(fault, self.stack, self.random)
            self.faults[fault.__name__] += 1
            print(f"{time.strftime('%X')} {self.acknowledged:>8} {fault.__name__}", flush=True)
        await self._play_on(self.size.commands)

    async def _play_on(self, count):
        count = max(count, self.acknowledged + 200)
        await _until(lambda: self.acknowledged >= count)

    async def _listen(self):
        """Maps must be live again. One that is only ever reloaded would pass the last check all the same."""
        heard = {client: client.changes for client in self.clients}
        await _until(lambda: all(client.changes > count for client, count in heard.items()), MAP_SECONDS)
        self.deaf = sum(client.changes == count for client, count in heard.items())

    def report(self):
        callers = *self.clients, *self.uploaders, *self.contestants, self.organiser
        return {
            "acknowledged": self.acknowledged,
            "seconds": round(self.seconds),
            "uploaded runs": sum(len(one.runs) for one in self.uploaders),
            "matches": len(self.organiser.worlds),
            "their fixes": sum(len(one.fixes) for one in self.contestants),
            "faults": dict(self.faults),
            "setbacks": dict(sum((one.setbacks for one in callers), Counter())),
            **checks.figures(self.stack),
        }


async def _until(condition, seconds=float("inf")):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        await asyncio.sleep(0.05)
