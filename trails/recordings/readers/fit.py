"""Garmin's FIT format, as far as a route needs it.

General decoders build an object for each of a record's dozens of fields, and take minutes over a file at
the limit. Here each definition becomes one `struct` that picks the few fields wanted.
"""

from struct import Struct, error, unpack_from
from typing import NamedTuple

from django.utils.translation import gettext as _

from trails.recordings.readers.recording import Recording, Report, Unusable

EPOCH = 631_065_600  # 1989-12-31, in seconds since 1970.
UPTIME_BELOW = 0x1000_0000  # Smaller timestamps count from switching on, and give no date.
DEGREES = 180 / 2**31
MAX_MESSAGES = 3_000_000
DEFINITION_COST = 20  # In messages.

FILE_ID, SPORT, SESSION, RECORD, EVENT = 0, 12, 18, 20, 21
# By message and field number: a name, the struct code, and the value that means "none".
TIMESTAMP = {253: ("time", "I", 0xFFFF_FFFF)}
WANTED = {
    FILE_ID: {0: ("file", "B", 0xFF), 1: ("maker", "H", 0xFFFF)},
    SPORT: {1: ("sub_sport", "B", 0xFF)},
    SESSION: {6: ("sub_sport", "B", 0xFF)},
    RECORD: {0: ("lat", "i", 0x7FFF_FFFF), 1: ("lng", "i", 0x7FFF_FFFF), 31: ("accuracy", "B", 0xFF)},
    EVENT: {0: ("event", "B", 0xFF), 1: ("event_type", "B", 0xFF)},
}
SIZES = {"B": 1, "H": 2, "I": 4, "i": 4}
COURSE_FILE, ZWIFT, VIRTUAL_ACTIVITY, TIMER = 6, 260, 58, 0
STOPS = {1, 4, 8, 9}


class _Layout(NamedTuple):
    message: int
    struct: Struct
    fields: list[tuple[str, int]]


def is_fit(data: bytes, at: int = 0) -> bool:
    return data[at + 8 : at + 12] == b".FIT" and data[at] >= 12


def read_fit(data: bytes, report: Report) -> Recording:
    """Read every file of a chain. Checksums are not tested: what is whole in a broken file is kept."""
    reader = _Reader(data, report)
    at = 0
    try:
        while is_fit(data, at):
            start, (size,) = at + data[at], unpack_from("<I", data, at + 4)
            # A watch that died while recording never wrote the size.
            at = reader.read(start, start + size if size else len(data)) + 2
    except (error, IndexError, KeyError):
        reader.recording.damaged = True
    return reader.recording


class _Reader:
    def __init__(self, data: bytes, report: Report) -> None:
        self.data, self.report = data, report
        self.recording = Recording("fit")
        self.messages = 0

    def read(self, at: int, end: int) -> int:
        data, clock = self.data, 0
        layouts: dict[int, _Layout] = {}
        while at < end:
            self._count(at)
            header = data[at]
            if header & 0xC0 == 0x40:
                layouts[header & 0x0F], at = self._define(at + 1, developer=bool(header & 0x20))
                continue
            compressed = header & 0x80
            message, struct, fields = layouts[header >> 5 & 3 if compressed else header & 0x0F]
            found = zip(fields, struct.unpack_from(data, at + 1), strict=True)
            values = {name: value for (name, none), value in found if value != none}
            at += 1 + struct.size
            if compressed:
                values["time"] = clock + ((header - clock) & 0x1F)
            clock = values.get("time", clock)
            if message in WANTED:
                self._note(message, values)
        return at

    def _count(self, at: int) -> None:
        self.messages += 1
        if self.messages > MAX_MESSAGES:
            raise Unusable("too_complex", _("This FIT file has more messages than any recording."))
        if self.messages % 16_384 == 0:
            self.report(at / len(self.data))

    def _define(self, at: int, developer: bool) -> tuple[_Layout, int]:
        data = self.data
        order = ">" if data[at + 1] else "<"
        message, count = unpack_from(order + "HB", data, at + 2)
        wanted, codes, fields = TIMESTAMP | WANTED.get(message, {}), [order], []
        at += 5
        for number, size in zip(
            data[at : at + 3 * count : 3], data[at + 1 : at + 3 * count : 3], strict=False
        ):
            name, code, none = wanted.get(number, ("", "", 0))
            if name and SIZES[code] == size:
                codes.append(code)
                fields.append((name, none))
            else:
                codes.append(f"{size}x")
        at += 3 * count
        if developer:
            end = at + 1 + 3 * data[at]
            codes.append(f"{sum(data[at + 2 : end : 3])}x")
            at = end
        self.messages += DEFINITION_COST + count
        return _Layout(message, Struct("".join(codes)), fields), at

    def _note(self, message: int, values: dict[str, int]) -> None:
        recording = self.recording
        if message == RECORD:
            lat, lng, time = values.get("lat"), values.get("lng"), values.get("time", 0)
            recording.add(
                None if lat is None else lat * DEGREES,
                None if lng is None else lng * DEGREES,
                EPOCH + time if time >= UPTIME_BELOW else None,
                values.get("accuracy"),
            )
        elif values.get("event") == TIMER and values.get("event_type") in STOPS:
            recording.pause()
        else:
            recording.planned |= values.get("file") == COURSE_FILE
            recording.virtual |= values.get("maker") == ZWIFT or values.get("sub_sport") == VIRTUAL_ACTIVITY
