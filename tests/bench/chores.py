"""What the tiles and the patrol cost, in one process, for a crowd like that of `crowd`.

BENCH_PLAYERS is the size of the sample. The figures are scaled to 10,000 runners.
"""

import math
import os
import time
from datetime import timedelta
from random import Random

import h3.api.basic_int as h3

from . import Row, seconds, server  # isort: skip  (server sets Django up)

from django.db.models import F

from config.lib import clock
from config.lib.sql import insert
from territory.overview.models import StaleArea
from territory.overview.painter import catch_up
from territory.rules import hexes
from territory.rules.hexes.grid import masks_of
from territory.seasons.models import LastVisit
from tests.support.playing import moved
from trails.fairplay.models import Watch
from trails.fairplay.patrol import patrol
from trails.fairplay.unread import PAUSE
from trails.intake.verdicts import PLAYED
from trails.models import StoredFix, Walker

PLAYERS, CROWD = int(os.environ.get("BENCH_PLAYERS", 800)), 10_000
FIX_SECONDS, LAP_SECONDS, RADIUS_M = 3, 600, 286
# How often a busy world is painted.
ROUND_SECONDS = 12


def home_of(index):
    city, house = divmod(index, 400)
    return moved((40.3 + city % 4 * 3.1, 2.2 + city // 4 * 4.3), house % 20 * 1000, house // 20 * 1000)


def capture(world, players, random):
    """Each takes a lap's worth of land beside their home."""
    gifts = []
    for player in players:
        middle = moved(player.home, random.uniform(-300, 300), random.uniform(-300, 300))
        cells = h3.grid_disk(hexes.cell_at(*middle, 11), 6)
        gifts += [(parcel, mask, player.side) for parcel, mask in masks_of(cells).items()]
    server.give(world, gifts)
    insert(StaleArea, [{"world_id": world.pk, "area": hexes.spell(parcel)} for parcel, _, _ in gifts])


def run(world, players, start, end, random):
    """Stores the fixes in the order in which a crowd sends them, so each player's lie far apart."""
    same = {"world_id": world.pk, "source": "page:a", "mock": False, "verdict": PLAYED}
    for at in range(start, end, FIX_SECONDS):
        turn, when, rows = at / LAP_SECONDS * math.tau, clock.moment(at), []
        for player in players:
            east, north = (RADIUS_M * way(turn) + random.gauss(0, 2) for way in (math.sin, math.cos))
            lat, lng = moved(player.home, east, north)
            rows.append(
                same | {"player_id": player.pk, "time": when, "stored_at": when, "lat": lat, "lng": lng}
            )
        insert(StoredFix, rows)


def tiles(world, players, random):
    capture(world, players, random)
    server.analyse()
    first = seconds(lambda: catch_up(600))
    yield Row("Tiles of 10,000 runners' first land", first * CROWD / PLAYERS, 30, "the lag allowed")
    spent = 0
    for _ in range(5):
        capture(world, random.sample(players, PLAYERS * ROUND_SECONDS // LAP_SECONDS), random)
        spent += seconds(lambda: catch_up(600))
    yield Row("Tiles of their next minute", spent * CROWD / PLAYERS, 5 * ROUND_SECONDS, "that minute")


def patrols(world, players, random):
    now, pause = int(time.time()), int(PAUSE.total_seconds())
    seen = {"world": world, "state": "{}", "waiting": 0, "riding": False, "seen_at": clock.moment(now)}
    Walker.objects.bulk_create(Walker(player=player, **seen) for player in players)
    LastVisit.objects.bulk_create(
        LastVisit(
            world=world,
            side_id=player.side,
            lot="home",
            block=0,
            ground="POLYGON(({0} {1}, {2} {1}, {2} {3}, {0} {1}))".format(
                *player.home[::-1], *moved(player.home, 500, 500)[::-1]
            ),
            seen_at=clock.moment(now - 3600),
        )
        for player in players
    )
    run(world, players, now - 2 * pause, now - pause, random)
    server.analyse()
    patrol(600)
    Watch.objects.update(read_at=F("read_at") - PAUSE - timedelta(seconds=1))
    run(world, players, now - pause, now, random)
    server.analyse()
    spent = seconds(lambda: patrol(600))
    assert Watch.objects.filter(world=world).latest("last_fix").last_fix == StoredFix.objects.latest("pk").pk
    yield Row("The patrol of five minutes of their fixes", spent * CROWD / PLAYERS, pause, "those minutes")


def rows():
    world, players, random = server.new_world(), server.new_players(PLAYERS), Random(1)
    for index, player in enumerate(players):
        player.home = home_of(index)
    yield from tiles(world, players, random)
    yield from patrols(world, players, random)
