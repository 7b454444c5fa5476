"""Sixty steps and their outcome beside a thin holding, against a small holding and against outlining it."""

from itertools import cycle

import h3.api.basic_int as h3

from territory.rules import hexes
from territory.rules.hexes import Board, Capture, Mover, Rules

from . import Row, seconds, typical
from .shapes import detour, ring, strip

LARGE, SMALL = 100_000, 1_000
RULES = Rules()


class Scene:
    """Red's holding, and the same play at seven places along it, each undone before the next."""

    shape = staticmethod(strip)
    outcome = "outer"

    def __init__(self, size):
        self.holding = self.shape(size)
        self.board = Board()
        self.give(self.holding)
        self.walks = cycle([self.prepare(size * eighth // 8) for eighth in range(1, 8)])
        self.board.take_changes()

    def give(self, cells):
        for parcel, mask in hexes.masks_of(cells).items():
            self.board.give(parcel, mask, "red")

    def prepare(self, index):
        return detour(self.holding, index)

    def play(self, board, cells):
        events = []
        spent = seconds(lambda: events.extend(hexes.walk(board, Mover("red"), cells, RULES)))
        assert isinstance(events[0], Capture)
        assert events[0].kind == self.outcome
        return spent

    def warm(self):
        spent = self.play(self.board, next(self.walks))
        for transfer in self.board.take_changes().transfers:
            self.board.give(transfer.parcel, transfer.mask, transfer.before)
        self.board.take_changes()
        return spent


class SmallCavity(Scene):
    outcome = "inner"

    def prepare(self, index):
        self.give(h3.grid_ring(self.holding[index], 30))
        return detour(self.holding, index)


class InsideRing(Scene):
    shape = staticmethod(ring)
    outcome = "inner"


class Bridge(Scene):
    outcome = "trail"

    def prepare(self, index):
        cells = detour(self.holding, index, radius=40)[:60]
        self.give(hexes.disk(cells[-1], 2))
        return cells


class ClanmateElsewhere(Scene):
    def prepare(self, index):
        island = detour(self.holding, index, radius=40)[60]
        self.give([island])
        self.board.lay("red", hexes.neighbours(island)[0], 0.0)
        return detour(self.holding, index)


class CutTrail(Scene):
    def play(self, board, cells):
        events = []

        def lay_and_cut():
            hexes.walk(board, Mover("red"), cells[:-2], RULES)
            events.extend(hexes.walk(board, Mover("blue"), cells[30:32], RULES))

        spent = seconds(lay_and_cut)
        assert events[0].cells > 50
        return spent


SCENES = {
    "60-step loop beside": Scene,
    "Inner capture in a small cavity of": SmallCavity,
    "Inner capture inside a ring that is": InsideRing,
    "Cut of a trail from": CutTrail,
    "Bridge to a small holding from": Bridge,
    "60-step loop, with a clanmate's trail nearby, beside": ClanmateElsewhere,
}


def rows():
    outlines = {}
    for name, kind in SCENES.items():
        large, small = kind(LARGE), kind(SMALL)
        if kind.shape not in outlines:
            [outlines[kind.shape]] = typical(
                lambda s=large: seconds(lambda: h3.cells_to_h3shape(s.holding)), runs=3
            )
        outline, work = outlines[kind.shape], f"{name} a thin holding of {LARGE:,} cells"
        warm, beside_small = typical(large.warm, small.warm, runs=35)
        yield Row(f"{work}, warm", warm, beside_small, f"the same with {SMALL:,}", at_most=3)
        yield Row(f"{work}, warm", warm, outline, "`cells_to_h3shape`", faster=50)
