"""Plays the runners' outings through the server's intake and shards, on a clock of its own, and watches.

A rival and a visitor each get what a socket of theirs would if it looked everywhere, and read the board of
distances at each look.
"""

import time
from collections import defaultdict
from itertools import takewhile
from operator import itemgetter
from random import Random
from unittest.mock import patch

import numpy as np
import orjson

from .. import server

# isort: split
from config.lib import clock
from config.lib.broker import broker
from territory.games.hexes.masks import mask_of
from territory.live.audience import viewer_of
from territory.live.rooms import Room
from territory.live.snapshots import Place, Snapshot
from territory.models import Doorstep, Standing
from territory.rankings import boards
from territory.rankings.totals import publish_distances
from territory.rules import hexes
from territory.rules.walking import Fix
from tests.support.playing import play_queued
from trails.intake.taking import LIVE_SOURCES, Delivery, Receipt, take_deliveries
from trails.models import StoredFix, Walker
from trails.outings import doorsteps
from trails.outings.covers import read_covers

from .sightings import Day

DAY_S = 86_400
# The seconds from Stop at which fixes are delivered and the watcher looks. They are closest where timing
# tells most, and one falls on Stop itself, so that whatever changes then is timed exactly.
LOOKS = (*range(-3600, -300, 150), *range(-300, 0, 30), *range(0, 751, 150))
CHANNELS = "group:area."


class Watcher:
    """Stands where a socket would, and notes what is new in each message."""

    player_id = None

    def __init__(self, viewer, towns):
        self.viewer, self.towns = viewer, towns
        self.days = {side: [] for side in towns}
        self._masks, self._walked = defaultdict(int), defaultdict(int)
        self._fresh = defaultdict(list)

    def begin_day(self):
        for days in self.days.values():
            days.append(Day(trail_delay=self.viewer.delay or 0))

    def say(self, text):
        message = orjson.loads(text)
        for key, item in message["items"].items():
            place, mask = (message["area"], key), mask_of(item["runs"]) if item else 0
            if new := mask & ~self._masks[place]:
                cells = hexes.cells_in(hexes.parse(message["area"]), new)
                self._fresh[item["side"], item["kind"]] += map(hexes.centre, cells)
            self._masks[place] = mask
        for flash in message.get("flashes", ()):
            self._fresh[flash["side"], "flash"].append((flash["lat"], flash["lng"]))

    def look(self, now, distances):
        for (side, kind), places in self._fresh.items():
            day = self.days[side][-1]
            seen = {"land": day.gains, "trail": day.trails, "flash": day.flashes}[kind]
            seen.append((now, self.towns[side].to_metres(places)))
        self._fresh.clear()
        for side, metres in distances:
            if added := metres - self._walked[side]:
                self.days[side][-1].distances.append((now, added))
            self._walked[side] = metres


class Relay:
    """Does a hub's work on the benchmark's clock: feeds the server's rooms, with the watchers in them all."""

    def __init__(self, world, watchers):
        self.world, self.watchers, self.rooms = world, watchers, {}
        self._ear = broker().pubsub(ignore_subscribe_messages=True)
        self._ear.psubscribe(f"{CHANNELS}{world.pk}.*")

    def pass_on(self, now):
        broker().publish(f"{CHANNELS}{self.world.pk}.end", b"")
        for message in takewhile(itemgetter("data"), self._ear.listen()):
            change = orjson.loads(message["data"])
            self._room(change["group"].rpartition(".")[2]).change(change["text"])
        rooms = [room for room in self.rooms.values() if room.private]
        # The first review may ask for covers that it needs. The second has them.
        for everything in True, False:
            wanted = {room: room.take_wanted(everything) for room in rooms}
            covers = read_covers(self.world.pk, set().union(*wanted.values()))
            for room, keys in wanted.items():
                if keys or everything:
                    room.review({key: covers[key] for key in keys}, now)

    def _room(self, area):
        if area not in self.rooms:
            room = self.rooms[area] = Room(Place(self.world.game, self.world.pk, area), lambda room: None)
            room.fill(Snapshot(0, {}, {}))
            for watcher in self.watchers:
                room.enter(watcher)
        return self.rooms[area]

    def close(self):
        self._ear.close()


def watch(runners, outings, protected, seed):
    """Each runner's days as a rival and as a visitor saw them, their doorsteps' centres, and all the land.

    Unprotected, trails are live, distances are published at Stop, and no doorstep is private.
    """
    world = server.new_world(crumb=20, **({} if protected else {"trail_delay": 0}))
    rival, *players = server.new_players(1 + len(runners))
    towns = {player.side: runner.town for player, runner in zip(players, runners, strict=True)}
    if not protected:
        for player, runner in zip(players, runners, strict=True):
            lat, lng = runner.town.to_degrees(runner.door[None])[0]
            used_at = clock.moment(clock.now())
            Doorstep.objects.create(
                player=player, key=player.pk, lat=lat, lng=lng, private=False, used_at=used_at
            )
    watchers = [Watcher(viewer_of(world, *who), towns) for who in ((rival.pk, rival.side), (None, None))]
    relay, days = Relay(world, watchers), len(outings[0])
    chores = Random(seed)
    now = first_stop = time.time() // 3600 * 3600 - days * DAY_S
    with (
        patch("django.utils.timezone.now", lambda: clock.moment(now)),
        patch.object(doorsteps, "RANDOM", Random(seed)),
    ):
        for day in range(days):
            for watcher in watchers:
                watcher.begin_day()
            stop = first_stop + day * DAY_S
            # The hourly chore comes at any time in the hour after Stop.
            chore = chores.randrange(3600) if protected else 0
            looks = sorted({*LOOKS, chore})
            sent = [batches(one, its[day], stop, looks) for one, its in zip(runners, outings, strict=True)]
            for look, fixes in zip(looks, zip(*sent, strict=True), strict=True):
                now = stop + look
                deliveries = [
                    Delivery(world, player.pk, some, None if look else LIVE_SOURCES)
                    for player, some in zip(players, fixes, strict=True)
                    if some
                ]
                assert all(isinstance(receipt, Receipt) for receipt in take_deliveries(deliveries))
                play_queued()
                if look == chore:
                    publish_distances()
                relay.pass_on(now)
                distances = boards.scores(world, boards.Leaderboard(by="distance"))
                for watcher in watchers:
                    watcher.look(now, distances)
    relay.close()
    # Or the chores of a later benchmark would work through them.
    for model in StoredFix, Walker:
        model.objects.filter(world=world).delete()
    centres = [towns[player.side].to_metres(player.doorsteps.first().circle[:2])[0] for player in players]
    land_m2 = sum(Standing.objects.filter(world=world).values_list("area_m2", flat=True))
    return [list(watcher.days.values()) for watcher in watchers], centres, land_m2


def batches(runner, outing, stop, looks):
    """An outing's fixes, in a list for each look."""
    before, places = outing
    degrees = runner.town.to_degrees(places).tolist()
    fixes = [Fix(*place, stop - early, 8.0) for place, early in zip(degrees, before.tolist(), strict=True)]
    ends = np.searchsorted(-before, looks, side="right")
    return [fixes[start:end] for start, end in zip([0, *ends[:-1]], ends, strict=True)]
