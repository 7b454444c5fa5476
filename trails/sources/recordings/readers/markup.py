"""GPX, TCX and KML, read as a stream of tags so that no tree is built."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping
from datetime import UTC
from functools import lru_cache
from math import inf
from typing import IO

from django.utils.translation import gettext as _
from lxml import etree

from .kml import KmlTracks
from .limits import CHUNK, MAX_POINTS, Allowance, Unusable, too_many_points, too_many_tags
from .recording import Reading, Recording
from .sports import VIRTUAL
from .values import moment_in, number_in

MAX_DEPTH = 64
# The parser holds a tag or a comment whole, and its attributes at many times their size.
MAX_TAG_BYTES = 1024 * 1024
LONGEST_VALUE = 200
# It also keeps every name that it has met. A real file has a few dozen.
MAX_NAME_BYTES = 64 * 1024
# OsmAnd and Locus write metres of accuracy in hdop. A true one that is this high is as bad.
POOR_HDOP = 20

FORMATS = {"gpx": "gpx", "trainingcenterdatabase": "tcx", "kml": "kml"}
POINTS = {"trkpt", "trackpoint"}
SEGMENTS = {"trk", "trkseg", "track"}
PLANS = {"rte", "course"}
FIELDS = {
    "time": "time",
    "latitudedegrees": "lat",
    "longitudedegrees": "lon",
    "hacc": "accuracy",
    "accuracy": "accuracy",
    "accuracy_horizontal": "accuracy",
    "horaccur": "accuracy",
    "hdop": "hdop",
}

# Where people type, which some apps write out unescaped: "Sunday run <3".
_TYPED = rb"(?:\w{1,20}:)?(?:name|desc|cmt|notes|keywords|text|src|type)"
TYPED_TEXT = re.compile(rb"(<(%b)>)((?:[^<]++|<(?!/?%b>))*+)(?=</\2>)" % (_TYPED, _TYPED), re.IGNORECASE)
LONGEST_TYPED = 16 * 1024
HARMLESS = bytes(byte if 32 <= byte < 127 and byte not in b"<>&" else 32 for byte in range(256))


@lru_cache(maxsize=256)
def _name(tag: str) -> str:
    """A tag without namespace, prefix or capitals, all of which exporters vary."""
    return tag.rpartition("}")[2].rpartition(":")[2].lower()


class _Tags:
    """The target of lxml's parser."""

    def __init__(self, allowance: Allowance) -> None:
        self.recording, self.allowance = Recording(""), allowance
        self.path: list[str] = []
        self.seen = 0
        self.heard = False
        self.names: set[str] = set()
        self.name_bytes = 0
        self.hdops: set[float | None] = set()
        self.point: dict[str, str] | None = None
        self.text = ""
        self.in_plan = False
        self.kml: KmlTracks | None = None

    def doctype(self, *_declared: object) -> None:
        message = _("This file has a DOCTYPE, which can declare XML entities. No recording needs one.")
        raise Unusable("entities", message)

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag not in self.names or not self.names.issuperset(attributes):
            self._meet(tag, *attributes)
        name = _name(tag)
        self.path.append(name)
        self.text, self.heard = "", True
        self.allowance.tags -= 1
        if len(self.path) > MAX_DEPTH or self.allowance.tags < 0:
            raise too_many_tags()
        self.seen += name in ("trkpt", "latitudedegrees")
        if self.point is not None and name not in POINTS:
            return
        if self.kml:
            self.kml.start(name, attributes)
        elif name in POINTS:
            self.point = {key.lower(): value for key, value in attributes.items()}
        elif name in SEGMENTS:
            self.recording.pause()
        elif name in PLANS:
            self.recording.planned = self.in_plan = True
        elif name == "activity":
            self.recording.note_kind(attributes.get("Sport", ""))
        elif name in FORMATS and not self.recording.format:
            self.recording.format = FORMATS[name]
            self.recording.virtual = bool(VIRTUAL.search(attributes.get("creator", "")))
            self.kml = KmlTracks(self.recording) if name == "kml" else None

    def start_ns(self, prefix: str | None, uri: str) -> None:
        self._meet(prefix or "", uri)

    def pi(self, target: str, _data: str | None = None) -> None:
        self._meet(target)

    def _meet(self, *names: str) -> None:
        self.name_bytes += sum(map(len, set(names) - self.names))
        self.names.update(names)
        if self.name_bytes > MAX_NAME_BYTES:
            raise too_many_tags()

    def data(self, text: str) -> None:
        self.text, self.heard = (self.text + text).lstrip()[:LONGEST_VALUE], True

    def end(self, _tag: str) -> None:
        name, point = self.path.pop(), self.point
        if self.kml:
            self.kml.end(name, self.path, self.text)
        elif point is None:
            if name in PLANS:
                self.in_plan = False
            elif name == "type" and self.path[-1:] == ["trk"]:
                self.recording.note_kind(self.text)
            elif name == "type" or (name == "name" and self.path[-1:] in (["creator"], ["author"])):
                self.recording.virtual |= bool(VIRTUAL.search(self.text))
        elif name in FIELDS:
            point.setdefault(FIELDS[name], self.text)
        elif name in POINTS:
            self.point = None
            if not self.in_plan:
                self._add(point)

    def _add(self, point: dict[str, str]) -> None:
        written = point.get("time", "").strip()
        moment = moment_in(written)
        if written and moment is None:
            self.recording.skipped["bad_time"] += 1
            return
        if moment and not moment.tzinfo:  # Both formats say that it is UTC then.
            moment, self.recording.zone_is_missing = moment.replace(tzinfo=UTC), True
        lat, lng = number_in(point.get("lat")), number_in(point.get("lon"))
        self.recording.add(lat, lng, moment.timestamp() if moment else None, self._accuracy(point))

    def _accuracy(self, point: dict[str, str]) -> float | None:
        stated, hdop = number_in(point.get("accuracy")), number_in(point.get("hdop"))
        if len(self.hdops) < 2:
            self.hdops.add(None if stated else hdop)
        if stated and 0 < stated < inf:
            return stated
        return hdop if hdop and POOR_HDOP < hdop < inf else None

    def close(self) -> None:
        self.recording.damaged = bool(self.path)


def read_markup(file: IO[bytes], allowance: Allowance) -> Reading[Recording | None]:
    """The recording, or None if this is none of these formats. What is whole in a broken file is kept."""
    tags = _Tags(allowance)
    try:
        return (yield from _parse(file, tags))
    finally:
        # lxml keeps its target in a cycle, and the points must not wait for the collector.
        del tags.recording, tags.kml


def _parse(file: IO[bytes], tags: _Tags) -> Reading[Recording | None]:
    at_a_glance = yield from _glance(file, tags.allowance)
    size, unheard = file.tell(), 0
    parser = etree.XMLParser(target=tags, recover=True, resolve_entities=False, no_network=True)
    try:
        for chunk in _chunks(file):
            tags.heard = False
            parser.feed(chunk)
            if not tags.recording.format:
                return None
            unheard = 0 if tags.heard else unheard + len(chunk)
            if unheard > MAX_TAG_BYTES:
                break
            yield file.tell() / size
        parser.close()
    except (etree.XMLSyntaxError, UnicodeDecodeError):
        tags.recording.damaged = True
    if tags.kml:
        yield from tags.kml.add_points()
    tags.recording.damaged |= tags.seen < at_a_glance  # The parser gives up silently after a second root.
    # An app that knows no hdop may write the same 99.9 for every point.
    tags.recording.accuracy_is_filler = len(tags.hdops) == 1 and None not in tags.hdops
    return tags.recording if tags.recording.format else None


def _glance(file: IO[bytes], allowance: Allowance) -> Reading[int]:
    """About how many points there are. Counting is far quicker than parsing, and so is a refusal."""
    points = tags = 0
    while chunk := file.read(CHUNK):
        points += chunk.count(b"trkpt l") + chunk.count(b"<LatitudeDegrees>")
        tags += chunk.count(b"<") - chunk.count(b"</")
        if points > MAX_POINTS:
            raise too_many_points()
        if tags > allowance.tags:
            raise too_many_tags()
        yield 0
    return points


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    """The file from its first tag on, with nothing left in typed text that could upset the parser."""
    file.seek(0)
    held = _harmless(file.read(CHUNK).removeprefix(BOM_UTF8).lstrip())
    while more := file.read(CHUNK):
        yield held[:-LONGEST_TYPED]
        held = _harmless(held[-LONGEST_TYPED:] + more)
    yield held


def _harmless(markup: bytes) -> bytes:
    return TYPED_TEXT.sub(lambda found: found[1] + found[3].translate(HARMLESS), markup)
