import json
from dataclasses import replace
from random import Random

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


def at_home(every, noise, north=0, seconds=3_600):
    random = Random(every)
    return from_tracker(
        at(random.gauss(0, noise), random.gauss(north, noise), second + 0.5)
        for second in range(-1_800, seconds, every)
    )


def lap(source):
    """Half an hour from the door and back to it."""
    out = eastward(10, 900, source=source)
    return out + [replace(fix, time=2 * out[-1].time - fix.time) for fix in out[-2::-1]]


@pytest.mark.parametrize("live", [False, True])
@pytest.mark.parametrize(("every", "noise", "north"), [(300, 0, 0), (300, 15, 0), (20, 8, 0), (60, 8, 3_000)])
def test_a_tracker_that_lies_still_does_not_void_a_run(every, noise, north, live):
    home, run = at_home(every, noise, north), lap("page" if live else "upload:1")
    if live:
        player = Player().stream(in_time(home, run)).wait()
    else:
        player = Player().stream(home).wait().send(run, now=START + 4_000).stop("upload:1")
    walked = [leg for leg in player.legs if leg.fix.source == run[0].source and leg.start]
    # The two may trade places at the door.
    assert sum(leg.metres for leg in walked) == pytest.approx(5_000, abs=200)
    assert len({leg.stream for leg in walked}) == 1
    assert max(leg.metres for leg in player.legs) < 150


@pytest.mark.parametrize("source", ["upload:1", "upload:2", "device:1"])
def test_a_run_is_known_for_a_week_beside_a_tracker_that_is_always_on(source):
    week = 7 * 86_400 - 100
    player = Player().send(lap("upload:1")).stop("upload:1")
    for day in range(7):
        strolls = [eastward(5, 300, 30, after=day * 86_400 + hour * 3_600) for hour in range(1, 23)]
        player.send(from_tracker(in_time(*strolls), "device:2")).wait()
    before = len(player.legs)
    player.send(lap(source), now=START + week).wait().stop(source)
    assert player.legs[before:] == []


def test_a_walk_stored_by_the_first_release_goes_on():
    """It has played time, a doubt that is owed its verdict, and a tracker's fix that waits."""
    walk, stray = eastward(5, 120, 10, source="device:1"), at(0, 900, 65, source="device:1")
    marks = [[fix.lat, fix.lng, fix.time] for fix in walk[3:7]]
    player = Player()
    player.state = json.dumps(
        {
            "played": [START * 1000, (START + 60) * 1000],
            "lobby": [[START + 130, walk[7].lat, walk[7].lng, START + 70, None, "device:1", 60]],
            "strands": [
                [
                    "device:1",
                    marks,
                    START + 70,
                    False,
                    [[stray.lat, stray.lng, stray.time, None, "device:1", 60]],
                    0,
                ]
            ],
        }
    )
    assert player.walk.waiting == 2
    player.send(from_tracker(walk[:7] + walk[8:])).wait()
    assert player.counts == {"duplicate": 7, "outlier": 1, "played": 6}
    assert [leg.start for leg in player.legs] == [(fix.lat, fix.lng) for fix in walk[6:-1]]
