"""Captures through intake, the queue, the locks and PostGIS, to committed and broadcast."""

import time
import tracemalloc
from itertools import cycle, pairwise

import h3.api.basic_int as h3

from . import Row, seconds, server, typical  # isort: skip  (server sets Django up)

from django.db import connection, transaction

from territory.games.hexes import places
from territory.games.turns import Order
from territory.models import Event, LandChange
from territory.rules import hexes
from territory.rules.sphere import distance_m
from territory.rules.walking import Fix
from territory.shards.drain import tables_in_memory
from territory.shards.queue import enqueue
from tests.support.playing import play_queued
from trails.intake.taking import take_fixes

from .holdings import LARGE, SCENES, ClanmateElsewhere, CutTrail
from .shapes import circle, forget_the_grid, loop, point


def make_cold():
    tables_in_memory.clear()
    forget_the_grid()
    places.block_of.cache_clear()


def play(world, player, kind, cell, payload):
    enqueue(world.pk, [Order(kind, payload, places.block_of(hexes.parcel_of(cell)))], player.pk, player.side)
    play_queued()


def steps(world, player, cells, **more):
    play(world, player, "steps", cells[-1], {"cells": cells, "cuts": True, **more})


def beside_a_thin_holding(name, kind):
    world, (player, rival), scene = server.new_world(), server.new_players(2), kind(LARGE)
    server.give(
        world, [(parcel, plot.land.get("red", 0), player.side) for parcel, plot in scene.board.plots.items()]
    )
    server.analyse()

    def ours():
        cells, before, mover = next(scene.walks), Event.objects.count(), player
        if kind is CutTrail:
            steps(world, player, cells[:-2])
            mover, cells = rival, cells[30:32]
        make_cold()
        spent = seconds(lambda: steps(world, mover, cells))
        assert Event.objects.count() > before
        return spent

    cold, outline = typical(ours, lambda: seconds(lambda: h3.cells_to_h3shape(scene.holding)), runs=5)
    work = f"{name} a thin holding of {LARGE:,} cells, through the server, cold worker"
    return Row(work, cold, outline, "`cells_to_h3shape`", faster=5)


class LongLoop:
    """A runner one fix away from closing a 100 km loop round land that three rivals hold."""

    def __init__(self):
        self.world = server.new_world(shield_hours=None)
        self.player, *rivals = server.new_players(4)
        corners = circle(100)
        centre = hexes.parcel_of(hexes.cell_at(*point(0, 0), 11))
        parcels = zip(h3.grid_disk(centre, 9), cycle(rivals))
        server.give(self.world, [(parcel, hexes.full_mask(parcel), rival.side) for parcel, rival in parcels])
        server.give(
            self.world,
            [(*one, self.player.side) for one in hexes.masks_of([hexes.cell_at(*corners[0], 11)]).items()],
        )
        pause = max(distance_m(*pair) for pair in pairwise(corners)) / 3
        start = time.time() - pause * len(corners)
        self.fixes = [Fix(*corner, start + pause * i) for i, corner in enumerate(corners)]
        self.run(self.fixes[:-1])
        make_cold()

    def run(self, fixes):
        take_fixes(self.world, self.player.pk, fixes)
        play_queued()

    def close(self):
        spent = seconds(lambda: self.run(self.fixes[-1:]))
        assert len({change.before for change in self.changes()} - {""}) == 3
        return spent

    def changes(self):
        return LandChange.objects.filter(world=self.world)

    def upsert_rows(self):
        """The same cells as a row each, over the rivals' rows, in one statement."""
        masks = [(hexes.parse(one.area), int.from_bytes(one.shape, "little")) for one in self.changes()]
        cells = "{" + ",".join(str(cell) for pair in masks for cell in hexes.cells_in(*pair)) + "}"
        upsert = """INSERT INTO cell SELECT unnest(%s::bigint[]), %s
                    ON CONFLICT (id) DO UPDATE SET side = excluded.side"""
        with connection.cursor() as cursor:
            cursor.execute("DROP TABLE IF EXISTS cell; CREATE TABLE cell (id bigint PRIMARY KEY, side int)")
            cursor.execute(upsert, [cells, 1])
            return seconds(transaction.atomic()(lambda: cursor.execute(upsert, [cells, 2])))


def over_three_rivals():
    loops = []

    def ours():
        loops.append(LongLoop())
        return loops[-1].close()

    closing, upserting = typical(ours, lambda: loops[-1].upsert_rows(), runs=3)
    work = "100 km loop over three rivals, closing fix to committed and broadcast"
    yield Row(work, closing, upserting, "upserting a row per cell", faster=5)

    traced = LongLoop()
    tracemalloc.start()
    traced.close()
    extra = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    yield Row("… its peak of extra memory (`tracemalloc`)", extra, 100, "the limit", at_most=1, unit="MB")


def stake_against_capture(km):
    """Each on an empty map. The capture is the closing step alone: its trail is laid beforehand."""
    cells, [player], gains = loop(km), server.new_players(1), set()
    walked = list(dict.fromkeys(cells))
    fence = {"outing": 1, "walked": walked, "walked_at": [0] * len(walked), "bridge": [], "bridge_at": []}

    def timed(world, work):
        make_cold()
        spent = seconds(work)
        gains.add(sum(LandChange.objects.filter(world=world, outing=1).values_list("pieces", flat=True)))
        return spent

    def with_a_cell():
        world = server.new_world()
        server.give(world, [(*one, player.side) for one in hexes.masks_of(cells[:1]).items()])
        return world

    def staking():
        world = with_a_cell()
        return timed(world, lambda: play(world, player, "stake", cells[-1], fence))

    def capturing():
        world = with_a_cell()
        steps(world, player, cells[:-1], outing=1, until=0)
        return timed(world, lambda: steps(world, player, cells[-2:], outing=1, until=1))

    staked, captured = typical(staking, capturing, runs=15)
    assert len(gains) == 1, "both take the same cells"
    work = f"Stake of a {km} km loop, through the server, cold worker"
    return Row(work, staked, captured, "capturing the same loop", at_most=1)


def rows():
    for name, kind in SCENES.items():
        if kind is not ClanmateElsewhere:
            yield beside_a_thin_holding(name, kind)
    yield from over_three_rivals()
    yield from map(stake_against_capture, (5, 100))
