"""Garmin's FIT format, as far as a route needs it.

General decoders build an object for each of a record's dozens of fields, and take minutes over a file at
the limit. Here each definition becomes one `struct` that picks the few fields wanted.
"""

from struct import Struct, error, unpack_from
from typing import IO, NamedTuple

from django.utils.translation import gettext as _

from .limits import Allowance, OverLimit
from .recording import Reading, Recording
from .sports import FIT_SPORTS, main_sport

EPOCH = 631_065_600  # 1989-12-31, in seconds since 1970.
UPTIME_BELOW = 0x1000_0000  # Smaller timestamps count from switching on, and give no date.
DEGREES = 180 / 2**31
DEFINITION_COST = 20  # In messages.
STEP = 8_192  # Messages between two pauses.

FILE_ID, SPORT, SESSION, RECORD, EVENT = 0, 12, 18, 20, 21
# By message and field number: a name, the struct code, and the value that means "none".
TIMESTAMP = {253: ("time", "I", 0xFFFF_FFFF)}
WANTED = {
    FILE_ID: {0: ("file", "B", 0xFF), 1: ("maker", "H", 0xFFFF)},
    SPORT: {0: ("sport", "B", 0xFF), 1: ("sub_sport", "B", 0xFF)},
    SESSION: {5: ("sport", "B", 0xFF), 6: ("sub_sport", "B", 0xFF)},
    RECORD: {0: ("lat", "i", 0x7FFF_FFFF), 1: ("lng", "i", 0x7FFF_FFFF), 31: ("accuracy", "B", 0xFF)},
    EVENT: {0: ("event", "B", 0xFF), 1: ("event_type", "B", 0xFF)},
}
SIZES = {"B": 1, "H": 2, "I": 4, "i": 4}
COURSE_FILE, VIRTUAL_ACTIVITY, TIMER = 6, 58, 0
# BKOOL, Zwift, TrainerRoad, The Sufferfest, Rouvy (as VirtualTraining), VirtuGO, RGT and MyWhoosh.
VIRTUAL_MAKERS = {67, 260, 281, 282, 284, 295, 315, 331}
# Treadmill, spinning, elliptical, stairs, and every indoor kind of an outdoor sport.
INDOOR_SPORTS = {1, 5, 6, 14, 15, 16, 25, 27, 45, 68, 86, 87, 88}
STOPS = {1, 4, 8, 9}


class _Layout(NamedTuple):
    message: int
    struct: Struct
    fields: list[tuple[str, int]]


def is_fit(head: bytes) -> bool:
    return head[8:12] == b".FIT" and head[0] >= 12


def read_fit(file: IO[bytes], allowance: Allowance) -> Reading[Recording]:
    """Read every file of a chain. Checksums are not tested: what is whole in a broken file is kept."""
    reader = _Reader(file, allowance)
    try:
        while is_fit(head := file.read(12)):
            start, (size,) = file.seek(head[0] - 12, 1), unpack_from("<I", head, 4)
            # A watch that died while recording never wrote the size.
            yield from reader.read(start, start + size if size else reader.size)
            file.seek(2, 1)
    except (error, IndexError, KeyError):
        reader.recording.damaged = True
    return reader.finish()


class _Reader:
    def __init__(self, file: IO[bytes], allowance: Allowance) -> None:
        self.file, self.allowance, self.size = file, allowance, file.seek(0, 2)
        file.seek(0)
        self.recording = Recording("fit")
        self.indoors: set[bool] = set()  # What its sessions say.
        self.pause_at = allowance.messages

    def read(self, at: int, end: int) -> Reading[None]:
        read, allowance, clock = self.file.read, self.allowance, 0
        layouts: dict[int, _Layout] = {}
        allowance.messages -= DEFINITION_COST
        while True:
            allowance.messages -= 1
            if allowance.messages < 0:
                raise OverLimit("too_complex", _("This FIT file has more messages than any recording."))
            if allowance.messages < self.pause_at:
                self.pause_at = allowance.messages - STEP
                yield at / self.size
            if at >= end:
                return
            header = read(1)[0]
            if header & 0xC0 == 0x40:
                layouts[header & 0x0F], at = self._define(developer=bool(header & 0x20)), self.file.tell()
                continue
            compressed = header & 0x80
            message, struct, fields = layouts[header >> 5 & 3 if compressed else header & 0x0F]
            found = zip(fields, struct.unpack(read(struct.size)), strict=True)
            values = {name: value for (name, none), value in found if value != none}
            allowance.messages -= len(fields) // 8  # No device repeats a field, and each costs time.
            at += 1 + struct.size
            if compressed:
                values["time"] = clock + ((header - clock) & 0x1F)
            clock = values.get("time", clock)
            if message in WANTED:
                self._note(message, values)

    def finish(self) -> Recording:
        """A warm-up on a treadmill does not void the run that follows it in the same file."""
        self.recording.virtual |= self.indoors == {True} and self.recording.positions > 0
        return self.recording

    def _define(self, developer: bool) -> _Layout:
        read = self.file.read
        head = read(5)
        order = ">" if head[1] else "<"
        message, count = unpack_from(order + "HB", head, 2)
        wanted, codes, fields = TIMESTAMP | WANTED.get(message, {}), [order], []
        listed = read(3 * count)
        for number, size in zip(listed[::3], listed[1::3], strict=False):
            name, code, none = wanted.get(number, ("", "", 0))
            if name and SIZES[code] == size:
                codes.append(code)
                fields.append((name, none))
            else:
                codes.append(f"{size}x")
        if developer:
            codes.append(f"{sum(read(3 * read(1)[0])[1::3])}x")
        self.allowance.messages -= DEFINITION_COST + count
        return _Layout(message, Struct("".join(codes)), fields)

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
            recording.sport = main_sport(recording.sport, FIT_SPORTS.get(values.get("sport", 0), ""))
            sport = values.get("sub_sport")
            recording.virtual |= values.get("maker") in VIRTUAL_MAKERS or sport == VIRTUAL_ACTIVITY
            if message == SESSION or sport is not None:
                self.indoors.add(sport in INDOOR_SPORTS)
