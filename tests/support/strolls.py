"""Invented walks, measured in metres east and north of one spot."""

import json
import math
from collections import Counter
from dataclasses import replace

from territory.rules.walking import Fix, Limits, Walk

START = 1_790_000_000.0
LAT, LNG = 46.2, 9.3
METRES_PER_DEGREE = 111_195.08


def at(east, north, seconds, **more):
    lng = LNG + east / METRES_PER_DEGREE / math.cos(math.radians(LAT))
    return Fix(LAT + north / METRES_PER_DEGREE, lng, START + seconds, **more)


def eastward(kmh, seconds, every=5, east=0, north=0, after=0, **more):
    return [at(east + kmh / 3.6 * t, north, after + t, **more) for t in range(0, seconds + 1, every)]


def ramble(random, count):
    """A walk with all that can go wrong: noise, outliers, rides, pauses and poor fixes."""
    east = north = seconds = heading = 0.0
    speed, every, fixes = 1.4, random.choice([1, 5, 20]), []
    for _ in range(count):
        if random.random() < 0.03:
            speed = random.choice([0, 1.4, 1.4, 4, 6.5, 15, 40])
        step = random.choice([100, 1200]) if random.random() < 0.01 else every
        heading += random.gauss(0, 0.3)
        east, north = east + speed * step * math.cos(heading), north + speed * step * math.sin(heading)
        seconds += step
        noise = random.choice([100, 3000]) if random.random() < 0.03 else 3
        accuracy = random.choice([None, 5, 5, 5, 20, 80])
        fixes.append(at(random.gauss(east, noise), random.gauss(north, noise), seconds, accuracy=accuracy))
    return fixes


def from_tracker(fixes, source="device:1"):
    return [replace(fix, source=source, patience=60) for fix in fixes]


class Player:
    """Feeds a walk as the server does: through JSON at every call, and again whenever it is due."""

    def __init__(self, **limits):
        self.limits = Limits(**limits)
        self.state, self.legs, self.verdicts, self.largest = "{}", [], [], 0
        self.now = START

    @property
    def walk(self):
        return Walk.load(json.loads(self.state))

    @property
    def counts(self):
        return Counter(verdict for _, verdict in self.verdicts)

    @property
    def lines(self):
        return [(leg.start, leg.end, leg.first) for leg in self.legs]

    def send(self, fixes, now=None):
        now = max(fix.time for fix in fixes) if now is None else now
        self.wait(now)
        return self._advance(fixes, now)

    def stream(self, fixes):
        for fix in fixes:
            self.send([fix])
        return self

    def wait(self, until=math.inf):
        while (due := self.walk.due) is not None and due <= until:
            self._advance([], due)
        return self

    def stop(self, source=None, now=None):
        walk = self.walk
        return self._keep(walk, walk.stop(source, self.now if now is None else now, self.limits))

    def _advance(self, fixes, now):
        walk, self.now = self.walk, now
        return self._keep(walk, walk.advance(fixes, now, self.limits))

    def _keep(self, walk, progress):
        self.state = json.dumps(walk.dump())
        self.largest = max(self.largest, len(self.state))
        self.legs += progress.legs
        self.verdicts += progress.verdicts
        return self
