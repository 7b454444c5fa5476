"""Those who play beside the crowd: two who upload their runs, and an organiser with a match's players."""

import asyncio
import math
import time
from collections import Counter
from datetime import UTC, datetime

import httpx

from territory.rules.walking import Fix
from tests.support.exports import archive
from tests.support.playing import moved
from tests.support.samples import gpx

from .clients import PAUSE_SECONDS
from .scripts import CORNERS

SPEED = 3
# Every fourth run is long enough to be handed on in two transactions.
POINTS = (200, 200, 200, 2100)
RUNS_IN_AN_EXPORT = 2


class Caller:
    """Calls the API until it has an answer."""

    def __init__(self, server, player, token):
        self.server, self.player, self.setbacks = server, player, Counter()
        self.headers = {"Authorization": f"Bearer {token}"}

    async def call(self, method, path, allowed=(), **body):
        while (response := await self.try_once(method, path, **body)) is None:
            await asyncio.sleep(PAUSE_SECONDS)
        assert response.is_success or response.status_code in allowed, (path, response.text)
        return response.json()

    async def try_once(self, method, path, **body):
        url = f"{self.server.urls[self.player % len(self.server.urls)]}/api/v1{path}"
        options = {"headers": self.headers, "timeout": self.server.patience_s}
        try:
            async with httpx.AsyncClient(trust_env=False, verify=False, **options) as http:
                response = await http.request(method, url, **body)
        except httpx.TransportError:
            self.setbacks["no answer"] += 1
            return None
        if "Retry-After" not in response.headers:
            return response
        self.setbacks[response.json()["reason"]] += 1
        return None


class Uploader(Caller):
    """Sends a file when told to. `runs` has the first and last time of each that was acknowledged."""

    def __init__(self, *args, to_atlas):
        super().__init__(*args)
        self.to_atlas, self.runs, self.began = to_atlas, [], int(time.time()) - 600 * 86_400
        self.world = None if to_atlas else "faults-runs"

    async def upload(self):
        self.world = self.world or (await self.call("GET", "/me/atlas"))["world"]
        runs = [self._run(len(self.runs) + more) for more in range(RUNS_IN_AN_EXPORT if self.to_atlas else 1)]
        files = {f"{number}.gpx": gpx(run) for number, run in enumerate(runs)}
        file = archive(files) if self.to_atlas else files["0.gpx"]
        await self.call("POST", f"/worlds/{self.world}/uploads", files={"file": file})
        self.runs += [(run[0].time, run[-1].time) for run in runs]

    def _run(self, number):
        """A circle across a border of shards."""
        points, start = POINTS[number % len(POINTS)], self.began + number * 43_200
        radius, middle = points * SPEED / math.tau, moved(CORNERS[0], 0, 300 * number)
        turns = (second * SPEED / radius for second in range(points))
        places = (moved(middle, radius * math.cos(turn), radius * math.sin(turn)) for turn in turns)
        return [Fix(*place, start + second) for second, place in enumerate(places)]


class Contestant(Caller):
    """`fixes` has the time of each that counted."""

    def __init__(self, *args):
        super().__init__(*args)
        self.fixes = []

    async def run_laps(self, world, base, until):
        """From the base and back, 40 s each, at a fix a second."""
        began, radius = time.time(), 40 * SPEED / math.tau
        while not until():
            now = round(time.time(), 3)
            turn = (now - began) * SPEED / radius
            lat, lng = moved(base, radius * math.sin(turn), radius * (1 - math.cos(turn)))
            fix = {
                "lat": lat,
                "lng": lng,
                "time": datetime.fromtimestamp(now, UTC).isoformat(),
                "accuracy": 5,
            }
            answer = await self.call("POST", f"/worlds/{world}/fixes", json={"fixes": [fix]})
            if all(why["reason"] == "duplicate" for why in answer["ignored"]):
                self.fixes.append(now)
            await asyncio.sleep(1)


class Organiser(Caller):
    def __init__(self, *args, contestants):
        super().__init__(*args)
        self.contestants, self.worlds = contestants, []

    async def hold_match(self, until):
        world = await self._make(f"Match {len(self.worlds)}")
        teams = (await self.call("GET", f"/matches/{world}"))["teams"]
        for one, team in zip(self.contestants, teams, strict=True):
            await one.call("POST", f"/team-codes/{team['code']}", json={"nickname": team["name"]})
        await self._bring(world, "start", "running")
        self.worlds.append(world)
        bases = [(team["base"]["lat"], team["base"]["lng"]) for team in teams]
        laps = (one.run_laps(world, base, until) for one, base in zip(self.contestants, bases, strict=True))
        await asyncio.gather(*laps)
        await self._bring(world, "finish", "finished")

    async def _make(self, name):
        """A request that had no answer may have made it."""
        lat, lng = CORNERS[1]
        wanted = {"name": name, "game": "hexes", "teams": ["Red", "Blue"], "minutes": 120}
        while not (
            made := [one for one in (await self.call("GET", "/matches"))["matches"] if one["name"] == name]
        ):
            answer = await self.try_once(
                "POST", "/matches", json=wanted | {"lat": lat, "lng": lng, "radius_m": 300}
            )
            assert answer is None or answer.is_success, answer.text
            await asyncio.sleep(PAUSE_SECONDS)
        return made[0]["world"]

    async def _bring(self, world, order, state):
        """409 is for an order that was carried out already, or that came while the clock was set back."""
        await self.call("POST", f"/matches/{world}/{order}", allowed=[409], json={})
        while (await self.call("GET", f"/matches/{world}"))["state"] != state:
            await asyncio.sleep(PAUSE_SECONDS)
            await self.call("POST", f"/matches/{world}/{order}", allowed=[409], json={})
