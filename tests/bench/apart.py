"""Worlds apart: a fix in one world while another does all that is heavy, and beside many idle worlds.

BENCH_SCALE, 1 by default, scales every size.
"""

import asyncio
import multiprocessing
import os
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from statistics import median, quantiles

import h3.api.basic_int as h3
import httpx
import uvloop

from . import Row, server  # isort: skip  (server sets Django up)

from django.db import connections
from django.utils import timezone

from clans import charter, joining
from clans.sides import clan_key
from players.models import Player
from territory.games.hexes import HEXES
from territory.models import Parcel, PlayedCommand, QueuedCommand, World
from territory.overview import painter
from territory.rules import hexes
from territory.shards.queue import enqueue
from tests.support.stack import wait_for
from trails.privacy.erasure import close_account

from .clients import disconnect_all
from .crowd import FIX_SECONDS, Tally, flat_out, runners_under_way, watch_from_home
from .uploads import Sender, laps

SCALE = float(os.environ.get("BENCH_SCALE", 1))
RUNNERS, POINTS, IDLE_WORLDS = (round(size * SCALE) for size in (300, 100_000, 1000))
FLAT_OUT_RUNNERS, STRIDES = round(1000 * SCALE), 15
CALM_SECONDS = max(10, 60 * SCALE)
# Rings of parcels round one: 26 hold 5,000,000 cells.
RINGS = round(26 * SCALE**0.5)
# The runners' own block, so that both worlds meet at one worker.
HOME = (40.3, 2.2)


def found(world, player, place):
    enqueue(world.pk, [HEXES.order(world, "found", place)], player.pk, player.side)


def played():
    wait_for(lambda: not QueuedCommand.objects.exists(), 600, "the queue to empty")


class HeavyWorld:
    """The first world of a new server, with two large holdings and six long recordings to come."""

    def __init__(self, stack):
        self.world = World.objects.get(slug="hexes")
        self.leader, self.joiner, self.leaver = server.new_players(3)
        for player, place in (self.joiner, HOME), (self.leaver, (HOME[0] - 3, HOME[1])):
            found(self.world, player, place)
            played()
            parcels = h3.grid_disk(hexes.parcel_of(hexes.cell_at(*place, 11)), RINGS)
            server.give(self.world, [(parcel, hexes.full_mask(parcel), player.side) for parcel in parcels])
        self.clan = charter.create(self.leader, name="The many", tag="MANY", admission="open")
        self.uploads = [(Sender(stack), laps(POINTS)) for _ in range(6)]
        server.analyse()

    def churn(self):
        with ThreadPoolExecutor(len(self.uploads)) as pool:
            sending = [pool.submit(sender.play, file, every=1) for sender, file in self.uploads]
            joining.join(self.joiner, self.clan.pk)
            land = Parcel.objects.filter(world=self.world)
            self.until(lambda: not land.filter(side_id=self.joiner.side).exists())
            assert land.filter(side_id=clan_key(self.clan.pk)).count() > 3 * RINGS**2
            close_account(self.leaver)
            self.until(lambda: not Player.objects.filter(pk=self.leaver.pk).exists())
            for upload in sending:
                upload.result()
        World.objects.filter(pk=self.world.pk).update(season_ends_at=timezone.now())
        self.until(lambda: not land.exists())

    @staticmethod
    def until(condition):
        wait_for(lambda: time.sleep(0.5) or condition(), 900)


async def beside(stack, work):
    """Runners in a new world, for as long as `work` takes. Returns their tally, and what /healthz said."""
    world, tally, statuses = await asyncio.to_thread(server.new_world), Tally(), []
    runners = await asyncio.to_thread(runners_under_way, world, RUNNERS, tally, time.time())
    await watch_from_home(runners, f"{stack.ws_url}/ws/worlds/{world.slug}")
    working, start = asyncio.create_task(asyncio.to_thread(work)), time.monotonic()

    async def ask_health():
        async with httpx.AsyncClient(trust_env=False, timeout=30) as http:
            while not working.done():
                statuses.append((await http.get(f"{stack.url}/healthz")).status_code)
                await asyncio.sleep(1)

    asking = asyncio.create_task(ask_health())
    for number in count():
        await asyncio.sleep(max(0, start + number * FIX_SECONDS / RUNNERS - time.monotonic()))
        if working.done():
            break
        runners[number % RUNNERS].stride(time.time())
    await asyncio.gather(working, asking, asyncio.sleep(3))
    disconnect_all(runners)
    assert not tally.errors, tally.errors[0]
    assert not any(runner.sent for runner in runners), "Some fixes were never acknowledged."
    return tally, statuses


def p99(delays):
    return quantiles(delays, n=100, method="inclusive")[-1]


def elsewhere(work):
    """To be done by a process of its own, or it would hold up the runners' reading of their sockets."""
    forks = multiprocessing.get_context("fork")
    go = forks.Event()
    connections.close_all()
    process = forks.Process(target=lambda: go.wait() and work(), daemon=True)
    process.start()

    def see_through():
        go.set()
        process.join()
        assert process.exitcode == 0

    return see_through


def beside_a_heavy_world(stack):
    heavy = HeavyWorld(stack)
    calm, _ = uvloop.run(beside(stack, lambda: time.sleep(CALM_SECONDS)))
    loaded, statuses = uvloop.run(beside(stack, elsewhere(heavy.churn)))
    assert not PlayedCommand.objects.filter(world=heavy.world, result="failed").exists()
    work = f"Beside six uploads of {POINTS:,} points, a merger, a deletion and a season's end"
    for what, name in ("trail shown", "steps"), ("its acknowledgement", "acks"):
        times = p99(getattr(loaded, name)), p99(getattr(calm, name))
        yield Row(f"{work}: p99 from fix to {what}", *times, "with no such work", at_most=2)
        work = "…"
    yield Row("… /healthz answers 200", statuses.count(200), len(statuses), "asked", at_least=1, unit="times")


def add_idle_worlds():
    """Each has been played in, at the runners' own place."""
    (player,) = server.new_players(1)
    for _ in range(IDLE_WORLDS):
        found(server.new_world(), player, HOME)
    played()
    wait_for(lambda: not painter.behind_s(), 600, "their tiles")


def beside_idle_worlds(stack):
    """With fewer runners the rate would show only how long intake gathers a batch."""
    world, tally, since = server.new_world(), Tally(), time.time() - 6 * STRIDES * FIX_SECONDS
    runners = runners_under_way(world, FLAT_OUT_RUNNERS, tally, since)

    async def rate(rounds):
        starts = (since + number * STRIDES * FIX_SECONDS for number in rounds)
        return median([await flat_out(runners, tally, STRIDES, start, drained=True) for start in starts])

    async def both():
        await watch_from_home(runners, f"{stack.ws_url}/ws/worlds/{world.slug}")
        alone = await rate(range(3))
        await asyncio.to_thread(add_idle_worlds)
        among = await rate(range(3, 6))
        disconnect_all(runners)
        return among, alone

    work = f"Fixes flat out beside {IDLE_WORLDS:,} idle worlds"
    return Row(work, *uvloop.run(both()), "without them", at_least=0.9, unit="/s")


def rows():
    with server.serving() as stack:
        yield from beside_a_heavy_world(stack)
        yield beside_idle_worlds(stack)
