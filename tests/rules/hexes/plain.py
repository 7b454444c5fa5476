"""The hex rules done the slow, obvious way: sets and flood fills, sharing no code with the real ones."""

import math
from collections import Counter, defaultdict
from functools import cache

import h3.api.basic_int as h3

from territory.rules.hexes import Capture, Cut


@cache
def around(cell):
    return frozenset(h3.grid_ring(cell, 1))


def connected(start, cells):
    piece, ahead = {start}, [start]
    while ahead:
        new = (around(ahead.pop()) & cells) - piece
        piece |= new
        ahead += new
    return piece


def pieces(cells):
    """Smallest first."""
    found, cells = [], set(cells)
    while cells:
        found.append(connected(next(iter(cells)), cells))
        cells -= found[-1]
    return sorted(found, key=lambda piece: (len(piece), min(piece)))


def touching(cells, others):
    return {cell for cell in cells if around(cell) & others}


def left_of(a, b):
    def vector(cell):
        lat, lng = map(math.radians, h3.cell_to_latlng(cell))
        return math.cos(lat) * math.cos(lng), math.cos(lat) * math.sin(lng), math.sin(lat)

    def leftness(cell):
        p = vector(a)
        q, r = ([x - y for x, y in zip(vector(other), p, strict=True)] for other in (b, cell))
        return sum(p[i] * (q[i - 2] * r[i - 1] - q[i - 1] * r[i - 2]) for i in range(3))

    return max(around(a) & around(b), key=leftness)


class PlainGame:
    """`field` is every cell that matters; `horizon`, a cell of it never reached, stands for the rest."""

    def __init__(self, field, horizon, rules):
        self.field, self.horizon, self.rules = field, horizon, rules
        self.owners, self.trails, self.protected = {}, defaultdict(set), set()
        self.doorsteps, self.seen = defaultdict(set), Counter()

    def land(self, side):
        return {cell for cell, owner in self.owners.items() if owner == side}

    def give(self, cells, side):
        losses = Counter(self.owners.get(cell) for cell in cells if self.owners.get(cell) != side)
        self.owners.update(dict.fromkeys(cells, side))
        self.trails[side] -= set(cells)
        return losses.total(), {rival: count for rival, count in losses.items() if rival}

    def found(self, walker, cell):
        walker.cell = cell
        home = set(h3.grid_disk(cell, self.rules.home_radius)) - self.protected
        return [Capture(walker.side, "found", *self.give(home, walker.side), cell)]

    def step(self, walker, b, cuts):
        side, a, walker.cell = walker.side, walker.cell, b
        if a is None or b not in around(a):
            return []
        trail, events = self.trails[side], []
        if self.rules.inner == "direction":
            left = left_of(a, b)
            if left not in trail and self.owners.get(left) != side:
                walker.aim = left
        for rival in sorted(filter(None, self.trails)):
            if cuts and rival != side and b in self.trails[rival]:
                branch = connected(b, self.trails[rival])
                self.trails[rival] -= branch
                events.append(Cut(rival, side, len(branch), b))
        if self.owners.get(b) != side and (a in trail or self.owners.get(a) == side):
            trail.add(b)
        elif self.owners.get(b) == side and a in trail:
            events.append(self.capture(walker, b))
        return events

    def by_size(self, cells):
        return sorted(pieces(cells), key=lambda piece: self.horizon in piece)

    def capture(self, walker, b):
        side, land = walker.side, self.land(walker.side)
        holding = connected(b, land)
        route = set().union(*(branch for branch in pieces(self.trails[side]) if touching(branch, holding)))
        *cavities, outside = self.by_size(self.field - (connected(b, land | route) - route))
        pockets = self.by_size(outside - route)[:-1] if outside & route else []
        pockets = self.unhidden(pockets, side)
        inner = [part for cavity in cavities for part in self.pick(pieces(cavity - route), walker.aim)]
        walker.aim = None
        picked = [part for part in pockets + inner if len(part) <= self.rules.max_pocket]
        kind = "outer" if any(part in pockets for part in picked) else "inner" if picked else "trail"
        dead_ends = (route & self.doorsteps[side]) - touching(route, set().union(*picked))
        self.seen["dead end"] += bool(dead_ends)
        route -= dead_ends
        if picked:
            self.trails[side] -= route
        gained, taken = self.give(route.union(*picked) - self.protected, side)
        return Capture(side, kind, gained, taken, b, len(pockets + inner) - len(picked))

    def unhidden(self, pockets, side):
        shown = [part for part in pockets if not part <= self.doorsteps[side]]
        self.seen["hidden pocket"] += len(pockets) - len(shown)
        return shown

    def stake(self, side, walked, bridge):
        """The gain, each rival's loss, and how many pockets were left open."""
        fence = {*walked, *bridge}
        pockets = self.unhidden(self.by_size(self.field - fence)[:-1], side)
        small = [part for part in pockets if len(part) <= self.rules.max_pocket]
        inside = set().union(*small)
        self.seen["staked pocket"] += len(small)
        self.seen["fence in a pocket"] += any(len(pieces(touching(fence, part))) > 1 for part in small)
        picked = inside | touching(fence, inside) | (set(walked) - self.doorsteps[side] - self.trails[side])
        if self.rules.stake == "neutral":
            picked = {cell for cell in picked if not self.owners.get(cell)}
        return *self.give(picked - self.protected, side), len(pockets) - len(small)

    def pick(self, parts, aim):
        crumbs = [part for part in parts[:-1] if len(part) <= self.rules.crumb]
        rest = [part for part in parts if part not in crumbs]
        if len(rest) < 2:
            return crumbs
        if self.rules.inner == "all_but_largest":
            return crumbs + rest[:-1]
        aimed = [part for part in rest if aim in part and self.rules.inner != "smallest"]
        return crumbs + (aimed + rest)[:1]
