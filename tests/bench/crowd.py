"""Runners on their sockets: the rate of fixes flat out, and the delay under a steady crowd.

BENCH_PLAYERS and BENCH_SECONDS change the crowd's size and how long it runs.
"""

import asyncio
import math
import os
import time
from bisect import bisect
from heapq import nlargest
from itertools import accumulate, batched, count
from random import Random
from statistics import mean, quantiles

import orjson
import uvloop

from . import Row, finishing, server, stock, usage  # isort: skip  (server sets Django up)

from django.db import transaction

from config.lib.clock import moment
from territory.games.hexes import HEXES
from territory.models import Event, QueuedCommand
from territory.overview import painter
from territory.rules import hexes
from territory.rules.walking import Fix
from territory.rules.walking.handover import SENDING_S
from territory.shards.queue import Queue
from tests.support.playing import moved, play_queued
from trails.fairplay import unread
from trails.intake.taking import Delivery, take_deliveries

from .clients import Client, connect_all, disconnect_all

PLAYERS = int(os.environ.get("BENCH_PLAYERS", 10_000))
SECONDS = int(os.environ.get("BENCH_SECONDS", 600))
FLAT_OUT_RUNNERS = 1000
# Afterwards so many finish within this time, while the others run on.
FINISHERS, FINISH_SECONDS = min(2000, PLAYERS // 2), 60
FIX_SECONDS, LAP_SECONDS, SPEED = 3, 600, 3.0
RADIUS_M = LAP_SECONDS * SPEED / math.tau
# Homes are this far apart, in cities of 400: laps of neighbours overlap now and then, and so trails are cut.
SPACING_M, CITY_SIDE = 1000, 20


class Runner(Client):
    """Runs round laps from home, each in another direction. `age` is the seconds since the first began."""

    def __init__(self, index, player, random, tally):
        super().__init__(player.token)
        city, house = divmod(index, CITY_SIDE**2)
        row, column = divmod(house, CITY_SIDE)
        self.home = moved((40.3 + city % 4 * 3.1, 2.2 + city // 4 * 4.3), column * SPACING_M, row * SPACING_M)
        self.player, self.tally, self.heading = player, tally, random.uniform(0, math.tau)
        self.age, self.noise = random.uniform(0, LAP_SECONDS), Random(index)
        self.trail_key = f"trail:{player.side}"
        self.marker = f'"{self.trail_key}":{{'.encode()
        self.run_ends, self.entered, self.sent = {}, {}, {}
        self.admitted = asyncio.Event()
        self.timed = False  # A socket's first fix waits for its second, which shows that it was no stray.

    def place(self, age):
        lap, part = divmod(age / LAP_SECONDS, 1)
        out = self.heading + lap * 2.4
        turn = out + math.pi + part * math.tau
        east = RADIUS_M * (math.sin(out) + math.sin(turn)) + self.noise.gauss(0, 2)
        return moved(self.home, east, RADIUS_M * (math.cos(out) + math.cos(turn)) + self.noise.gauss(0, 2))

    def stride(self, at):
        self.age += FIX_SECONDS
        lat, lng = self.place(self.age)
        self.sent[number := int(self.age)] = now = time.monotonic()
        self.send("fixes", id=number, fixes=[{"lat": lat, "lng": lng, "time": moment(at), "accuracy": 6}])
        cell = hexes.cell_at(lat, lng, 11)
        # A cell entered long ago and never shown was passed with no trail to lay.
        if self.timed and not self.shows_trail(cell) and self.entered.get(cell, 0) < now - 60:
            self.entered[cell] = now
        self.timed = True
        if number // FIX_SECONDS % 10 == 0:  # the map follows, and asks again when it has moved enough
            self.look((lat, lng))

    def hear(self, message):
        if message.startswith(b'{"type":"ack"'):
            self.tally.acks.append(time.monotonic() - self.sent.pop(orjson.loads(message)["id"]))
            self.tally.acknowledged(self)
        elif message.startswith(b'{"type":"error"'):
            self.tally.errors.append(message)
        elif message.startswith(b'{"type":"view"'):
            self.admitted.set()
        elif self.marker in message:
            self.see_own_trail(orjson.loads(message))

    def shows_trail(self, cell):
        return bisect(self.run_ends.get(hexes.parcel_of(cell), ()), hexes.bit_of(cell)) % 2

    def see_own_trail(self, change):
        """A step's delay runs from the fix that entered a cell to the message that shows trail on it."""
        self.run_ends[hexes.parse(change["area"])] = list(accumulate(change["items"][self.trail_key]["runs"]))
        for cell in list(filter(self.shows_trail, self.entered)):
            self.tally.steps.append(time.monotonic() - self.entered.pop(cell))


class Tally:
    def __init__(self):
        self.acks, self.steps, self.errors, self.backlog, self.behind = [], [], [], [], []
        self.acknowledged = lambda runner: None


def runners_under_way(world, how_many, tally, now):
    """Each has founded and, by `now`, run some of a first lap, so captures come evenly from the start."""
    # A socket that took over sooner would be taken for a second phone in the same pocket, and not count.
    random, now = Random(6), now - SENDING_S
    runners = [
        Runner(index, player, random, tally) for index, player in enumerate(server.new_players(how_many))
    ]
    for some in batched(runners, 200, strict=False):
        with transaction.atomic():
            queue = Queue()
            for one in some:
                queue.add(world.pk, [HEXES.order(world, "found", one.home)], one.player.pk, one.player.side)
            queue.store()
        play_queued()
        deliveries = []
        for runner in some:
            ages = [*range(0, int(runner.age), 15), runner.age]
            fixes = [Fix(*runner.place(age), now - runner.age + age) for age in ages]
            deliveries.append(Delivery(world, runner.player.pk, fixes))
        take_deliveries(deliveries)
        play_queued()
    painter.catch_up(600)
    server.analyse()
    return runners


async def watch_from_home(runners, url):
    for some in batched(runners, 100, strict=False):
        await connect_all(some, url)
        for runner in some:
            runner.look(runner.place(runner.age))
        await asyncio.wait_for(asyncio.gather(*(runner.admitted.wait() for runner in some)), 60)
    await asyncio.sleep(3)


async def backlog():
    return await asyncio.to_thread(QueuedCommand.objects.count)


async def flat_out(runners, tally, strides, since, drained):
    """Each sends a fix as soon as its last is acknowledged. Returns fixes a second, until all are played."""
    made = dict.fromkeys(runners, 0)
    tally.acks.clear()

    def next_stride(runner):
        made[runner] += 1
        if made[runner] <= strides:
            runner.stride(since + made[runner] * FIX_SECONDS)

    tally.acknowledged = next_stride
    start = time.monotonic()
    for runner in runners:
        next_stride(runner)
    while len(tally.acks) < len(runners) * strides or (drained and await backlog()):
        assert not tally.errors, tally.errors[0]
        assert time.monotonic() < start + 600
        await asyncio.sleep(0.05)
    return len(tally.acks) / (time.monotonic() - start)


def rates(stack):
    world, tally, since = server.new_world(), Tally(), time.time() - 200
    runners = runners_under_way(world, FLAT_OUT_RUNNERS, tally, since)

    async def ours():
        await watch_from_home(runners, f"{stack.ws_url}/ws/worlds/{world.slug}")
        rate = await flat_out(runners, tally, 60, since, drained=True)
        disconnect_all(runners)
        return rate

    async def theirs(url):
        for runner in runners:
            runner.look = lambda place: None
        await connect_all(runners[:100], url)
        rate = await flat_out(runners[:100], tally, 30, since, drained=False)
        disconnect_all(runners[:100])
        return rate

    rate = uvloop.run(ours())
    with stock.serving() as url:
        baseline = uvloop.run(theirs(url))
    against = "one empty Celery task per fix, socket to socket"
    work = f"Fixes of {len(runners):,} runners, flat out"
    return Row(work, rate, baseline, against, at_least=25, unit="/s")


async def run_on(runners, seconds, finished=()):
    start = time.monotonic()
    for number in range(len(runners) * seconds // FIX_SECONDS):
        if (early := start + number * FIX_SECONDS / len(runners) - time.monotonic()) > 0 or number % 20 == 0:
            await asyncio.sleep(max(early, 0.005) if early > 0 else 0)
        if (runner := runners[number % len(runners)]) not in finished:
            runner.stride(time.time())
    assert time.monotonic() < start + seconds + 1, "The runners fell behind."


async def steadily(runners, tally, stack):
    """Returns each part's CPU seconds, and its megabytes at the end."""

    async def sample():
        for second in count():
            tally.backlog.append(await backlog())
            if second % 10 == 0:
                tally.behind.append(await asyncio.to_thread(lambda: (painter.behind_s(), unread.behind_s())))
            await asyncio.sleep(1)

    cpu, sampling = usage.cpu_seconds(stack), asyncio.create_task(sample())
    await run_on(runners, SECONDS)
    sampling.cancel()
    cpu = await asyncio.to_thread(usage.cpu_seconds, stack) - cpu
    await settle(runners, tally)
    return cpu, usage.megabytes(stack)


async def settle(runners, tally):
    await asyncio.sleep(5)
    assert not tally.errors, tally.errors[0]
    # A fix that is still unanswered counts with all the time that it has waited.
    tally.acks += (time.monotonic() - sent for runner in runners for sent in runner.sent.values())


async def race_ends(runners, finishers, world, stack):
    """Returns the seconds that each finisher waited, and the tally of the fixes meanwhile."""
    tally, finished = Tally(), set()
    for runner in runners:
        runner.tally = tally

    async def finish(runner, http, after):
        await asyncio.sleep(after)
        finished.add(runner)
        return await finishing.finish(runner, http, world)

    async with finishing.browsers(stack.url) as http:
        gap = FINISH_SECONDS / len(finishers)
        _, *waits = await asyncio.gather(
            run_on(runners, FINISH_SECONDS, finished),
            *(finish(runner, http, number * gap) for number, runner in enumerate(finishers)),
        )
    await settle(runners, tally)
    return waits, tally


def p99(seconds):
    return quantiles(seconds, n=100)[-1]


def crowd(stack):
    world, tally = server.new_world(), Tally()
    runners = runners_under_way(world, PLAYERS, tally, time.time())
    finishers = nlargest(FINISHERS, runners, key=lambda runner: runner.age)
    finishing.log_in(runner.player for runner in finishers)
    news = Event.objects.filter(pk__gt=Event.objects.latest("pk").pk)
    with asyncio.Runner(loop_factory=uvloop.new_event_loop) as loop:
        loop.run(watch_from_home(runners, f"{stack.ws_url}/ws/worlds/{world.slug}"))
        yield from steady_rows(tally, news, *loop.run(steadily(runners, tally, stack)))
        waits, meanwhile = loop.run(race_ends(runners, finishers, world, stack))
        disconnect_all(runners)
    work = f"{len(waits):,} of them finish within {FINISH_SECONDS} s: p99 to the finish screen"
    yield Row(work, p99(waits), 5, "the limit", at_most=1)
    yield Row("… p99 from fix to trail shown meanwhile", p99(meanwhile.steps), p99(tally.steps), "before")


def steady_rows(tally, news, cpu, megabytes):
    captures, cuts = (news.filter(kind=kind).count() for kind in ("captured", "trail_cut"))
    work = f"{PLAYERS:,} runners for {SECONDS} s ({captures:,} captures, {cuts:,} cuts)"
    yield Row(f"{work}: p99 from fix to trail shown", p99(tally.steps), 1, "the limit", at_most=1)
    yield Row("… p99 from fix to its acknowledgement", p99(tally.acks), 1, "the limit", at_most=1)
    played = len(tally.steps) / SECONDS
    last = mean(tally.backlog[-len(tally.backlog) // 10 :])
    yield Row(
        "… mean backlog in the last tenth", last, played, "a second of steps", at_most=1, unit="commands"
    )
    for name, lags, limit in zip(
        ("tiles", "patrol"), zip(*tally.behind, strict=True), (30, 600), strict=True
    ):
        early, late = max(lags[: len(lags) // 2 + 1]), max(lags[len(lags) // 2 :])
        yield Row(f"… the {name} behind play, at most", max(lags), limit, "the limit", at_most=1)
        yield Row("… … in the second half", late, max(early, 1), "the first half")
    yield Row("… the server's memory", megabytes.total(), 3000, "the limit", at_most=1, unit="MB")
    for part, seconds in cpu.most_common():
        yield Row(f"… CPU: {part}", seconds / SECONDS, os.process_cpu_count(), "the machine", unit="cores")


def rows():
    with server.serving() as stack:
        yield Row(
            "An idle server's memory", usage.megabytes(stack).total(), 700, "the limit", at_most=1, unit="MB"
        )
        yield rates(stack)
        yield from crowd(stack)
