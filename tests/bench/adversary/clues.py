"""What the sightings of one runner say for or against each place. A clue has a number for each place."""

from functools import cached_property
from itertools import pairwise

import numpy as np

from territory.rules.outings.doorsteps import RADIUS_M

NOWHERE = np.empty((0, 2))
TOUCHING_M = 60
SEARCHED_M = 700
# From the door to Stop, and a runner's usual metres a second.
LINGERING_S, USUAL_SPEED = 30, 3.0


def apart(these, those):
    """The straight distance from each of these to each of those."""
    these, those = (np.asarray(some, np.float32) for some in (these, those))
    return np.sqrt(np.maximum((these**2).sum(1)[:, None] + (those**2).sum(1) - 2 * these @ those.T, 0))


def by_street(these, those):
    return np.abs(these[:, :1] - those[:, 0]) + np.abs(these[:, 1:] - those[:, 1])


def nearest(these, those):
    return apart(these, those).min(axis=1, initial=5000)


def bell(misses, width):
    return np.exp(-0.5 * np.minimum((misses / width) ** 2, 50))


def joined(sightings):
    return np.vstack([NOWHERE, *(places for _, places in sightings)])


def lattice(middle, reach, step):
    offsets = np.mgrid[-reach : reach + 1 : step, -reach : reach + 1 : step].reshape(2, -1).T
    return middle + offsets[np.hypot(*offsets.T) <= reach]


def rim_of(cells, land):
    return cells[(apart(cells, land) < TOUCHING_M).sum(axis=1) < 7]


def tips_of(cells, among):
    """The cells at which a thin line stops, and the way that it was heading there."""
    distances = apart(cells, among)
    near = (distances < 160).astype(float)
    ahead = cells - near @ among / near.sum(axis=1, keepdims=True)
    lead = np.hypot(*ahead.T)
    is_tip = (lead > 45) & (near.sum(axis=1) <= 8) & ((distances < TOUCHING_M).sum(axis=1) <= 3)
    return np.hstack([cells[is_tip], ahead[is_tip] / lead[is_tip, None]])


class Case:
    """One runner's sightings, sorted into what the clues need. Lists have an entry for each day."""

    def __init__(self, days, town):
        self.days, self.town = days, town
        self.edges, self.lines, self.trails, tips = [], [], [], []
        # An outing may have ended when its distance was added, or with its last gain, if that was its stake.
        self.ends = [[seen[-1][0] if seen else None for seen in (day.distances, day.gains)] for day in days]
        self.closings = []
        land = NOWHERE
        for day, ends in zip(days, self.ends, strict=True):
            gained, trail = joined(day.gains), joined(day.trails)
            self.closings.append([self._closing(day, land, ended) for ended in ends])
            land = np.vstack([land, gained])
            self.edges.append(edge := rim_of(gained, land))
            self.trails.append(trail)
            self.lines.append(np.vstack([edge, trail]))
            tips += [tips_of(edge, land), tips_of(trail, np.vstack([trail, land]))]
        self.land, self.tips = land, np.vstack(tips)

    @staticmethod
    def _closing(day, land, ended):
        """When the day's last loop was closed before its end, and the places where that may have been."""
        if not (live := [gain for gain in day.gains if ended and gain[0] < ended]):
            return None
        time, cells = live[-1]
        before = np.vstack([land, joined(live[:-1])])
        edge = rim_of(cells, np.vstack([before, cells]))
        places = edge[nearest(edge, before) < TOUCHING_M]
        if day.trails and len(places):
            # Not where the trail set out, if there is another place.
            began = [cells for at, cells in day.trails if at - day.trail_delay <= time][:1]
            away = nearest(places, np.vstack([NOWHERE, *began])) > 100
            places = places[away] if away.any() else places
        return (time, places) if len(places) else None

    @cached_property
    def middle(self):
        """Roughly where the outings come together. The search is round this place."""
        if not len(self.land):
            return np.zeros(2)
        places = lattice(self.land.mean(axis=0), 1500, 100)
        away = sum(np.minimum(nearest(places, line), 1500) for line in self.lines)
        return places[(away + 3 * nearest(places, self.first_edge)).argmin()]

    @property
    def first_edge(self):
        return next((edge for edge in self.edges if len(edge)), NOWHERE)

    @cached_property
    def addresses(self):
        """Places along the streets, where a door can be."""
        steps, found = np.arange(-SEARCHED_M, SEARCHED_M, 25), []
        for axis, streets in enumerate(self.town.streets):
            for street in streets[np.abs(streets - self.middle[axis]) < SEARCHED_M]:
                found.append(np.insert((self.middle[1 - axis] + steps)[:, None], axis, street, axis=1))
        found = np.vstack(found)
        return found[np.hypot(*(found - self.middle).T) <= SEARCHED_M]

    def whereabouts(self, places):
        away = np.hypot(*(places - self.middle).T) / SEARCHED_M
        return [away, away**2]

    def dead_ends(self, places):
        """Lines that stop at the place, or that point to it when they stop."""
        offsets = places[:, None] - self.tips[:, :2]
        away, heading = np.hypot(offsets[..., 0], offsets[..., 1]), self.tips[:, 2:]
        # A line follows a street, so it is carried on along the nearest one.
        street = np.where(np.abs(heading) >= np.abs(heading[:, ::-1]), np.sign(heading), 0)
        ahead, aside = (offsets * street).sum(axis=2), np.abs(offsets * street[:, ::-1]).sum(axis=2)
        within = (away < 2 * RADIUS_M) & (ahead > 0)
        clues = [bell(away, 35), bell(away, 100), within, within * bell(aside, 25), within * bell(aside, 120)]
        return [clue.sum(axis=1) for clue in clues]

    def meeting(self, places):
        """The nearness of each day's gains and trail, of the first day's most of all, and of the flashes."""
        away = np.array([nearest(places, line) for line in self.lines])
        first, flashes = nearest(places, self.first_edge), joined(f for day in self.days for f in day.flashes)
        return [
            *(np.minimum(away / most, 1).sum(axis=0) for most in (60, 200, 500, 1200)),
            *(np.minimum(first / most, 1) for most in (60, 200, 500)),
            *(bell(apart(places, flashes), width).sum(axis=1) for width in (40, 200)),
            self._own_street(places),
        ]

    def _own_street(self, places):
        """Runners tend to keep to their own street: how much of them was seen on those through here."""
        clue = np.zeros(len(places))
        for line in self.lines:
            near = line[np.hypot(*(line - self.middle).T) < SEARCHED_M + RADIUS_M]
            for axis in (0, 1):
                on_its_street = np.abs(places[:, axis, None] - near[:, axis]) < 25
                clue += np.minimum(on_its_street.sum(axis=1), 8) / 8
        return clue

    def circle(self, centres):
        """Lines stop on a doorstep's rim. Inside it no trail shows, and land's edges keep to no street."""
        edges, trails = np.vstack(self.edges), np.vstack(self.trails)
        from_street = [np.abs(edges[:, axis, None] - self.town.streets[axis]).min(axis=1) for axis in (0, 1)]
        astray = np.minimum(*from_street) > 33
        clues = []
        for cells in edges[astray], edges[~astray], self.first_edge, trails:
            away = apart(centres, cells[np.hypot(*(cells - self.middle).T) < SEARCHED_M + RADIUS_M])
            clues += [np.sqrt((away < RADIUS_M + more).sum(axis=1)) for more in (-100, -20, 30, 100)]
        away = apart(centres, self.tips[:, :2])
        facing = centres @ self.tips[:, 2:].T > (self.tips[:, :2] * self.tips[:, 2:]).sum(axis=1)
        clues += [(facing * bell(away - RADIUS_M, width)).sum(axis=1) for width in (20, 50)]
        return [*clues, (away < RADIUS_M - 50).sum(axis=1)]

    def timing(self, places):
        """From the last sighting to the outing's end, at the runner's speed, is the way to the door."""
        heads = list(map(self._heads, self.days))
        speeds = [
            by_street(a[None], b[None])[0, 0] / (late - early)
            for seen in heads
            for (early, a), (late, b) in pairwise(seen)
            if late - early >= 100
        ]
        speed = np.median([*(one for one in speeds if 1.8 < one < 4.5), USUAL_SPEED])
        shares = np.linspace(0.88, 1.12, 7) if len(speeds) > 3 else np.linspace(0.8, 1.2, 9)
        last_seen = [seen and (seen[-1][0], seen[-1][1][None]) for seen in heads]
        return [
            self._in_time(places, sightings, ends, speed * shares, width)
            for ends, closings in zip(
                zip(*self.ends, strict=True), zip(*self.closings, strict=True), strict=True
            )
            for sightings in (closings, last_seen)
            for width in (50, 150)
        ]

    @staticmethod
    def _in_time(places, sightings, ends, speeds, width):
        fit = np.zeros((len(speeds), len(places)))
        for sighting, ended in zip(sightings, ends, strict=True):
            if sighting and ended:
                time, where = sighting
                # What is seen at one look happened since the one before.
                ways = speeds * (ended - time + 15 - LINGERING_S)
                misses = by_street(places, where[:12]) - ways[:, None, None]
                fit += np.log(0.1 + bell(misses, width + 0.05 * abs(ways.mean())).max(axis=2))
        return np.log(np.exp(fit).mean(axis=0))

    def _heads(self, day):
        """Where the trail's far end was, and when."""
        heads = []
        for (_, before), (time, cells) in pairwise(day.trails):
            heads.append((time - day.trail_delay, cells[nearest(cells, before).argmax()]))
        return heads

    def distances(self, places):
        """Half of an outing's public distance reaches from the door to its farthest place."""
        clues = np.zeros((4, len(places)))
        for day, line in zip(self.days, self.lines, strict=True):
            if day.distances and len(line):
                farthest = line[
                    np.unique([(line @ way).argmax() for way in ((1, 1), (1, -1), (-1, 1), (-1, -1))])
                ]
                miss = by_street(places, farthest).max(axis=1) - sum(m for _, m in day.distances) / 2
                clues += [
                    bell(miss, 40),
                    bell(miss, 120),
                    bell(miss - RADIUS_M, 120),
                    np.clip(miss / 600, 0, 1),
                ]
        return list(clues)
