"""Round loops over open ground, against libraries that fill the same ring."""

import subprocess
import sys

import h3.api.basic_int as h3
import orjson
import shapely
from h3ronpy.vector import geometry_to_cells

from territory.rules import hexes
from territory.rules.hexes import Board, Mover, Rules

from . import Row, seconds, typical
from .shapes import RESOLUTION, circle, forget_the_grid, loop

RULES = Rules(max_pocket=10**8)


def rows():
    yield from through_the_referee("walk")
    yield from through_the_referee("stake")
    ours, fill = typical(lambda: play(5)[1], lambda: h3_fill(5), runs=31)
    yield Row("5 km loop, the capture alone", ours, fill, "`h3.polygon_to_cells`", faster=1)
    long, short = typical(lambda: sum(play(420)), lambda: sum(play(42)))
    yield Row("420 km loop, steps included", long, short, "a 42 km loop", at_most=20)


def h3_fill(km):
    polygon = h3.LatLngPoly(circle(km))
    return seconds(lambda: h3.polygon_to_cells(polygon, RESOLUTION))


def play(km):
    """The seconds that the steps take, and those of the closing step."""
    cells, board, walker, events = loop(km), Board(), Mover("red"), []
    forget_the_grid()
    hexes.found(board, walker, cells[0], RULES)
    closing = next(i for i in range(len(cells) // 2, len(cells)) if board.owner(cells[i]))
    steps = seconds(lambda: hexes.walk(board, walker, cells[:closing], RULES))
    capture = seconds(lambda: events.extend(hexes.step(board, walker, cells[closing], RULES)))
    assert events[0].gained > 30 * km**2
    return steps, capture


def question(km, do):
    cells = [hexes.spell(cell) for cell in loop(km)]
    base = [{"player": "ann", "do": "found", "cell": cells[0]}] if do == "walk" else []
    moves = [*base, {"player": "ann", "do": do, "cells": cells}]
    scenario = {"game": "hexes", "players": {"ann": "red"}, "moves": moves, "answer": "events"}
    return orjson.dumps(scenario, option=orjson.OPT_APPEND_NEWLINE)


def through_the_referee(do):
    # A longer loop warms the referee before each run, and pushes the last one's cells out of its caches.
    timed, other = question(100, do), question(700, do)
    polygon = shapely.Polygon([(lng, lat) for lat, lng in circle(100)])
    filled = len(geometry_to_cells(polygon, RESOLUTION))
    command = [sys.executable, "-m", "territory.rules.referee"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as referee:

        def ask(line):
            referee.stdin.write(line)
            referee.stdin.flush()
            return sum(event["gained"] for event in orjson.loads(referee.stdout.readline())["events"])

        def trial():
            ask(other)
            gains = []
            spent = seconds(lambda: gains.append(ask(timed)))
            assert filled < gains[0] < filled + len(loop(100))
            return spent

        ours, h3ronpy, plain = typical(
            trial,
            lambda: seconds(lambda: geometry_to_cells(polygon, RESOLUTION)),
            lambda: h3_fill(100),
            runs=7,
        )
    work = f"100 km loop ({filled:,} cells) through a warm referee, as a {do}"
    yield Row(work, ours, h3ronpy, "h3ronpy's `geometry_to_cells`", faster=5)
    yield Row(work, ours, plain, "`h3.polygon_to_cells`", faster=20)
