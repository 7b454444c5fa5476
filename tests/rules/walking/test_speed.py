from dataclasses import replace

import pytest

from tests.support.strolls import Player, at, eastward


@pytest.mark.parametrize("every", [1, 5, 60])
def test_just_under_the_limit_plays(every):
    assert set(Player().stream(eastward(21, 600, every)).counts) == {"played"}


@pytest.mark.parametrize(("kmh", "every", "most_m"), [(23, 1, 190), (50, 1, 50), (50, 10, 0), (120, 60, 0)])
def test_a_ride_lays_next_to_nothing(kmh, every, most_m):
    player = Player().stream(eastward(kmh, 600, every))
    assert player.walk.riding
    assert sum(leg.metres for leg in player.legs) <= most_m


def test_play_goes_on_after_a_ride_without_a_line_across_it():
    player = Player().stream(eastward(54, 60) + eastward(5, 120, east=905, after=65))
    assert not player.walk.riding
    assert player.legs[1].start[1] >= at(900, 0, 0).lng
    assert not any(leg.first for leg in player.legs[1:])


@pytest.mark.parametrize("north", [90, 600, 50_000])
def test_a_lone_outlier_is_dropped(north):
    clean = eastward(5, 100)
    stray = at(70, north, 52)
    player = Player().stream([*clean[:11], stray, *clean[11:]])
    assert player.lines == Player().stream(clean).lines
    assert (stray, "outlier") in player.verdicts


def test_one_fast_hop_that_stays_is_no_ride():
    player = Player().stream(eastward(5, 60, 1) + eastward(5, 70, 1, east=180, after=61))
    assert player.counts == {"played": 132}


def test_a_doubt_waits_only_seconds():
    player = Player().stream([*eastward(5, 20), at(400, 0, 25)])
    assert (player.walk.waiting, player.walk.due) == (1, at(0, 0, 33).time)
    assert player.wait().verdicts[-1][1] == "outlier"


def test_a_wrong_first_fix_lays_nothing():
    player = Player().stream([at(0, 700, -5), *eastward(5, 70)])
    assert player.lines == Player().stream(eastward(5, 70)).lines
    assert player.counts == {"outlier": 1, "played": 15}


def test_changing_source_at_every_fix_does_not_hide_a_ride():
    ride = [replace(fix, source=f"device:{n % 3}") for n, fix in enumerate(eastward(50, 300, 1))]
    assert sum(leg.metres for leg in Player().stream(ride).legs) <= 50


def test_a_world_without_a_limit_plays_any_speed():
    assert Player(max_speed_kmh=None).send(eastward(300, 60)).counts == {"played": 13}
