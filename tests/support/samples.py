"""Sample files: the quirks, real recordings from the folder REAL_SAMPLES, and invented ones."""

import io
import json
import os
import struct
from datetime import UTC, datetime
from operator import add
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

ROOT = Path(__file__).absolute().parents[2]
QUIRKS = ROOT / "tests/samples/quirks"
WALKS = ROOT / "tests/samples/walks"
REAL = Path(os.environ.get("REAL_SAMPLES", ROOT / "tests/samples/real"))


def listed(folder):
    index = folder / "index.json"
    return json.loads(index.read_text()) if index.exists() else []


def each_real(wanted):
    """Parametrise a test by the real samples that are wanted; it is skipped where there are none."""
    return pytest.mark.parametrize("sample", [s for s in listed(REAL) if wanted(s)], ids=lambda s: s["name"])


def real(name):
    if not REAL.exists():
        pytest.skip("The real recordings are not here.")
    return (REAL / name).read_bytes()


def iso(time):
    return datetime.fromtimestamp(time, UTC).isoformat().replace("+00:00", "Z")


def gpx(*segments, kind=""):
    point = '<trkpt lat="{:.7f}" lon="{:.7f}"><ele>412</ele><time>{}</time></trkpt>\n'
    body = "".join(
        "<trkseg>" + "".join(point.format(fix.lat, fix.lng, iso(fix.time)) for fix in fixes) + "</trkseg>"
        for fixes in segments
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<gpx version="1.1" creator="Tests" '
        f'xmlns="http://www.topografix.com/GPX/1/1"><trk><name>Café</name>'
        f"{kind and f'<type>{kind}</type>'}{body}</trk></gpx>\n"
    ).encode()


def tcx(fixes, sport=""):
    body = "".join(
        f"<Trackpoint><Time>{iso(fix.time)}</Time><Position><LatitudeDegrees>{fix.lat:.7f}</LatitudeDegrees>"
        f"<LongitudeDegrees>{fix.lng:.7f}</LongitudeDegrees></Position></Trackpoint>\n"
        for fix in fixes
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<TrainingCenterDatabase '
        'xmlns="http://www.garmin.com/xmlschemas/TrainingCenterDatabase/v2"><Activities>'
        f"<Activity{sport and f' Sport={sport!r}'}><Lap><Track>{body}</Track></Lap></Activity>"
        "</Activities></TrainingCenterDatabase>"
    ).encode()


def kml(*segments, kind="", apart=False):
    """As OpenTracks writes it, or with `apart` as Google Earth does: a track's times, then its positions."""
    prefix, body = "gx:" if apart else "", ""
    for fixes in segments:
        times = [f"<when>{iso(fix.time)}</when>\n" for fix in fixes]
        places = [f"<{prefix}coord>{fix.lng:.7f} {fix.lat:.7f} 412</{prefix}coord>\n" for fix in fixes]
        values = "".join(f"<value>{fix.accuracy or ''}</value>" for fix in fixes)
        body += (
            f"<{prefix}Track>{''.join(times + places if apart else map(add, times, places))}<ExtendedData>"
            f'<SchemaData><SimpleArrayData name="speed">{"<value>3</value>" * len(fixes)}</SimpleArrayData>'
            f'<SimpleArrayData name="accuracy_horizontal">{values}</SimpleArrayData>'
            f"</SchemaData></ExtendedData></{prefix}Track>"
        )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<kml xmlns="http://www.opengis.net/kml/2.2" '
        'xmlns:gx="http://www.google.com/kml/ext/2.2"><Document><Placemark><name>Café</name>'
        "<TimeStamp><when>2020-01-01T00:00:00Z</when></TimeStamp><Point><coordinates>1,1</coordinates></Point>"
        f'</Placemark><Placemark><ExtendedData><Data name="type"><value><![CDATA[{kind}]]></value></Data>'
        f"</ExtendedData><{prefix}MultiTrack>{body}</{prefix}MultiTrack></Placemark></Document></kml>\n"
    ).encode()


def fit(fixes, order="<", compressed=False, file_type=4, maker=1, sub_sports=(), sports=()):
    """With `compressed`, every record but the first has its time in its header."""

    def define(local, message, *fields):
        head = struct.pack(order + "BBBHB", 0x40 | local, 0, order == ">", message, len(fields))
        return head + b"".join(map(bytes, fields))

    position = (0, 4, 0x85), (1, 4, 0x85)
    body = [define(2, 0, (0, 1, 0), (1, 2, 0x84)), struct.pack(order + "BBH", 2, file_type, maker)]
    body += [define(3, 18, (6, 1, 0)) + bytes([3, sub_sport]) for sub_sport in sub_sports]
    body += [define(3, 18, (5, 1, 0)) + bytes([3, sport]) for sport in sports]
    body += define(0, 20, (253, 4, 0x86), *position), define(1, 20, *position)
    for index, fix in enumerate(fixes):
        time = int(fix.time) - 631_065_600
        head = bytes([0xA0 | time & 31]) if compressed and index else struct.pack(order + "BI", 0, time)
        body.append(head + struct.pack(order + "ii", *(round(v * 2**31 / 180) for v in (fix.lat, fix.lng))))
    data = b"".join(body)
    return struct.pack("<BBHI4s", 12, 16, 2100, len(data), b".FIT") + data + b"\0\0"


def zipped(*contents, method=ZIP_DEFLATED):
    with ZipFile(packed := io.BytesIO(), "w", method) as archive:
        for number, content in enumerate(contents):
            archive.writestr(f"export/{number}", content)
    return packed.getvalue()


def exif(fix, gps_date=True, offset=None):
    """A photo's tags, as a camera one hour east of Greenwich writes them."""

    def directory(at, entries):
        table, heap = b"", b""
        for tag, kind, count, value in entries:
            if len(value) > 4:
                value, heap = struct.pack(">I", at + 6 + 12 * len(entries) + len(heap)), heap + value
            table += struct.pack(">HHI4s", tag, kind, count, value)
        return (struct.pack(">H", len(entries)) + table + bytes(4) + heap).ljust(200, b"\0")

    def text(tag, words):
        return tag, 2, len(words) + 1, words.encode() + b"\0"

    def thirds(tag, seconds):
        minutes = int(seconds // 60)
        return (
            tag,
            5,
            3,
            struct.pack(">6I", minutes // 60, 1, minutes % 60, 1, round(seconds % 60 * 1e4), 10_000),
        )

    gps = [text(1, "NS"[fix.lat < 0]), thirds(2, abs(fix.lat) * 3600)]
    gps += text(3, "EW"[fix.lng < 0]), thirds(4, abs(fix.lng) * 3600)
    if gps_date:
        gps += thirds(7, fix.time % 86_400), text(29, iso(fix.time)[:10].replace("-", ":"))
    camera = [text(0x9003, iso(fix.time + 3600)[:19].replace("-", ":").replace("T", " "))]
    camera += [text(0x9011, offset)] if offset else []
    links = [(0x8769, 4, 1, struct.pack(">I", 208)), (0x8825, 4, 1, struct.pack(">I", 408))]
    return b"Exif\0\0MM\0*\0\0\0\x08" + directory(8, links) + directory(208, camera) + directory(408, gps)


def jpeg(fix, **tags):
    data = exif(fix, **tags)
    return b"\xff\xd8\xff\xe1" + struct.pack(">H", len(data) + 2) + data + b"a picture\xff\xd9"


def heic(fix):
    def box(kind, data):
        return struct.pack(">I", len(data) + 8) + kind + data

    data = struct.pack(">I", 6) + exif(fix)
    items = box(b"iinf", bytes(4) + b"\0\1" + box(b"infe", b"\2\0\0\0\0\1\0\0Exif\0"))
    places = box(b"iloc", bytes(4) + struct.pack(">BBHHHHII", 0x44, 0, 1, 1, 0, 1, 200, len(data)))
    head = box(b"ftyp", b"heic\0\0\0\0mif1heic") + box(b"meta", bytes(4) + items + places)
    return head + box(b"mdat", bytes(200 - 8 - len(head)) + data)
