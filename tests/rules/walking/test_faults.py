"""A receiver's faults cost nothing, and a drive gains nothing, however the fixes arrive."""

import os
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from territory.rules.sphere import distance_m
from territory.rules.walking import Fix
from tests.support.faults import FAULTS, clean_walk, town_drive
from tests.support.samples import WALKS
from tests.support.strolls import Player, eastward, from_tracker
from trails.sources.recordings.readers import read_file

RATES = [1, 2, 5, 10, 30]
# `SEEDS=50 ./run test` looks further.
SEEDS = range(int(os.environ.get("SEEDS", "1")))


def live(fixes):
    return Player().stream(fixes).wait().stop()


def tracker(fixes):
    return Player().stream(from_tracker(fixes)).wait().stop()


def recording(fixes):
    return Player().send([replace(fix, source="upload:1") for fix in fixes]).stop("upload:1")


ROUTES = [live, tracker, recording]


def way(player):
    """Where it went, and how many jumps that took."""
    legs = [leg for leg in player.legs if leg.start != leg.end]
    return [leg.end for leg in legs], sum(leg.start is None for leg in legs)


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("every", RATES)
@pytest.mark.parametrize("route", ROUTES)
def test_a_fault_costs_nothing(fault, every, route):
    for seed in SEEDS:
        random = Random(f"{seed} {fault.__name__} {every} {route.__name__}")
        sent, true = fault(random, clean_walk(random, every, seconds=300), every)
        assert way(route(sent)) == ([(fix.lat, fix.lng) for fix in true], 1), seed


def metres(player):
    return sum(leg.metres for leg in player.legs)


@pytest.mark.parametrize("every", [1, 2, 5])
@pytest.mark.parametrize("route", ROUTES)
def test_a_drive_that_stops_at_every_corner_is_a_ride(every, route):
    for seed in SEEDS:
        player = route(town_drive(Random(f"{seed} {every} {route.__name__}"), every, blocks=8))
        assert metres(player) < 130, seed


@pytest.mark.parametrize("every", [10, 20])
@pytest.mark.parametrize("seed", range(10))
def test_sparse_fixes_show_a_drive_later_but_in_time_to_leave_its_loop_open(every, seed):
    drive = town_drive(Random(seed), every)
    driven = sum(distance_m((a.lat, a.lng), (b.lat, b.lng)) for a, b in pairwise(drive))
    assert metres(recording(drive)) < driven * every / 30


@pytest.mark.parametrize("every", [1, 5, 10])
def test_a_runner_who_waits_at_every_corner_is_no_car(every):
    laps = [eastward(18, 40, every, east=200 * n, after=70 * n) for n in range(8)]
    waits = [
        eastward(0.1, 30 - 2 * every, every, east=200 * n + 200, after=70 * n + 40 + every) for n in range(8)
    ]
    player = live(sorted((fix for part in laps + waits for fix in part), key=lambda fix: fix.time))
    assert set(player.counts) == {"played"}


def sample(name):
    points = read_file((WALKS / f"{name}.gpx").read_bytes()).points
    return [Fix(point.lat, point.lng, point.time, point.accuracy) for point in points]


@pytest.mark.parametrize("route", [live, tracker])
@pytest.mark.parametrize(
    "name",
    [
        "cell-tower-burst",
        "tunnel-frozen-position",
        "accuracy-in-hdop",
        "stale-first-fix",
        "far-point-after-tunnel",
        "clock-set-after-first-point",
    ],
)
def test_a_faulty_sample_sent_fix_by_fix_is_the_clean_loop(name, route):
    player, clean = route(sample(name)), route(sample("control"))
    assert metres(player) == pytest.approx(metres(clean), rel=0.04)
    assert way(player)[1] == 1
    assert distance_m(player.legs[0].end, player.legs[-1].end) < 80


@pytest.mark.parametrize("route", ROUTES)
def test_only_the_walk_before_the_sample_drive_counts(route):
    fixes = sample("stop-and-go-car")
    player = route(fixes)
    assert metres(player) == pytest.approx(2_000, rel=0.04)
    assert player.legs[-1].time < fixes[0].time + 760
