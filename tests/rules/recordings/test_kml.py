from dataclasses import replace

import pytest

from tests.support.samples import gpx, jpeg, kml, zipped
from tests.support.strolls import eastward
from trails.sources.recordings.readers import Unusable, read_file
from trails.sources.recordings.readers import kml as reader

WALK = eastward(5, 100)


def reason(content):
    with pytest.raises(Unusable) as refusal:
        read_file(content)
    return refusal.value.reason


@pytest.mark.parametrize("apart", [False, True])
def test_a_kmz_gives_the_points_of_the_same_gpx(apart):
    halves = [[replace(fix, accuracy=None) for fix in half] for half in (WALK[:8], WALK[8:])]
    kmz, plain = read_file(zipped(jpeg(WALK[0]), kml(*halves, apart=apart))), read_file(gpx(*halves))
    assert [point[:4] for point in kmz.points] == [point[:4] for point in plain.points]
    assert (kmz.segments, kmz.length_m, kmz.damaged) == (2, plain.length_m, False)


def test_each_point_keeps_its_own_accuracy():
    stated = [None, 4, 80.5, None, 6]
    fixes = [replace(fix, accuracy=one) for fix, one in zip(WALK, stated, strict=False)]
    assert [point.accuracy for point in read_file(kml(fixes[:2], fixes[2:])).points] == stated


def test_a_point_without_a_position_or_a_good_time_shifts_no_other():
    content = kml(WALK).replace(b"<Track>", b"<Track><when>2024-05-04T08:00:00Z</when><coord/>")
    read = read_file(content.replace(b"<Track>", b"<Track><when>noon</when><coord>8 47</coord>"))
    assert [point[:3] for point in read.points] == [point[:3] for point in read_file(kml(WALK)).points]
    assert read.skipped == {"no_position": 1, "bad_time": 1}


def test_a_file_that_is_cut_short_keeps_its_whole_points():
    content = kml(WALK)
    read = read_file(content[: content.index(b" 412", len(content) // 2) - 3])
    assert read.damaged
    whole = [point[:3] for point in read_file(content).points]
    assert [point[:3] for point in read.points] == whole[: len(read.points)]


def test_what_is_no_outing_is_refused_with_its_cause(monkeypatch):
    drawn = b"<kml><LineString><coordinates>8,47 8.1,47</coordinates></LineString></kml>"
    assert reason(drawn) == "planned"
    assert reason(b"<kml><Placemark/></kml>") == "no_positions"
    assert reason(kml(WALK, kind="treadmill")) == "virtual"
    monkeypatch.setattr(reader, "MAX_POINTS", len(WALK) - 1)
    assert reason(kml(WALK)) == "too_many_points"
