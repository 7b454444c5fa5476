"""Matches of 30 players at once, each player on a socket that shows the whole field.

BENCH_MATCHES and BENCH_MATCH_SECONDS change how many there are and how long they run.
"""

import asyncio
import math
import os
import time
from bisect import bisect
from functools import lru_cache
from itertools import accumulate
from random import Random
from statistics import quantiles

import orjson
import uvloop

from . import Row, server  # isort: skip  (server sets Django up)

from config.lib.clock import moment
from territory.matches.making import make
from territory.models import Entrant, Event
from territory.rules import hexes
from territory.rules.matches.field import Plane, round_field
from territory.rules.matches.timing import Clock
from territory.rules.walking import Fix
from tests.support.playing import moved, play_queued
from trails.intake.taking import Delivery, take_deliveries

from .clients import Client, connect_all, disconnect_all

MATCHES = int(os.environ.get("BENCH_MATCHES", 100))
SECONDS = int(os.environ.get("BENCH_MATCH_SECONDS", 120))
PLAYERS, TEAMS, FIELD_M = 30, ["Red", "Blue", "Green"], 600
FIX_SECONDS, SPEED = 3, 3.0
# A phone's first fixes wait for the next ones, which show that they were no strays.
UNTIMED = 4
# Laps of this radius, from bases 620 m apart, cross those of rivals now and then.
LAP_M = (50, 160)


@lru_cache(maxsize=4096)
def trail_in(message, key):
    """Teammates are sent the same text, and share the reading of it."""
    told = orjson.loads(message)
    return hexes.parse(told["area"]), list(accumulate((told["items"][key] or {}).get("runs", ())))


class Runner(Client):
    """Runs laps from the team's base, each in another direction. `age` is the seconds since the first."""

    def __init__(self, player, team, delays, errors):
        super().__init__(player.token)
        self.player, self.world, self.base = player, team.match.world, (team.base_lat, team.base_lng)
        self.middle = self.world.start_lat, self.world.start_lng
        self.inward = math.atan2(*Plane(self.base).point(self.middle))
        self.random, self.delays, self.errors = Random(str((self.base, player.pk % PLAYERS))), delays, errors
        self.radius, self.phase = self.random.uniform(*LAP_M), self.random.uniform(0, math.tau)
        self.age = self.random.uniform(0, self.radius * math.tau / SPEED)
        self.key = f"trail:{team.side}"
        self.marker = f'"{self.key}":'.encode()
        self.cell, self.run_ends, self.awaited, self.unanswered = None, {}, {}, 0
        self.admitted = asyncio.Event()

    def place(self, age):
        lap, part = divmod(age * SPEED / self.radius, math.tau)
        out = self.inward + math.sin(self.phase + lap * 2.4)
        turn, noise = out + math.pi + part, self.random.gauss
        east = self.radius * (math.sin(out) + math.sin(turn)) + noise(0, 2)
        return moved(self.base, east, self.radius * (math.cos(out) + math.cos(turn)) + noise(0, 2))

    def stride(self, timed):
        """Only a step from the team's trail is timed. After a cut none is laid until the runner is home."""
        self.age += FIX_SECONDS
        lat, lng = self.place(self.age)
        before, self.cell = self.cell, hexes.cell_at(lat, lng, self.world.resolution)
        if timed and self.shows_trail(before) and not self.shows_trail(self.cell):
            self.awaited.setdefault(self.cell, (before, time.monotonic()))
        self.unanswered += 1
        self.send("fixes", fixes=[{"lat": lat, "lng": lng, "time": moment(time.time()), "accuracy": 6}])

    def hear(self, message):
        if message.startswith(b'{"type":"ack"'):
            self.unanswered -= 1
        elif message.startswith(b'{"type":"error"'):
            self.errors.append(message)
        elif message.startswith(b'{"type":"view"'):
            self.admitted.set()
        elif self.marker in message:
            parcel, self.run_ends[parcel] = trail_in(message, self.key)
            for cell, (before, since) in list(self.awaited.items()):
                # The trail has grown, or a capture or a cut has taken it off the map.
                if self.shows_trail(cell) or not self.shows_trail(before):
                    self.delays.append(time.monotonic() - since)
                    del self.awaited[cell]

    def shows_trail(self, cell):
        return bisect(self.run_ends.get(hexes.parcel_of(cell), ()), hexes.bit_of(cell)) % 2


def match_under_way(number, delays, errors):
    """Each player has run some of a first lap, so captures come evenly from the start."""
    organiser, *players = server.new_players(PLAYERS + 1)
    field = round_field((40.3 + number % 10 * 0.7, 2.2 + number // 10 * 0.9), FIELD_M)
    match, now = make(organiser, "Bench", "hexes", TEAMS, 120, field), time.time()
    match.clock = Clock(now - 600, now + 6600)
    match.save()
    match.world.members.add(*players)
    places = list(zip(players, list(match.teams.all()) * PLAYERS, strict=False))
    Entrant.objects.bulk_create(
        Entrant(match=match, team=team, player=player, nickname=player.username) for player, team in places
    )
    runners = [Runner(player, team, delays, errors) for player, team in places]
    deliveries = []
    for one in runners:
        fixes = [Fix(*one.place(age), now - one.age + age) for age in (*range(0, int(one.age), 10), one.age)]
        deliveries.append(Delivery(match.world, one.player.pk, fixes))
    take_deliveries(deliveries)
    play_queued()
    return runners


async def play(matches, url):
    for runners in matches:
        await connect_all(runners, f"{url}/ws/worlds/{runners[0].world.slug}")
        for runner in runners:
            runner.look(runner.middle, (FIELD_M, FIELD_M))
        await asyncio.wait_for(asyncio.gather(*(runner.admitted.wait() for runner in runners)), 60)
    await asyncio.sleep(3)
    everybody = [runner for runners in matches for runner in runners]
    Random(1).shuffle(everybody)
    start = time.monotonic()
    for number in range(len(everybody) * SECONDS // FIX_SECONDS):
        if (
            early := start + number * FIX_SECONDS / len(everybody) - time.monotonic()
        ) > 0 or number % 20 == 0:
            await asyncio.sleep(max(early, 0.005) if early > 0 else 0)
        everybody[number % len(everybody)].stride(timed=number >= len(everybody) * UNTIMED)
    assert time.monotonic() < start + SECONDS + 1, "The runners fell behind."
    await asyncio.sleep(5)
    disconnect_all(everybody)
    assert not any(runner.unanswered for runner in everybody), "Some fixes were never acknowledged."
    # A step that was never shown counts with all the time that it waited.
    return [time.monotonic() - since for runner in everybody for _before, since in runner.awaited.values()]


def rows():
    delays, errors = [], []
    with server.serving() as stack:
        matches = [match_under_way(number, delays, errors) for number in range(MATCHES)]
        server.analyse()
        news = Event.objects.filter(pk__gt=Event.objects.latest("pk").pk)
        unshown = uvloop.run(play(matches, stack.ws_url))
    assert not errors, errors[0]
    captures, cuts = (news.filter(kind=kind).count() for kind in ("captured", "trail_cut"))
    work = (
        f"{MATCHES} matches of {PLAYERS} for {SECONDS} s ({len(delays):,} steps, {len(unshown)} never shown, "
    )
    work += f"{captures:,} captures, {cuts:,} cuts): p99 from fix to trail shown"
    yield Row(work, quantiles(delays + unshown, n=100)[-1], 1, "the limit", at_most=1)
