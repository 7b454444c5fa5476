"""Clues from how people run: by a shortest way from the door, mostly straight on, and in round loops."""

from collections import defaultdict
from functools import cache

import numpy as np

from territory.rules.outings import veils

from .plane import apart, bell, nearest

ON_STREET_M = 34
TURNS = 0.25
FARTHEST = 24  # in blocks


def blocks_run(line, town):
    """For each crossing, the next ones to which the cells of a line follow the street."""
    crossings = {tuple(one) for one in np.abs(line[:, :, None] - town.streets).argmin(axis=2).tolist()}
    blocks = [
        (one, other)
        for one in sorted(crossings)
        for other in ((one[0] + 1, one[1]), (one[0], one[1] + 1))
        if other in crossings
    ]
    onward = defaultdict(list)
    if blocks:
        ends = town.streets[(0, 1), np.array(blocks)]
        along = ends[:, :1] + np.array([0.2, 0.5, 0.8])[:, None] * (ends[:, 1:] - ends[:, :1])
        followed = (nearest(along.reshape(-1, 2), line) < ON_STREET_M).reshape(-1, 3).all(axis=1)
        for (one, other), is_run in zip(blocks, followed, strict=True):
            if is_run:
                onward[one].append(other)
                onward[other].append(one)
    return onward


def chains_of(onward):
    """The crossings in order, from each place where a line stops to where it forks or stops again."""
    for tip in [crossing for crossing, others in onward.items() if len(others) == 1]:
        chain = [tip, *onward[tip]]
        while len(others := onward[chain[-1]]) == 2:
            chain.append(others[others[0] == chain[-2]])
        yield np.array(chain)


@cache
def _chances_of_passing():
    """Of leaving a crossing so many blocks ahead of the door and so many aside, by going ahead."""
    ahead, aside = np.zeros((2, FARTHEST + 2, FARTHEST + 2))
    ahead[0, 0] = aside[0, 0] = 0.5
    for far, wide in np.ndindex(FARTHEST + 1, FARTHEST + 1):
        ahead[far + 1, wide] += (1 - TURNS) * ahead[far, wide]
        aside[far + 1, wide] += TURNS * ahead[far, wide]
        aside[far, wide + 1] += (1 - TURNS) * aside[far, wide]
        ahead[far, wide + 1] += TURNS * aside[far, wide]
    ahead[:, 0] *= 2  # The door's street is on the way to either side.
    return ahead


class Ways:
    """The streets that one runner was seen to run, as chains that lead away from `middle`."""

    def __init__(self, lines, town, middle, veiled=False):
        """With `veiled`, what lies in the veil round `middle` is taken for stand-ins, and not for streets."""
        self.town, self.middle, self.veiled = town, middle, veiled
        self.days, self.stand_ins = [], []
        for line in lines:
            if len(line):
                away = self._away(line)
                inside = away < veiled * min(veils.VEIL_M, veils.SHARE * away.max()) - 30
                onward = blocks_run(line[~inside], town)
                chains = [chain for chain in chains_of(onward) if self._leads_out(chain)]
                forks = [crossing for crossing, others in onward.items() if len(others) > 2]
                if chains:
                    self.days.append((chains, self._places(list(onward)), self._places(forks)))
                    self.stand_ins.append(line[inside])

    def _places(self, crossings):
        return self.town.streets[(0, 1), np.array(crossings, int).reshape(-1, 2)]

    def _away(self, places):
        return np.hypot(*(places - self.middle).T)

    def _leads_out(self, chain):
        away = self._away(self._places(chain))
        return (
            len(chain) > 2 - self.veiled
            and away[0] < veils.VEIL_M + 400
            and away[0] < away[-1] + 250
            and away[:5].max() > away[0] + 20
        )

    def shortest(self, places):
        """A way from the door never turns back towards it, and is likelier the less it has had to turn."""
        clues = np.zeros((2, 9, len(places)))
        for chains, _, _ in self.days:
            for chain in chains:
                way, steps = self._places(chain), np.diff(chain, axis=0)
                away = self._away(way)
                its = clues[int(away.argmax() == len(way) - 1)]
                for axis in np.flatnonzero(steps.any(axis=0)):
                    first = np.flatnonzero(steps[:, axis])[0]
                    back = (places[:, axis] - way[0, axis]) * steps[first, axis]
                    band = np.searchsorted([0, 2, 5], first)
                    its[band] += back > 5
                    its[4] += np.clip(back / 400, 0, 1) / (1 + first)
                axis = int(steps[0, 1] != 0)
                blocks = np.abs(self._in_blocks(places) - chain[0]).astype(int).clip(max=FARTHEST)
                chance = _chances_of_passing()[blocks[:, axis], blocks[:, 1 - axis]]
                its[5:7] += np.log([chance + 0.01, chance + 0.1])
                its[7] += np.abs(places[:, 1 - axis] - way[0, 1 - axis]) < 5
                its[8] += np.hypot(*(places - way[0]).T) / 500
        return list(clues.reshape(-1, len(places)))

    def _in_blocks(self, places):
        numbers = np.arange(self.town.streets.shape[1])
        return np.column_stack([np.interp(places[:, n], self.town.streets[n], numbers) for n in (0, 1)])

    def round(self, places):
        """An outing points back at the door, and a loop is about as wide as its far end is from there."""
        clues = np.zeros((3, 6, len(places)))
        for chains, run, forks in self.days:
            starts = self._places([chain[0] for chain in chains])
            is_loop = len(starts) > 1 and np.ptp(starts, axis=0).max() > 200
            its = clues[0 if is_loop else 1 if len(forks) else 2]
            near = starts.mean(axis=0) if is_loop or not len(forks) else forks[self._away(forks).argmin()]
            beyond = run[self._away(run) >= self._away(near[None])[0] - 1]
            ahead = (beyond if len(beyond) else run).mean(axis=0) - near + 1e-3
            ahead /= np.hypot(*ahead)
            aside = (places - near) @ (ahead[1], -ahead[0])
            away = apart(places, run)
            half = (run[away.argmax(axis=1)] - places) / 2
            sides = [places + half + way * half[:, ::-1] * (1, -1) for way in (1, -1)]
            miss = np.array([nearest(side, run) for side in sides])
            width = np.ptp(run @ (ahead[1], -ahead[0]))
            its += [
                bell(aside, 120),
                bell(aside, 350),
                bell(miss, 90).sum(axis=0),
                bell(away.max(axis=1) - width, 200),
                away.max(axis=1) / 500,
                (away.max(axis=1) / 1000) ** 2,
            ]
        return list(clues.reshape(-1, len(places)))

    def bends(self, places):
        """The more a veil's lines had to bend, the more ground lay between their ends and the door."""
        clues = np.zeros((4, len(places)))
        for (chains, _, _), inside in zip(self.days, self.stand_ins, strict=True):
            ends = self._places([chain[0] for chain in chains])
            one, other = ends[0], ends[np.hypot(*(ends - ends[0]).T).argmax()]
            if len(inside) < 10:
                continue
            lines = np.linspace([self.middle] * 2, [one, other], 20).reshape(-1, 2)
            bend = nearest(inside, lines).max()
            away = np.hypot(*(places - (one + other) / 2).T) / 500
            ground = _triangle(one, other, self.middle[None]) + bend * self._away(ends).mean()
            miss = (_triangle(one, other, places) - ground) / 2e5
            clues += [away * (bend > 70), away * min(bend / 300, 2), miss * (bend > 70), bell(miss, 1)]
        return list(clues)


def _triangle(one, other, places):
    """The area between two corners and each place."""
    return np.abs((places - one) @ ((other - one)[::-1] * (1, -1))) / 2
