"""What clocks and apps get wrong, at other sizes and places than in the samples."""

import gc
import struct
import weakref
from dataclasses import replace
from random import Random

import pytest

from tests.support.samples import WALKS, fit, gpx, heic, iso, jpeg, tcx, zipped
from tests.support.strolls import at, eastward
from trails.sources.recordings.readers import Unusable, drop_leaps, read_file
from trails.sources.recordings.readers.limits import CHUNK

from .test_spellings import assert_is, refusal

WALK = eastward(10, 600)


@pytest.mark.parametrize("seed", range(30))
def test_misdated_points_are_dropped_wherever_they_are(seed):
    random = Random(seed)
    count, off = random.randint(1, 10), random.choice([-1, 1]) * random.choice([3_600, 86_400, 48 * 86_400])
    start = random.choice([0, len(WALK) - count, random.randrange(len(WALK) - count)])
    before, strays, after = WALK[:start], WALK[start : start + count], WALK[start + count :]
    write = random.choice([gpx, tcx, fit])
    assert_is(write(before + [replace(fix, time=fix.time + off) for fix in strays] + after), before + after)


@pytest.mark.parametrize("seed", range(20))
def test_leaps_are_dropped_wherever_they_are(seed):
    random = Random(seed)
    count, off = random.randint(1, 12), random.choice([0.005, -0.1, 8])
    start = random.choice([0, len(WALK) - count, random.randrange(20, len(WALK) - 40)])
    before, strays, after = WALK[:start], WALK[start : start + count], WALK[start + count :]
    recording = read_file(gpx(before + [replace(fix, lat=fix.lat + off) for fix in strays] + after))
    drop_leaps(recording)
    assert [point.time for point in recording.points] == [fix.time for fix in before + after]
    assert recording.skipped == {"outlier": count}


@pytest.mark.parametrize("fixes", [eastward(900, 600), WALK[:1]], ids=["a flight", "one point"])
def test_no_leap_is_dropped_without_a_walk_beside_it(fixes):
    drop_leaps(recording := read_file(gpx(fixes)))
    assert len(recording.points) == len(fixes)


def test_two_outings_in_one_file_are_both_kept():
    both = WALK + [replace(fix, time=fix.time + 86_400) for fix in WALK[:40]]
    assert_is(gpx(both), both)
    assert_is(zipped(fit(both[len(WALK) :]), gpx(WALK)), both)


@pytest.mark.parametrize("write", [gpx, tcx, fit])
@pytest.mark.parametrize(
    "clock",
    [lambda time: 0, lambda time: time // 400 * 400, lambda time: time / 1e6],
    ids=["all", "lap", "µs"],
)
def test_a_clock_that_stood_still_is_named(write, clock):
    stuck = [replace(fix, time=WALK[0].time + clock(fix.time - WALK[0].time)) for fix in WALK]
    with pytest.raises(Unusable, match="The times in this recording do not advance"):
        read_file(write(stuck))


def test_times_to_the_minute_can_be_played():
    rounded = [replace(fix, time=fix.time // 60 * 60) for fix in WALK]
    assert_is(gpx(rounded), rounded)


def with_tags(*tags):
    pieces = gpx(WALK[: len(tags)]).split(b"<ele>412</ele>")
    return b"".join(piece + tag.encode() for piece, tag in zip(pieces, [*tags, ""], strict=True))


def test_a_poor_hdop_is_an_accuracy_unless_it_is_filler():
    def accuracies(*tags):
        return [point.accuracy for point in read_file(with_tags(*tags)).points]

    stated = "<hdop>900</hdop><extensions><e:accuracy>4</e:accuracy></extensions>"
    assert accuracies("<hdop>1.2</hdop>", "<hdop>900</hdop>", stated, "") == [None, 900, 4, None]
    assert accuracies(*["<hdop>99.9</hdop>"] * 3) == [None] * 3


def test_typed_text_is_harmless_across_chunks():
    long = eastward(10, 3 * CHUNK // 100, every=1)
    assert_is(gpx(long).replace(b"<ele>", b"<cmt>I <3 <this> hill</cmt><ele>"), long)


@pytest.mark.parametrize(
    "name", ["control", "cell-tower-burst", "far-point-after-tunnel", "stale-first-fix", "less-than-in-name"]
)
def test_a_leap_is_no_distance(name):
    assert read_file((WALKS / f"{name}.gpx").read_bytes()).length_m == pytest.approx(2_000, rel=0.04)


@pytest.mark.parametrize(
    "marks",
    [{"maker": maker} for maker in (67, 260, 284, 331)]
    + [{"sub_sports": [one]} for one in (1, 6, 27, 45, 58)],
    ids=str,
)
def test_an_indoor_fit_is_refused(marks):
    assert refusal(fit(WALK, **marks)) == "virtual"


def test_a_warm_up_indoors_does_not_void_the_run():
    assert_is(fit(WALK, sub_sports=[1, 3]), WALK)


def test_a_heic_whose_boxes_run_in_a_circle_is_read():
    photo = heic(at(0, 0, 0))
    assert_is(photo[:24] + struct.pack(">I4sQ", 1, b"free", 0) + photo[24:], [at(0, 0, 0)])


def test_tags_that_never_end_are_given_up():
    entries = struct.pack(">HHII", 0x011A, 5, 999, 8) * 20_000
    assert (
        refusal(b"\xff\xd8\xff\xe1\0\0Exif\0\0MM\0*\0\0\0\x08" + struct.pack(">H", 20_000) + entries)
        == "damaged"
    )


@pytest.mark.parametrize("half", [b"&#xD800;", b'<a b="&#xD800;"/>', b'<a xmlns="&#xD800;"/>'])
def test_half_a_character_keeps_the_points_before_it(half):
    assert_is(gpx(WALK).replace(b"</trkseg>", half + b"</trkseg>"), WALK)


@pytest.mark.parametrize("tag", [b"<a%d/>", b'<a b%d=""/>', b'<a xmlns:b="%d"/>', b"<?a%d?>"])
def test_names_without_end_are_given_up(tag):
    assert refusal(b"<gpx>" + b"".join(tag % number for number in range(20_000))) == "too_complex"


def test_a_photo_from_the_middle_ages_has_no_time():
    photo = jpeg(WALK[0])
    assert refusal(photo.replace(iso(WALK[0].time)[:4].encode(), b"1026")) == "no_times"


@pytest.mark.parametrize("write", [gpx, tcx, fit])
def test_a_recording_is_freed_without_the_collector(write):
    gc.disable()
    try:
        recording = weakref.ref(read_file(write(WALK)))
        assert recording() is None
    finally:
        gc.enable()
