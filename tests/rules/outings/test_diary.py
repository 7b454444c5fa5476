"""Which fixes make which outings, and the way that they step."""

import json
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from territory.rules.outings import Base, Diary, Doors, Homing, Stride, Walking
from territory.rules.outings.diary import RESTED, SILENT, STOPPED
from territory.rules.sphere import distance_m
from territory.rules.walking import Fences, Limits, Walk
from tests.support.strolls import START, at


def place(east, north):
    fix = at(east, north, 0)
    return fix.lat, fix.lng


def along(*corners, after=0, speed=3, **more):
    fixes, seconds = [at(*corners[0], after, **more)], after
    for (x, y), (to_x, to_y) in pairwise(corners):
        count = round(((to_x - x) ** 2 + (to_y - y) ** 2) ** 0.5 / speed / 5)
        for step in range(1, count + 1):
            seconds += 5
            fixes.append(at(x + (to_x - x) * step / count, y + (to_y - y) * step / count, seconds, **more))
    return fixes


def standing(east, north, after, seconds, **more):
    random = Random(1)
    return [
        at(random.gauss(east, 3), random.gauss(north, 3), after + second, **more)
        for second in range(10, seconds, 10)
    ]


def ended_at(fixes):
    return fixes[-1].time - START


class Runner:
    """Keeps a diary as the server does: through JSON at every delivery."""

    def __init__(self, seed=0):
        self.doors, self.walk, self.rows, self.played = Doors(Random(seed)), Walk(), "[]", []

    def _with(self, change):
        diary = Diary(list(map(Walking.load, json.loads(self.rows))), self.doors, Limits(), Fences())
        change(diary)
        self.rows = json.dumps(diary.dump())
        self.played += diary.happened.played
        return self

    def send(self, fixes, now=None):
        now = now or fixes[-1].time
        self.wait(now)
        return self._with(lambda diary: diary.follow(self.walk.advance(fixes, now, Limits()).legs, now))

    def stream(self, fixes):
        for fix in fixes:
            self.send([fix])
        return self

    def wait(self, until):
        return self._with(lambda diary: diary.lapse(until))

    def stop(self, now):
        def change(diary):
            diary.follow(self.walk.stop(None, now, Limits()).legs, now)
            diary.stop(None, now)

        return self._with(change)

    def of(self, kind):
        return [one for one in self.played if isinstance(one, kind)]


LOOP = (0, 0), (900, 0), (900, 900), (0, 900), (0, 0)


def test_stop_ends_an_outing_and_the_next_fix_begins_another():
    first = along((0, 0), (900, 0))
    second = along((900, 0), (900, 600), after=ended_at(first) + 5)
    one, other = Runner().stream(first).stop(first[-1].time).stream(second).stop(second[-1].time).of(Walking)
    assert (one.state, round(one.metres, -1), round(other.metres, -1)) == (STOPPED, 900, 600)
    assert one.key != other.key


@pytest.mark.parametrize(("metres", "outings"), [(195, 0), (210, 1)])
def test_under_200_m_is_no_outing(metres, outings):
    fixes = along((0, 0), (metres / 2, 0), (0, 0))
    runner = Runner(seed=3).stream(fixes).stop(fixes[-1].time)
    assert (len(runner.of(Walking)), len(runner.doors.known)) == (outings, outings)


def test_fifteen_minutes_of_silence_end_it():
    fixes = along((0, 0), (900, 0))
    runner = Runner().stream(fixes)
    assert not runner.wait(fixes[-1].time + 899).of(Walking)
    assert [one.state for one in runner.wait(fixes[-1].time + 900).of(Walking)] == [SILENT]


def test_a_late_fix_reopens_it_and_the_doorstep_at_the_false_end_goes():
    fixes = along(*LOOP)
    runner = Runner().stream(fixes[:120]).wait(fixes[120].time + 1000)
    assert len(runner.doors.known) == 2
    runner.send(fixes[120:], now=fixes[-1].time + 1000).stop(fixes[-1].time + 1000)
    early, whole = runner.of(Walking)
    assert (whole.key, round(whole.metres, -2), len(runner.doors.known)) == (early.key, 3600, 1)


def a_day():
    """Out, a rest with the phone on, on, a silence, home."""
    out = along((0, 0), (1500, 0))
    rest = standing(1500, 0, ended_at(out), 2500)
    on = along((1500, 0), (1500, 1200), after=ended_at(rest) + 10)
    home = along((1500, 1200), (0, 1200), after=ended_at(on) + 901)
    return out + rest + on + home


def test_a_phone_that_was_offline_gives_the_same_outings():
    fixes = a_day()
    live, late = Runner().stream(fixes), Runner().send(fixes)
    told = [
        [(one.state, one.since, one.until, one.metres) for one in runner.wait(START + 9999).of(Walking)]
        for runner in (live, late)
    ]
    assert told[0] == told[1]
    assert [state for state, *_ in told[0]] == [RESTED, SILENT, SILENT]
    # The second begins when the runner sets off, not when the first ended.
    assert 3000 <= told[0][1][1] - START <= 3020


def test_a_phone_that_lies_still_makes_no_outing_and_no_step():
    runner = Runner().stream(standing(0, 0, 0, 4000)).wait(START + 9999)
    assert runner.played == []


def test_a_recording_goes_on_through_lunch():
    fixes = [replace(fix, source="upload:1") for fix in a_day() if fix.time < START + 3500]
    assert len(Runner().send(fixes).wait(START + 9999).of(Walking)) == 1


@pytest.mark.parametrize("seed", range(20))
def test_no_step_shows_the_way_inside_a_doorstep(seed):
    fixes = along(*LOOP)
    runner = Runner(seed).stream(fixes).stop(fixes[-1].time)
    (door,) = runner.doors.known
    assert distance_m(door.centre, place(0, 0)) <= 200
    strides = runner.of(Stride)
    assert (strides[0].start, strides[0].door) == (None, door.centre)
    places = [spot for stride in strides for spot in (stride.start, stride.end) if spot]
    assert min(distance_m(door.centre, spot) for spot in places) == pytest.approx(300, abs=0.5)
    last = runner.of(Homing)[-1]
    assert (last.entry, last.stands) == (strides[-1].end, None)


def test_passing_through_a_doorstep_is_one_straight_line():
    runner = Runner()
    runner.doors.keep(door := runner.doors.draw(place(0, 0))._replace(lat=place(0, 0)[0], lng=place(0, 0)[1]))
    runner.stream(along((-1500, 0), (0, 0), (0, 1500)))
    (chord,) = [one for one in runner.of(Stride) if one.start and distance_m(one.start, one.end) > 20]
    assert distance_m(chord.start, place(-300, 0)) < 1
    assert distance_m(chord.end, place(0, 300)) < 1
    assert not chord.cuts
    assert {homing.door for homing in runner.of(Homing)} == {door.centre}


def test_one_door_gets_one_doorstep_however_many_outings_leave_it():
    runner = Runner()
    for day in range(10):
        fixes = along(*LOOP, after=day * 86_400)
        runner.send(fixes).stop(fixes[-1].time)
    assert (len(runner.of(Walking)), len(runner.doors.known)) == (10, 1)


@pytest.mark.parametrize(("metres", "doorsteps"), [(149, 0), (151, 1)])
def test_no_doorstep_is_made_near_a_base(metres, doorsteps):
    runner, fixes = Runner(), along(*LOOP)
    runner.doors.bases.append(Base(*place(-metres, 0), START - 60))
    assert len(runner.send(fixes).stop(fixes[-1].time).doors.private) == doorsteps


def test_founding_just_after_start_lets_the_steps_begin_there():
    runner, fixes = Runner(), along(*LOOP)
    runner.stream(fixes[:3])
    runner.doors.bases.append(Base(*place(30, 0), fixes[2].time))
    first = runner.stream(fixes[3:20]).of(Stride)[0]
    assert (first.end, first.first, runner.doors.private) == (place(30, 0), True, [])


def test_fixes_older_than_a_day_lay_no_trail():
    fixes = along(*LOOP)
    runner = Runner().send(fixes, now=START + 2 * 86_400).stop(START + 2 * 86_400)
    assert [type(one) for one in runner.played] == [Walking]
