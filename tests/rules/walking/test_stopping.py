import pytest

from tests.support.strolls import START, Player, at, eastward, from_tracker


@pytest.mark.parametrize(("metres", "joined"), [(240, True), (440, False)])
@pytest.mark.parametrize("source", ["page", "api"])
def test_after_a_stop_only_a_near_fix_is_joined(metres, joined, source):
    player = Player().stream(eastward(3.6, 100)).stop()
    player.stream(eastward(3.6, 100, east=100 + metres, after=500, source=source))
    resumed = next(leg for leg in player.legs if leg.time >= START + 500)
    assert (resumed.start is not None) == joined
    assert all(leg.start for leg in player.legs if leg.time > resumed.time)


def test_a_stop_plays_what_a_tracker_has_waiting_and_leaves_other_sources():
    player = Player().stream(from_tracker(eastward(5, 50)))
    player.send(from_tracker([at(0, 900, 51)], "device:2"))
    assert player.stop("device:1").counts == {"played": 11}
    assert player.walk.waiting == 1


def test_a_stray_last_fix_is_dropped_at_the_stop():
    player = Player().stream([*eastward(5, 60), at(900, 0, 61)]).stop()
    assert player.counts == {"played": 13, "outlier": 1}
    assert player.legs[-1].time == START + 60
    assert player.walk.due is None


def test_the_stop_button_does_not_end_a_recording():
    player = Player().send(eastward(3.6, 100, source="upload:1")).stop()
    assert player.send([at(540, 0, 500, source="upload:1")]).legs[-1].start


def test_fixes_from_before_the_season_are_ignored():
    player = Player(season_began=START + 50).send(eastward(5, 100))
    assert player.counts == {"past_season": 10, "played": 11}
    assert player.legs[0].time == START + 50
