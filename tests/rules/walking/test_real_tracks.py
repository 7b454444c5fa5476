"""Real recordings, through the rules of a real world."""

from territory.rules import hexes
from territory.rules.walking import Fix, suspicions
from tests.support.samples import each_real, real
from tests.support.strolls import Player
from trails.sources.recordings.readers import read_file


def fixes_of(name):
    return [Fix(point.lat, point.lng, point.time, point.accuracy) for point in read_file(real(name)).points]


def cells_owned(fixes):
    board, walker, rules = hexes.Board(), hexes.Mover("a"), hexes.Rules(crumb=20)
    hexes.found(board, walker, hexes.cell_at(fixes[0].lat, fixes[0].lng, 11), rules)
    for leg in Player().send(fixes).wait().legs:
        if leg.start:
            cells = hexes.line(leg.start, leg.end, 11)
            walker.cell = cells[0]
            hexes.walk(board, walker, cells[1:], rules)
    return sum(plot.land.get("a", 0).bit_count() for plot in board.plots.values())


@each_real(lambda sample: "cells_owned" in sample)
def test_a_loop_on_foot_takes_its_land(sample):
    assert abs(cells_owned(fixes_of(sample["name"])) / sample["cells_owned"] - 1) <= 0.05


@each_real(
    lambda sample: sample["activity"].startswith(("run", "walk", "hike")) and "1901" not in sample["name"]
)
def test_nobody_on_foot_is_stopped_or_suspected(sample):
    fixes = fixes_of(sample["name"])
    player = Player().send(fixes)
    assert set(player.counts) <= {"played", "duplicate"}
    assert player.walk.waiting == 0
    assert suspicions(fixes) == []


def test_the_car_loop_is_stopped():
    assert cells_owned(fixes_of("car-loop-3k-etrex.gpx")) < 25


def test_the_drawn_loop_is_suspected():
    assert [found.kind for found in suspicions(fixes_of("planned-loop-fake-times.gpx"))] == ["steady"]
