"""Random games, played by the real rules and by a plain flood fill side by side.

Set HEX_SEEDS to play more of them.
"""

import os
import random
from collections import Counter
from functools import cache
from unittest.mock import Mock

import h3.api.basic_int as h3
import pytest

from territory.rules import hexes
from territory.rules.hexes import INNER_RULES, Board, Capture, Guard, Mover, Rules, capture

from .plain import PlainGame, around
from .store import Store

SEEDS = range(int(os.environ.get("HEX_SEEDS", "2")))


def corner(lat, lng, of, res=11):
    """A cell where three tracts of resolution `of` meet."""
    tract = h3.latlng_to_cell(lat, lng, of)
    cell = h3.latlng_to_cell(*h3.cell_to_boundary(tract)[0], of + 1)
    for finer in range(of + 1, res + 1):
        near = h3.grid_disk(h3.cell_to_center_child(cell, finer), 4)
        cell = next(c for c in near if len({h3.cell_to_parent(n, of) for n in h3.grid_disk(c, 1)}) == 3)
    return cell


PENTAGON = h3.get_pentagons(11)[3]
PLACES = {
    "pentagon": (PENTAGON, 12),
    "polar pentagon": (h3.get_pentagons(8)[0], 12),
    "round a pentagon's parcel": (PENTAGON, 42),
    "north pole": (h3.latlng_to_cell(90, 0, 11), 12),
    "south pole": (h3.latlng_to_cell(-90, 0, 10), 12),
    "antimeridian": (h3.latlng_to_cell(-16.8, 180, 11), 12),
    "parcel corner": (corner(55.7, 37.6, of=7), 12),
    "many parcels": (corner(35.7, 139.7, of=5), 55),
    "base cell corner": (corner(48, 2, of=0), 14),
    "corner of a pentagon's base cell": (corner(*h3.cell_to_latlng(PENTAGON), of=0, res=12), 14),
    "resolution 15": (corner(1, 2, of=11, res=15), 12),
    "resolution 4": (corner(10, 10, of=0, res=4), 14),
    "resolution 3": (h3.latlng_to_cell(10, 10, 3), 20),
    "globe at resolution 2": (h3.latlng_to_cell(10, 10, 2), None),
    "globe at resolution 1": (h3.latlng_to_cell(10, 10, 1), None),
    "globe at resolution 0": (h3.latlng_to_cell(10, 10, 0), None),
}


@cache
def arena(place):
    """The cells where play may go, all the cells that matter, and one of them that play never reaches."""
    centre, radius = PLACES[place]
    if radius is None:
        globe = h3.uncompact_cells(h3.get_res0_cells(), h3.get_resolution(centre))
        return sorted(globe), set(globe), None
    field = set(h3.grid_disk(centre, radius + 4))
    return sorted(h3.grid_disk(centre, radius)), field, min(field - set(h3.grid_disk(centre, radius + 3)))


class Match:
    """One random game on three boards: plain, long-lived in memory, and fetched lazily from a store."""

    def __init__(self, place, seed, staking=False):
        self.staking = staking
        self.random = random.Random(f"{place} {seed}")
        self.cells, field, horizon = arena(place)
        self.open = set(self.cells)
        self.centre, self.reach = PLACES[place][0], int((len(self.cells) / 3) ** 0.5)
        choice = self.random.choice
        self.rules = Rules(
            choice(INNER_RULES),
            choice([0, 0, 3]),
            choice([25, 10**6, 10**6]),
            choice([0, 1, 2]),
            choice(["neutral", "any"]),
        )
        self.plain, self.memory, self.store = PlainGame(field, horizon, self.rules), Board(), Store()
        self.lazy = self.store.board()
        self.walkers = [[Mover(side) for _ in range(3)] for side in ("red", "red", "red", "blue")]
        self.kinds = Counter()

    def give(self, cells, side):
        cells = self.open.intersection(cells)
        self.plain.give(cells, side)
        for board in (self.memory, self.lazy):
            for parcel, mask in hexes.masks_of(cells).items():
                board.give(parcel, mask, side)

    def protect(self, cells):
        self.plain.protected |= set(cells)
        for board in (self.memory, self.lazy):
            for parcel, mask in hexes.masks_of(self.plain.protected).items():
                board.set_guard(parcel, "zone", Guard(mask))

    def hide(self, cells, side):
        self.plain.doorsteps[side] |= set(cells)
        masks = hexes.masks_of(self.plain.doorsteps[side])
        for walkers in self.walkers:
            for walker in walkers:
                if walker.side == side:
                    walker.doorsteps = lambda line: masks

    def stake(self, walkers):
        """Loops and paths, apart or crossing or one inside another, with some cells only bridged."""
        middle, fence = self.somewhere(), []
        for _ in range(self.random.randint(1, 3)):
            if self.random.random() < 0.5:
                ring = h3.grid_ring(middle, self.random.randint(1, self.reach))
                fence += sorted(self.open.intersection(ring))
            else:
                start = self.somewhere()
                fence += self.path(
                    start, [self.somewhere(), self.somewhere(), start][: self.random.randint(1, 3)]
                )
        split = self.random.randint(len(fence) // 2, len(fence))
        walked, bridge = fence[:split], fence[split:]
        expected = self.plain.stake(walkers[0].side, walked, bridge)
        for board, walker in zip((self.memory, self.lazy), walkers[1:], strict=True):
            event, tally = hexes.stake(board, walker, walked, bridge, self.rules)
            assert (event.gained, event.taken, event.left_open) == expected
            assert tally["picked"] == event.gained + tally["own"] + tally["rival"] + tally["protected"]

    def path(self, start, stops):
        path = [start]
        for stop in stops:
            goal = h3.cell_to_latlng(stop)
            for _ in range(3 * self.reach):
                options = sorted(around(path[-1]) & self.open)
                options.sort(key=lambda cell: h3.great_circle_distance(h3.cell_to_latlng(cell), goal))
                path.append(options[0] if self.random.random() < 0.85 else self.random.choice(options))
                if path[-1] == stop:
                    break
        return path

    def somewhere(self, near=None):
        cells = sorted(self.open.intersection(h3.grid_disk(near, 5))) if near else self.cells
        return self.random.choice(cells)

    def walk(self, walkers, path):
        cuts = self.random.random() < 0.7
        expected = [event for cell in path for event in self.plain.step(walkers[0], cell, cuts)]
        assert hexes.walk(self.memory, walkers[1], path, self.rules, cuts=cuts) == expected
        assert hexes.walk(self.lazy, walkers[2], path, self.rules, cuts=cuts) == expected
        self.kinds.update(event.kind for event in expected if isinstance(event, Capture))

    def outing(self, walkers):
        land = sorted(self.plain.land(walkers[0].side) & self.open) or self.cells
        start = self.random.choice(land)
        near = start if self.random.random() < 0.6 else None
        stops = [self.somewhere(near) for _ in range(self.random.randint(1, 2))]
        ending = self.random.choice([[], [start], [start], [self.random.choice(land)]])
        self.walk(walkers, self.path(start, stops + ending))

    def turn(self):
        walkers, luck, cell = self.random.choice(self.walkers), self.random.random(), self.somewhere()
        if luck < 0.08:
            expected = self.plain.found(walkers[0], cell)
            assert hexes.found(self.memory, walkers[1], cell, self.rules) == expected
            assert hexes.found(self.lazy, walkers[2], cell, self.rules) == expected
        elif luck < 0.2:
            self.give(self.path(cell, [self.somewhere()]), self.random.choice(["red", "blue", None]))
        elif luck < 0.23:
            self.protect(h3.grid_disk(cell, 1))
        elif luck < 0.4:
            for walker in walkers:
                walker.aim = cell
        elif luck < 0.5:
            self.store.commit(self.lazy)
            self.lazy = self.store.board()
        elif luck < 0.56 and self.staking:
            self.hide(h3.grid_disk(cell, self.random.randint(1, 6)), walkers[0].side)
        elif luck < 0.66 and self.staking:
            self.stake(walkers)
        else:
            self.outing(walkers)

    def play(self, turns, rings=True):
        for share in (1, 0.5) if rings else ():
            if self.random.random() < 0.7:
                self.give(h3.grid_ring(self.centre, int(self.reach * share) - 1), "red")
        if not rings:
            self.give(h3.grid_disk(self.somewhere(), 1), "red")
        self.give(h3.grid_disk(self.somewhere(), 1), "blue")
        for _ in range(turns):
            self.turn()
        self.store.commit(self.lazy)
        for plots in (self.memory.plots, self.store.stored):
            land = {
                cell: side
                for parcel, plot in plots.items()
                for side, mask in plot.land.items()
                for cell in hexes.cells_in(parcel, mask)
            }
            trails = {
                (side, c) for plot in plots.values() for side, trail in plot.trails.items() for c in trail
            }
            assert land == {cell: side for cell, side in self.plain.owners.items() if side}
            assert trails == {(side, cell) for side, trail in self.plain.trails.items() for cell in trail}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("place", PLACES)
def test_real_rules_agree_with_a_flood_fill(place, seed):
    match = Match(place, seed)
    match.play(turns=60 if len(match.cells) < 2000 else 30)


@pytest.mark.parametrize("seed", SEEDS[::2])
@pytest.mark.parametrize("place", PLACES)
def test_stakes_and_doorsteps_agree_with_a_flood_fill(place, seed):
    match = Match(place, seed, staking=True)
    match.play(turns=60 if len(match.cells) < 2000 else 30)


@pytest.mark.parametrize("seed", SEEDS[::2])
@pytest.mark.parametrize("place", PLACES)
def test_routes_that_are_taken_for_long_ones_agree_with_a_flood_fill(place, seed, monkeypatch):
    monkeypatch.setattr(capture, "LONG_ROUTE", 0)
    monkeypatch.setattr(capture, "divided_regions", long_way := Mock(wraps=capture.divided_regions))
    match = Match(place, seed, staking=True)
    match.play(turns=60 if len(match.cells) < 2000 else 30, rings=False)
    assert long_way.call_count < 2 * match.kinds.total()  # Each capture is made on two boards.


def test_random_games_have_every_kind_of_capture():
    match = Match("parcel corner", 3)
    match.play(turns=60)
    assert match.kinds.keys() == {"outer", "inner", "trail"}


def test_random_games_meet_every_rule_of_stakes_and_doorsteps():
    matches = [Match("parcel corner", seed, staking=True) for seed in range(4)]
    for match in matches:
        match.play(turns=60)
    seen = sum((match.plain.seen for match in matches), Counter())
    assert seen.keys() == {"dead end", "hidden pocket", "staked pocket", "fence in a pocket"}
