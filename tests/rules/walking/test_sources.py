from dataclasses import replace

import pytest

from tests.support.strolls import START, Player, at, eastward, from_tracker


def in_time(*tracks):
    return sorted((fix for track in tracks for fix in track), key=lambda fix: fix.time)


@pytest.mark.parametrize(("north", "every", "patience"), [(500, 10, 0), (100, 60, 60), (800, 60, 60)])
def test_two_devices_at_once_draw_no_line_between_them(north, every, patience):
    one = eastward(5, 600, every, source="device:1", patience=patience)
    two = eastward(5, 600, every, north=north, after=every / 2, source="device:2", patience=patience)
    player = Player().stream(in_time(one, two)).wait()
    assert set(player.counts) == {"played"}
    assert all(leg.start[0] == leg.end[0] for leg in player.legs if leg.start)
    assert sum(leg.first for leg in player.legs) == 1


def test_another_device_goes_on_with_the_walk():
    player = Player().stream(eastward(5, 60) + from_tracker(eastward(5, 60, east=200, after=150))).wait()
    assert [leg.start for leg in player.legs[1:]] == [leg.end for leg in player.legs[:-1]]


def test_a_tracker_stands_in_while_the_screen_is_off():
    way = [at(min(t, 300) * 1.4, max(t - 300, 0) * 1.4, t) for t in range(0, 700, 5)]
    page = way[:10] + way[-10:]
    tracker = from_tracker(replace(fix, time=fix.time + 2) for fix in way[::6])
    player = Player().stream(in_time(page, tracker)).wait()
    assert [leg.start for leg in player.legs[1:]] == [leg.end for leg in player.legs[:-1]]
    assert max(leg.metres for leg in player.legs) < 50


@pytest.mark.parametrize("source", ["page", "upload:1"])
def test_the_morning_still_plays_after_the_afternoon(source):
    afternoon, morning = eastward(5, 120, after=20_000), eastward(5, 120, source=source)
    player = Player().stream(afternoon[:10]).send(morning, now=afternoon[9].time).stream(afternoon[10:])
    assert player.counts == {"played": 50}
    assert sum(leg.start is None for leg in player.legs) == 2


def test_an_old_recording_counts_once_however_its_times_are_rounded():
    player = Player(max_age_s=None)
    for day in range(40):
        player.send(eastward(5, 60, after=day * 86_400 + 0.7, source=f"upload:{day}"), now=START + 1e8)
    assert player.counts == {"played": 40 * 13}
    for after in (0, 1):
        player.send(eastward(5, 60, after=after, source=f"upload:5{after}"), now=START + 2e8)
    assert player.counts == {"played": 40 * 13, "duplicate": 26}
