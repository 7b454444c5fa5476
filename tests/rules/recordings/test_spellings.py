"""One walk, written in every way that people's programs write it."""

import gzip
import re
from dataclasses import replace
from random import Random
from zipfile import ZIP_BZIP2

import pytest

from tests.support.samples import fit, gpx, heic, iso, jpeg, tcx, zipped
from tests.support.strolls import at, eastward
from trails.sources.recordings.readers import MAX_BYTES, Unusable, read_file

WALK = eastward(5, 100)
GPX = gpx(WALK)

SPELLINGS = {
    "plain": lambda data: data,
    "gzip in two members": lambda data: gzip.compress(data[:500]) + gzip.compress(data[500:]),
    "byte order mark and blank lines": lambda data: b"\xef\xbb\xbf\r\n\t " + data,
    "CR LF": lambda data: data.replace(b"\n", b"\r\n"),
    "CR": lambda data: data.replace(b"\n", b"\r"),
    "UTF-16": lambda data: data.decode().replace("UTF-8", "UTF-16").encode("utf-16"),
    "UTF-16 declared as UTF-8": lambda data: data.decode().encode("utf-16"),
    "Latin-1 declared as UTF-8": lambda data: data.decode().encode("latin-1"),
    "Windows-1251": lambda data: (
        data.decode().replace("Café", "Бег").replace("UTF-8", "windows-1251").encode("cp1251")
    ),
    "Shift JIS": lambda data: (
        data.decode().replace("Café", "散歩").replace("UTF-8", "Shift_JIS").encode("sjis")
    ),
    "a bare ampersand": lambda data: data.replace(b"Caf", b"Tea & caf"),
    "a heart in the name": lambda data: data.replace(b"Caf", b"Sunday <3 caf"),
    "tags in the notes": lambda data: re.sub(
        rb"(<trkseg>|<Track>|<ele>)", b"<desc>5 < 6 <b>wow <me@home> <!-- </i> \x08</desc>\\1", data
    ),
    "notes in CDATA": lambda data: re.sub(rb"(<trkseg>|<Track>)", rb"<desc><![CDATA[<p>a]]></desc>\1", data),
    "in a ZIP": lambda data: zipped(data),
    "gzipped in a ZIP in a ZIP": lambda data: zipped(b"a,b", zipped(b"", gzip.compress(data)), b"<html/>"),
    "in a ZIP in two formats": lambda data: zipped(data, fit(WALK)),
    "gzip with padding": lambda data: gzip.compress(data) + bytes(512),
    "an HTML entity": lambda data: data.replace(b"Caf", b"&nbsp;caf"),
    "a prefix": lambda data: re.sub(rb"<(/?)(\w)", rb"<\1n:\2", data).replace(b"xmlns=", b"xmlns:n="),
    "an undeclared prefix": lambda data: re.sub(rb"<(/?)(\w)", rb"<\1n:\2", data),
    "no namespace": lambda data: re.sub(rb' xmlns=".*?"', b"", data),
    "capitals": lambda data: re.sub(rb"</?\w+|lat=|lon=", lambda tag: tag[0].upper(), data),
    "decimal commas": lambda data: re.sub(rb"\.(\d{7})", rb",\1", data),
    "padded values": lambda data: re.sub(rb">([\d.:TZ-]+)<", rb">\n \1\n<", data),
    "times without a zone": lambda data: data.replace(b"Z<", b"<"),
    "times with a space": lambda data: re.sub(rb"(\d)T(\d.*?)Z", rb"\1 \2+0000", data),
    "padding at the end": lambda data: data + bytes(100),
}


def assert_is(data, fixes):
    points = read_file(data).points
    assert [point[:3] for point in points] == [
        pytest.approx((fix.time, fix.lat, fix.lng), abs=1e-7, rel=0) for fix in fixes
    ]


def refusal(data):
    with pytest.raises(Unusable) as caught:
        read_file(data)
    return caught.value.reason


@pytest.mark.parametrize("write", [gpx, tcx])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_markup(write, spelling):
    assert_is(SPELLINGS[spelling](write(WALK)), WALK)


@pytest.mark.parametrize(
    "data",
    [
        fit(WALK),
        fit(WALK, order=">"),
        fit(WALK, compressed=True),
        fit(WALK[:9]) + fit(WALK[9:]),
        fit(WALK)[:4] + bytes(4) + fit(WALK)[8:-2],
    ],
    ids=["plain", "big-endian", "compressed times", "chained", "never closed"],
)
def test_fit(data):
    assert_is(data, WALK)


@pytest.mark.parametrize(
    "write",
    [
        jpeg,
        heic,
        lambda fix: heic(fix).replace(b"heic", b"heix"),
        lambda fix: jpeg(fix, gps_date=False, offset="+01:00"),
    ],
)
def test_photos(write):
    fix = replace(WALK[0], lat=-33.456789, lng=-70.654321)
    assert_is(write(fix), [fix])


def test_a_photo_with_only_local_time_is_timed_by_its_longitude():
    photo = read_file(jpeg(WALK[0], gps_date=False))
    assert (photo.points[0].time, photo.time_is_estimate) == (WALK[0].time, True)


@pytest.mark.parametrize(
    "time", ["0000-01-01T00:00:00Z", "1970-01-01T00:00:00Z", "2007-02-05T14:13:20Z", "soon"]
)
def test_a_stray_time_is_dropped(time):
    assert_is(GPX.replace(iso(WALK[3].time).encode(), time.encode()), WALK[:3] + WALK[4:])


@pytest.mark.parametrize("place", [{"lat": 91}, {"lng": float("nan")}, {"lat": 0, "lng": 0}])
def test_a_stray_position_is_dropped(place):
    assert_is(gpx([replace(at(0, 0, -5), **place), *WALK]), WALK)


def test_what_follows_the_end_of_the_file_is_not_lost_in_silence():
    recording = read_file(gpx(WALK[:9]) + gpx(WALK[9:]))
    assert (len(recording.points), recording.damaged) == (9, True)


@pytest.mark.parametrize("write", [gpx, tcx, fit, lambda fixes: gzip.compress(gpx(fixes))])
def test_a_file_cut_anywhere_gives_only_whole_points(write):
    data = write(WALK[:4])
    whole, salvaged = list(read_file(data).points), set()
    for length in range(len(data) - 8):
        try:
            recording = read_file(data[:length])
        except Unusable:
            continue
        assert recording.damaged or list(recording.points) == whole
        assert list(recording.points) == whole[: len(recording.points)]
        salvaged.add(len(recording.points))
    assert salvaged >= {1, 2, 3}


@pytest.mark.parametrize(
    "data",
    [GPX, tcx(WALK), fit(WALK), gzip.compress(GPX), zipped(GPX), jpeg(WALK[0]), heic(WALK[0])],
    ids=range(7),
)
def test_a_scrambled_file_is_read_or_refused(data):
    random = Random(7)
    for _ in range(300):
        scrambled = bytearray(data)
        for _ in range(random.choice([1, 3, 20])):
            scrambled[random.randrange(len(data))] = random.randrange(256)
        try:
            points = read_file(bytes(scrambled)).points
        except Unusable:
            continue
        assert all(abs(point.lat) <= 90 and abs(point.lng) <= 180 for point in points)


REFUSALS = [
    ("empty", lambda: b""),
    ("unknown_format", lambda: b"<svg><path/></svg>"),
    ("damaged", lambda: zipped(GPX)[:-30]),
    ("unknown_format", lambda: zipped(b"notes", jpeg(WALK[0]))),
    ("unknown_format", lambda: zipped(GPX, method=ZIP_BZIP2)),
    ("planned", lambda: zipped(b"notes", fit(WALK, file_type=6), b"<html/>")),
    ("too_large", lambda: zipped(*[b"<a>" + bytes(MAX_BYTES // 2)] * 2)),
    ("too_complex", lambda: zipped(*[b""] * 1001)),
    ("too_complex", lambda: zipped(zipped(zipped(zipped(GPX))))),
    ("too_complex", lambda: gzip.compress(b"") * 2_000),
    ("too_complex", lambda: gzip.compress(b"<gpx>" + b"<a/>" * 5_000_000, 1)),
    ("planned", lambda: fit(WALK, file_type=6)),
    ("planned", lambda: tcx(WALK).replace(b"Activity>", b"Course>")),
    ("virtual", lambda: GPX.replace(b"</name>", b"</name><type>VirtualRide</type>")),
    ("entities", lambda: GPX.replace(b"<gpx", b'<!DOCTYPE gpx [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><gpx')),
    ("too_complex", lambda: b"<gpx>" + b"<a>" * 100),
    ("too_large", lambda: bytes(MAX_BYTES + 1)),
    ("too_large", lambda: gzip.compress(bytes(1 << 20)) * 2_000),
    ("too_many_points", lambda: b"<gpx>" + b'<trkpt lat="1" lon="1"/>' * 500_001),
]


@pytest.mark.parametrize(("reason", "make"), REFUSALS)
def test_refusals(reason, make):
    assert refusal(make()) == reason


@pytest.mark.parametrize("write", [gpx, tcx, fit])
def test_the_limit_of_points_is_exact(write, monkeypatch):
    monkeypatch.setattr("trails.sources.recordings.readers.recording.MAX_POINTS", 20)
    assert_is(write(WALK[:20]), WALK[:20])
    assert refusal(write(WALK[:21])) == "too_many_points"
