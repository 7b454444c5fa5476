"""Walking through an export, ZIPs inside it too, and telling its recordings from all the rest."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from enum import Enum, auto
from functools import partial
from struct import error, unpack_from
from tempfile import TemporaryFile
from typing import IO, NamedTuple
from zipfile import ZipFile, ZipInfo

from django.utils.translation import gettext as _

from trails.sources.recordings.readers import head_of
from trails.sources.recordings.readers.archives import GZIP, ZIP, ZIP_FAULTS, can_unpack
from trails.sources.recordings.readers.files import HEAD
from trails.sources.recordings.readers.fit import is_fit
from trails.sources.recordings.readers.limits import CHUNK, OverLimit, Unusable
from trails.sources.recordings.zips import NAMED_RECORDING, NAMED_ZIP, Budget

NAMED_POLAR = re.compile(r"training-session.*\.json", re.IGNORECASE)
SPORT_LISTS = "activities.csv", "cardioActivities.csv", "sports.json"
FIT_ACTIVITY = 4


class Kind(Enum):
    RECORDING = auto()
    POLAR = auto()
    SPORTS = auto()  # It says which sport each recording is.
    BROKEN = auto()
    ARCHIVE = auto()


class Member(NamedTuple):
    """It can be opened until the next one is asked for. `name` has no folders."""

    name: str
    kind: Kind
    size: int
    open: Callable[[], AbstractContextManager[IO[bytes]]]


def members(file: IO[bytes], name: str, budget: Budget) -> Iterator[Member | None]:
    """Those that matter, always in the same order. None is a moment at which others can have a turn."""
    if head_of(file).startswith(ZIP):
        yield from _within(file, budget, 1)
    else:
        size = file.seek(0, 2)
        file.seek(0)
        yield Member(name, Kind.RECORDING, size, lambda: nullcontext(file))


def unpack(member: Member, into: IO[bytes]) -> Iterator[None]:
    try:
        if member.kind is not Kind.BROKEN:
            with member.open() as packed:
                while chunk := packed.read(CHUNK):
                    into.write(chunk)
                    yield
            into.seek(0)
            return
    except ZIP_FAULTS:
        pass
    raise _broken()


def _within(file: IO[bytes], budget: Budget, depth: int) -> Iterator[Member | None]:
    try:
        archive = budget.open(file, depth)
    except ZIP_FAULTS:
        raise _broken() from None
    with archive:
        # Strava's routes are plans.
        plans = tuple(
            f"{folder}{slash}routes/"
            for folder, slash, name in (path.rpartition("/") for path in archive.namelist())
            if name == "activities.csv"
        )[:1]
        for entry in archive.infolist():
            name = entry.filename.rpartition("/")[2]
            is_noise = not name or name.startswith("._") or entry.filename.startswith(plans)
            if is_noise or not (kind := _kind_of(archive, entry, name)):
                yield None
                continue
            member = Member(name, kind, entry.file_size, partial(archive.open, entry))
            budget.spend(unpacked=member.size)
            yield from _inner(member, budget, depth) if kind is Kind.ARCHIVE else [member]


def _inner(member: Member, budget: Budget, depth: int) -> Iterator[Member | None]:
    budget.check_inner(member.size)
    with TemporaryFile() as unpacked:
        try:
            yield from unpack(member, unpacked)
            yield from _within(unpacked, budget, depth + 1)
        except OverLimit:
            raise
        except Unusable:
            yield member._replace(kind=Kind.BROKEN)


def _kind_of(archive: ZipFile, entry: ZipInfo, name: str) -> Kind | None:
    if (head := _head(archive, entry)) is None:
        wanted = NAMED_RECORDING.search(name) or NAMED_POLAR.fullmatch(name) or NAMED_ZIP.search(name)
        return Kind.BROKEN if wanted else None
    if head.startswith(ZIP):
        return Kind.ARCHIVE
    if name in SPORT_LISTS or b"<!DOCTYPE HealthData" in head:
        return Kind.SPORTS
    if NAMED_POLAR.fullmatch(name):
        return Kind.POLAR
    if is_fit(head):
        return Kind.RECORDING if _fit_type(head) in (FIT_ACTIVITY, None) else None
    is_unnamed = head.startswith(GZIP) and "." not in name.removesuffix(".gz")
    is_markup = b"<gpx" in head or b"<TrainingCenterDatabase" in head
    return Kind.RECORDING if NAMED_RECORDING.search(name) or is_unnamed or is_markup else None


def _head(archive: ZipFile, entry: ZipInfo) -> bytes | None:
    if not can_unpack(entry):
        return None
    try:
        with archive.open(entry) as member:
            return member.read(HEAD)
    except ZIP_FAULTS:
        return None


def _fit_type(head: bytes) -> int | None:
    """From the first message, if that is `file_id`. Most of Garmin's files hold sleep or steps."""
    try:
        header, message, count = unpack_from("<BxxHB", head, head[0])
        if header & 0xE0 != 0x40 or message:
            return None
        fields = head[0] + 6
        at = fields + 3 * count + 1
        for field in range(fields, fields + 3 * count, 3):
            if head[field] == 0:
                return head[at]
            at += head[field + 1]
    except (error, IndexError):
        pass
    return None


def _broken() -> Unusable:
    return Unusable("damaged", _("This file cannot be unpacked. It is damaged, or has a password."))
