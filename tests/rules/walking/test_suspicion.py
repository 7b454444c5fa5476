from dataclasses import replace
from random import Random

import pytest

from territory.rules.walking import suspicions
from tests.support.strolls import at, eastward


def kinds(fixes):
    return [suspicion.kind for suspicion in suspicions(fixes)]


@pytest.mark.parametrize(
    ("km", "after", "found"),
    [(5, 70, ["teleport"]), (900, 1_200, ["teleport"]), (5, 400, []), (900, 7_200, [])],
)
def test_a_teleport_is_a_hop_that_no_vehicle_makes(km, after, found):
    assert kinds(eastward(5, 60) + eastward(5, 60, north=km * 1000, after=after)) == found


def test_an_outlier_a_fast_train_and_a_second_device_are_no_teleports():
    assert kinds([*eastward(5, 60), at(0, 9_000, 32)]) == []
    assert kinds(eastward(300, 600, 60)) == []
    assert kinds(eastward(5, 60) + eastward(5, 60, north=9_000, after=61, source="device:1")) == []


def test_reported_mock_locations_make_one_suspicion():
    fixes = eastward(5, 60)
    (found,) = suspicions(fixes[:4] + [replace(fix, mock=True) for fix in fixes[4:]])
    assert (found.kind, found.start, found.end) == ("mock", fixes[4].time, fixes[-1].time)


@pytest.mark.parametrize("every", [1, 5, 30])
def test_a_steady_track_is_suspect_and_a_noisy_one_is_not(every):
    random = Random(every)
    assert kinds(eastward(10, 900, every)) == ["steady"]
    assert kinds(at(2.8 * t + random.gauss(0, 4), 0, t) for t in range(0, 900, every)) == []
