"""GPX and TCX, read as a stream of tags so that memory follows the points alone."""

import re
from codecs import BOM_UTF8
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import lru_cache
from math import inf

from django.utils.translation import gettext as _
from lxml import etree

from trails.recordings.readers.recording import MAX_POINTS, Recording, Report, Unusable, too_many_points

CHUNK = 256 * 1024
MAX_DEPTH = 64
MAX_ELEMENTS = 5_000_000

FORMATS = {"gpx": "gpx", "trainingcenterdatabase": "tcx"}
POINTS = {"trkpt", "trackpoint"}
SEGMENTS = {"trk", "trkseg", "track"}
PLANS = {"rte", "course"}
FIELDS = {
    "time": "time",
    "latitudedegrees": "lat",
    "longitudedegrees": "lon",
    "hacc": "accuracy",
    "accuracy_horizontal": "accuracy",
}
VIRTUAL = re.compile(r"zwift|rouvy|mywhoosh|kinomap|fulgaz|virtual[ _]?(ride|run|activity)", re.IGNORECASE)


@lru_cache(maxsize=256)
def _name(tag: str) -> str:
    """A tag without namespace, prefix or capitals, all of which exporters vary."""
    return tag.rpartition("}")[2].rpartition(":")[2].lower()


def _number(text: str | None) -> float | None:
    try:
        return float(text.replace(",", ".")) if text else None
    except ValueError:
        return None


def _time(text: str) -> float | None:
    """Both formats say that a time without an offset is UTC."""
    try:
        moment = datetime.fromisoformat(text.upper())
    except ValueError:
        return None
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


class _Tags:
    """The target of lxml's parser."""

    def __init__(self) -> None:
        self.recording = Recording("")
        self.path: list[str] = []
        self.elements = self.seen = 0
        self.point: dict[str, str] | None = None
        self.text: list[str] = []
        self.in_plan = False

    def doctype(self, *_declared: object) -> None:
        message = _("This file has a DOCTYPE, which can declare XML entities. No recording needs one.")
        raise Unusable("entities", message)

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name = _name(tag)
        self.path.append(name)
        self.text.clear()
        self.elements += 1
        if len(self.path) > MAX_DEPTH or self.elements > MAX_ELEMENTS:
            raise Unusable("too_complex", _("This file has more XML tags, or deeper, than any recording."))
        self.seen += name in ("trkpt", "latitudedegrees")
        if self.point is not None and name not in POINTS:
            return
        if name in POINTS:
            self.point = {key.lower(): value for key, value in attributes.items()}
        elif name in SEGMENTS:
            self.recording.pause()
        elif name in PLANS:
            self.recording.planned = self.in_plan = True
        elif name in FORMATS and not self.recording.format:
            self.recording.format = FORMATS[name]
            self.recording.virtual = bool(VIRTUAL.search(attributes.get("creator", "")))

    def data(self, text: str) -> None:
        self.text.append(text)

    def end(self, _tag: str) -> None:
        name, point = self.path.pop(), self.point
        if point is None:
            if name in PLANS:
                self.in_plan = False
            elif name == "type" or (name == "name" and self.path[-1:] in (["creator"], ["author"])):
                self.recording.virtual |= bool(VIRTUAL.search("".join(self.text)))
        elif name in FIELDS:
            point.setdefault(FIELDS[name], "".join(self.text))
        elif name in POINTS:
            self.point = None
            if not self.in_plan:
                self._add(point)

    def _add(self, point: dict[str, str]) -> None:
        written = point.get("time", "").strip()
        time = _time(written)
        if written and time is None:
            self.recording.skipped["bad_time"] += 1
        else:
            lat, lng = _number(point.get("lat")), _number(point.get("lon"))
            accuracy = _number(point.get("accuracy"))
            self.recording.add(lat, lng, time, accuracy if accuracy and 0 < accuracy < inf else None)

    def close(self) -> None:
        self.recording.damaged = bool(self.path)


def read_markup(data: bytes, report: Report) -> Recording | None:
    """The recording, or None if this is neither GPX nor TCX. What is whole in a broken file is kept."""
    at_a_glance = data.count(b"trkpt l") + data.count(b"LatitudeDegrees>") // 2
    if at_a_glance > MAX_POINTS:
        raise too_many_points()
    data = data.removeprefix(BOM_UTF8).lstrip()
    tags = _Tags()
    parser = etree.XMLParser(target=tags, recover=True, resolve_entities=False, no_network=True)
    try:
        for start in range(0, len(data), CHUNK):
            parser.feed(data[start : start + CHUNK])
            if not tags.recording.format:
                return None
            report(start / len(data))
        parser.close()
    except etree.XMLSyntaxError:
        tags.recording.damaged = True
    tags.recording.damaged |= tags.seen < at_a_glance  # The parser gives up silently after a second root.
    return tags.recording if tags.recording.format else None
