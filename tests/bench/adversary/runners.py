"""Invented runners, each alone in a town of their own. Places are metres east and north of its middle."""

from dataclasses import dataclass
from itertools import pairwise
from math import cos, radians, sin, tau

import numpy as np

METRES_PER_DEGREE = 111_195
FIX_EVERY_S = 8
KINDS = ("loop", "loop", "stem", "out and back")


@dataclass
class Town:
    """`streets` has the x of those that run north, and the y of those that run east."""

    lat: float
    lng: float
    streets: np.ndarray

    @property
    def _scale(self):
        return METRES_PER_DEGREE * np.array([cos(radians(self.lat)), 1])

    def to_degrees(self, places):
        return (places / self._scale + (self.lng, self.lat))[:, ::-1]

    def to_metres(self, degrees):
        return (np.reshape(degrees, (-1, 2))[:, ::-1] - (self.lng, self.lat)) * self._scale

    def crossing_near(self, place):
        return np.abs(self.streets - np.reshape(place, (2, 1))).argmin(axis=1)

    def place_of(self, crossing):
        return self.streets[(0, 1), crossing]


class Runner:
    def __init__(self, number, seed):
        self.random = random = np.random.default_rng([seed, number])
        streets = random.uniform(80, 140, (2, 90)).cumsum(axis=1)
        self.town = Town(47 + number // 15 * 0.08, 7 + number % 15 * 0.12, streets - streets[:, 45:46])
        # The door is beside a street, somewhere between two of its crossings.
        self.along = random.integers(2)
        first = self.town.crossing_near(random.uniform(-700, 700, 2))
        self.corners = first, first + np.eye(2, dtype=int)[self.along]
        start, end = map(self.town.place_of, self.corners)
        self.pavement = start + random.random() * (end - start)
        self.door = self.pavement + np.eye(2)[1 - self.along] * random.choice([-10, 10])
        self.speed = random.uniform(2.4, 3.6)

    def outing(self):
        """The seconds before Stop and the place of each fix."""
        random, way = self.random, self._way()
        lengths = np.hypot(*np.diff(way, axis=0).T)
        speeds = self.speed * random.normal(1, 0.04) * random.normal(1, 0.05, len(lengths))
        waits = random.uniform(0, 40, len(way)) * (random.random(len(way)) < 0.1)
        waits[[0, -1]] = random.uniform(5, 60, 2)
        arrivals = np.r_[0, (waits[:-1] + lengths / speeds).cumsum()]
        times = np.column_stack([arrivals, arrivals + waits]).ravel()
        ticks = np.arange(times[-1], 0, -FIX_EVERY_S)[::-1]
        places = np.column_stack([np.interp(ticks, times, axis.repeat(2)) for axis in way.T])
        # A receiver's error drifts: 6 m each way, and more until it has found itself.
        error = random.normal(0, 15, 2)
        for place, shake in zip(places, random.normal(0, 6 * 0.6, places.shape), strict=True):
            place += (error := 0.8 * error + shake)
        return times[-1] - ticks, places

    def _way(self):
        random, kind = self.random, self.random.choice(KINDS)
        bearing = random.uniform(0, tau)
        ahead = np.array([cos(bearing), sin(bearing)])
        if kind == "loop":
            stops = self._round(self.door, bearing)
            crossings = self._through([self._corner_for(stops[0]), *stops, self._corner_for(stops[-1])])
        else:
            reach = random.uniform(400, 800) if kind == "stem" else random.uniform(1000, 1800)
            far = self.town.crossing_near(self.door + reach * ahead)
            stem = self._through([self._corner_for(far), far])
            stops = self._round(self.town.place_of(far), bearing) if kind == "stem" else []
            crossings = stem + self._through([far, *stops, far])[1:] + stem[-2::-1]
        door = [self.door, self.pavement]
        return np.array([*door, *map(self.town.place_of, crossings), *door[::-1]])

    def _round(self, start, bearing):
        """Three crossings on a circle through the start."""
        radius, turn = self.random.uniform(350, 650), self.random.choice([-1, 1]) * tau / 4
        middle = start + radius * np.array([cos(bearing), sin(bearing)])
        angles = bearing - turn, bearing, bearing + turn
        return [self.town.crossing_near(middle + radius * np.array([cos(a), sin(a)])) for a in angles]

    def _corner_for(self, crossing):
        return self.corners[int(crossing[self.along] > self.corners[0][self.along])]

    def _through(self, stops):
        """A shortest way from each to the next, which turns at one crossing in four where it can."""
        crossings = [stops[0]]
        for here, goal in pairwise(stops):
            axis = self.random.integers(2)
            while (left := goal - here).any():
                if not left[axis] or (left.all() and self.random.random() < 0.25):
                    axis = 1 - axis
                here = here + np.sign(left) * np.eye(2, dtype=int)[axis]
                crossings.append(here)
        return crossings
