from dataclasses import replace

import pytest

from territory.rules.walking.walk import KEEP_POSITIONS_S
from tests.support.strolls import START, Player, at, eastward


def test_a_clean_batch_plays_at_once():
    player = Player().send(eastward(5, 100))
    assert player.counts == {"played": 21}
    assert (player.walk.waiting, player.walk.due) == (0, None)
    assert [leg.first for leg in player.legs] == [True] + [False] * 20
    assert sum(leg.metres for leg in player.legs) == pytest.approx(138.9, abs=0.1)


@pytest.mark.parametrize(
    ("fix", "verdict"),
    [
        (at(0, 0, 0, accuracy=50), "played"),
        (at(0, 0, 0, accuracy=51), "inaccurate"),
        (at(0, 0, 5), "played"),
        (at(0, 0, 31), "future"),
        (at(0, 0, -7 * 86_400), "played"),
        (at(0, 0, -7 * 86_400 - 1), "too_old"),
    ],
)
def test_what_is_ignored_on_sight(fix, verdict):
    assert Player().send([fix], now=START).wait().verdicts == [(fix, verdict)]


@pytest.mark.parametrize(
    ("metres", "seconds", "joined", "first", "cuts"),
    [
        (249, 100, True, False, True),
        (251, 100, True, False, False),
        (999, 900, True, False, False),
        (1001, 900, False, False, True),
        (251, 901, False, True, True),
        (249, 80_000, True, False, True),
    ],
)
def test_how_two_fixes_are_joined(metres, seconds, joined, first, cuts):
    fixes = [at(-5, 0, -5), at(0, 0, 0), at(0, metres, seconds), at(5, metres, seconds + 5)]
    leg = Player().stream(fixes).legs[2]
    assert (leg.start is not None, leg.first, leg.cuts) == (joined, first, cuts)


def test_fixes_over_five_minutes_old_do_not_cut():
    player = Player().send([at(0, 0, 0), at(5, 0, 9), at(9, 0, 10)], now=START + 310)
    assert [leg.cuts for leg in player.legs] == [False, False, True]


def test_a_fix_between_two_that_were_joined_is_ignored():
    player = Player().send([at(0, 0, 0), at(50, 0, 60)]).send([at(0, 20, 30, source="api")], now=START + 61)
    assert player.verdicts[-1][1] == "duplicate"


@pytest.mark.parametrize("change", [{}, {"accuracy": 90}, {"lat": 46.3}])
def test_a_break_holds_even_if_its_fix_is_dropped(change):
    fixes = eastward(5, 40)
    fixes[4] = replace(fixes[4], breaks=True, **change)
    jumps = [leg for leg in Player().stream(fixes).stop().legs if leg.start is None]
    assert [leg.first for leg in jumps] == [True, False]


def test_positions_are_forgotten_when_the_walk_goes_stale():
    player = Player().stream(fixes := eastward(5, 60))
    assert "46.2" in player.state
    player.send([], now=fixes[-1].time + KEEP_POSITIONS_S + 60)
    assert "46.2" not in player.state
    player.send([], now=fixes[-1].time + 7 * 86_400 + 60)
    assert player.state == "{}"
