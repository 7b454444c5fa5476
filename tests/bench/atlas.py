"""A lifetime imported into an atlas on a whole server: its time beside parsing, its memory, and live play.

BENCH_RUNS changes the number of runs. A smaller import of a tenth as many is the baseline for growth.
"""

import asyncio
import gzip
import math
import os
import re
import time
from functools import partial
from pathlib import Path
from random import Random
from statistics import quantiles

import httpx
import uvloop

from . import Row, seconds, server  # isort: skip  (server sets Django up)

from territory.models import World
from territory.overview.models import StaleArea
from territory.verify.comparing import examine
from tests.support.exports import archive
from tests.support.samples import fit, gpx, tcx
from tests.support.stack import wait_for
from tests.support.strolls import at
from trails.sources.recordings.readers import read_file

from .apart import elsewhere
from .clients import disconnect_all
from .crowd import FIX_SECONDS, Tally, runners_under_way, watch_from_home

RUNS = int(os.environ.get("BENCH_RUNS", 1000))
POINTS, SPEED = 3000, 3.0
LIVE_RUNNERS, IDLE_SECONDS = 150, 45


def run(number):
    """A wavy loop of about 9 km from one of five doors, at a point a second, with a receiver's drift."""
    random, fixes, drift = Random(number), [], 0j
    heading, waves, radius = random.uniform(0, math.tau), random.randint(3, 7), POINTS * SPEED / 7
    door, out = 4000 * (number % 5), complex(math.cos(heading), math.sin(heading))
    for second in range(POINTS):
        turn = math.tau * second / (POINTS - 1)
        drift = 0.95 * drift + complex(random.gauss(0, 1), random.gauss(0, 1))
        spoke = complex(math.cos(turn), math.sin(turn)) * (1 + 0.1 * math.sin(waves * turn))
        place = door + out * radius * (1 - spoke) + drift
        fixes.append(at(place.real, place.imag, second - (number + 100) * 2 * 86_400))
    return fixes


def recordings(count, writers):
    """Gzipped, as in Strava's export."""
    return [gzip.compress(writers[number % len(writers)](run(number)), 6) for number in range(count)]


def parse(files):
    for file in files:
        read_file(file)


def imports(stack, files):
    """A new player sends them as one ZIP. Gives the seconds until all is played, and the peak in MB."""
    (player,), export = server.new_players(1), archive({f"{n}.gpx.gz": file for n, file in enumerate(files)})
    headers, process = {"Authorization": f"Bearer {player.token}"}, Path(f"/proc/{stack.pids()['chores']}")
    with httpx.Client(base_url=f"{stack.url}/api/v1", headers=headers, timeout=300, trust_env=False) as http:
        slug = http.get("/me/atlas").raise_for_status().json()["world"]

        def is_done():
            time.sleep(0.25)
            return not http.get(f"/worlds/{slug}/me").raise_for_status().json()["pending"]

        (process / "clear_refs").write_text("5")  # Forgets the peak so far.
        began = time.perf_counter()
        http.post(f"/worlds/{slug}/uploads", files={"file": export}).raise_for_status()
        wait_for(is_done, 900, "the import")
        took = time.perf_counter() - began
        assert http.get("/me/atlas/imports").json() == {"waiting": 0, "played": len(files), "skipped": []}
    # The same process paints the tiles, and a short import is over before it begins to.
    wait_for(lambda: not StaleArea.objects.exists(), what="the tiles", pause=0.25)
    return took, int(re.search(r"VmHWM:\s*(\d+)", (process / "status").read_text())[1]) * 1024 / 1e6


async def live_p99(runners, tally, work):
    """From a fix to its trail on the runner's own map, for as long as the work goes on."""
    tally.steps.clear()
    working, number, start = asyncio.create_task(asyncio.to_thread(work)), 0, time.monotonic()
    while not working.done():
        runners[number % len(runners)].stride(time.time())
        number += 1
        await asyncio.sleep(start + number * FIX_SECONDS / len(runners) - time.monotonic())
    await working
    assert not tally.errors, tally.errors[0]
    return quantiles(tally.steps, n=100, method="inclusive")[-1]


def beside_live_play(stack, files):
    world, tally = server.new_world(), Tally()
    runners = runners_under_way(world, LIVE_RUNNERS, tally, time.time())

    importing = elsewhere(partial(imports, stack, files))

    async def both():
        await watch_from_home(runners, f"{stack.ws_url}/ws/worlds/{world.slug}")
        await live_p99(runners, tally, partial(time.sleep, 2 * FIX_SECONDS))  # A first fix waits for others.
        idle = await live_p99(runners, tally, partial(time.sleep, IDLE_SECONDS))
        busy = await live_p99(runners, tally, importing)
        disconnect_all(runners)
        return busy, idle

    return uvloop.run(both())


def rows():
    files, fewer = recordings(RUNS, (gpx, tcx, fit)), RUNS // 10
    only_fit = files[2::3]
    with server.serving() as stack:
        imports(stack, files[:3])  # Loads the code.
        (small, small_mb), (large, large_mb) = imports(stack, files[:fewer]), imports(stack, files)
        work = f"Import {RUNS:,} runs of {POINTS:,} points, a third each of GPX, TCX and FIT"
        yield Row(work, large, 300, "the limit", at_most=1)
        yield Row("… beside parsing", large, seconds(partial(parse, files)), "parsing alone", at_most=2)
        yield Row("… beside a tenth as many", large, small, f"{fewer} runs", at_most=11)
        yield Row("… the chores' peak memory", large_mb, small_mb, f"{fewer} runs", at_most=1.1, unit="MB")
        times = imports(stack, only_fit)[0], seconds(partial(parse, only_fit))
        yield Row("… its FIT files alone, which are the quickest to parse", *times, "parsing alone")
        p99s = beside_live_play(stack, files)
        yield Row(f"… p99 from fix to trail of {LIVE_RUNNERS} runners", *p99s, "no import", at_most=2)
    assert not examine(World.objects.filter(is_atlas=True).last()).differences
