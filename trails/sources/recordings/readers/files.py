"""Unpack a file, hand it to its reader, and say why if it holds no walk."""

from collections.abc import Collection
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO

from django.utils.translation import gettext as _

from . import archives
from .archives import GZIP, ZIP, ZIP_FAULTS
from .fit import is_fit, read_fit
from .limits import MAX_BYTES, Allowance, OverLimit, Unusable, too_large, too_many_members
from .markup import read_markup
from .photo import photo_format, read_photo
from .recording import Reading, Recording
from .sports import check_sport
from .tidying import tidy

HEAD = 4096
# A gzipped file in a ZIP in a ZIP is as deep as exports go.
MAX_NESTING = 3


def read_file(source: IO[bytes] | bytes) -> Recording:
    """A recording or a photo with at least one point. Raises Unusable for anything else."""
    steps = reading(BytesIO(source) if isinstance(source, bytes) else source)
    try:
        while True:
            next(steps)
    except StopIteration as end:
        recording: Recording = end.value
        return recording


def reading(
    file: IO[bytes], sports: Collection[str] | None = None, allowance: Allowance | None = None
) -> Reading[Recording]:
    """`read_file` in short steps. With `sports`, a recording of any other is refused."""
    if file.seek(0, 2) > MAX_BYTES:
        raise too_large()
    if kind := photo_format(head_of(file)):
        return read_photo(file, kind)
    return (yield from _read(file, allowance or Allowance(sports=sports), 0))


def head_of(file: IO[bytes]) -> bytes:
    file.seek(0)
    head = file.read(HEAD)
    file.seek(0)
    return head


def check_head(head: bytes) -> None:
    """Refuses what cannot be a recording by its first bytes, so that no picture is stored for reading."""
    if not _may_be_recording(head):
        raise _unknown(head)


def _may_be_recording(head: bytes) -> bool:
    text = head.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")  # Byte order marks and white space.
    return head.startswith((GZIP, ZIP)) or is_fit(head) or text.startswith(b"<")


def _read(file: IO[bytes], allowance: Allowance, depth: int, cut_short: bool = False) -> Reading[Recording]:
    if depth > MAX_NESTING:
        raise too_many_members()
    head = head_of(file)
    if head.startswith(GZIP):
        with TemporaryFile() as unpacked:
            whole = yield from archives.gunzip(file, unpacked, allowance)
            return (yield from _read(unpacked, allowance, depth + 1, cut_short or not whole))
    recording: Recording | None
    if head.startswith(ZIP):
        recording = yield from _read_zip(file, allowance, depth)
    else:
        recording = yield from (read_fit if is_fit(head) else read_markup)(file, allowance)
    if recording is None:
        raise _cut_short() if cut_short else _unknown(head)
    recording.damaged |= cut_short
    tidy(recording)
    if refusal := refusal_of(recording):
        raise refusal
    if allowance.sports is not None:
        check_sport(recording.sport, allowance.sports)
    return recording


def _read_zip(file: IO[bytes], allowance: Allowance, depth: int) -> Reading[Recording]:
    """All its recordings as one. Of two that cover the same time, as in two formats, the first is taken."""
    whole, spans = Recording("zip"), list[tuple[float, float]]()
    refusal = Unusable("unknown_format", _("This ZIP holds no GPX, TCX, FIT or KML recording."))
    try:
        for share, member in archives.members(file, allowance):
            yield share
            if not _may_be_recording(head := member.read(HEAD)):
                continue
            try:
                one = yield from _read_member(head, member, allowance, depth)
            except OverLimit:
                raise
            except Unusable as fault:
                refusal = refusal if fault.reason == "unknown_format" else fault
                whole.damaged |= fault.reason == "damaged"
                continue
            first, last = one.points[0].time, one.points[-1].time
            if not any(start - 1 <= first and last <= end + 1 for start, end in spans):
                spans.append((first, last))
                whole.absorb(one)
    except ZIP_FAULTS:
        whole.damaged, refusal = True, _cut_short()
    if not spans:
        raise refusal
    return whole


def _read_member(head: bytes, rest: IO[bytes], allowance: Allowance, depth: int) -> Reading[Recording]:
    with TemporaryFile() as unpacked:
        allowance.spend_bytes(unpacked.write(head))
        yield from archives.copy(rest, unpacked, allowance)
        return (yield from _read(unpacked, allowance, depth + 1))


def refusal_of(recording: Recording) -> Unusable | None:
    if recording.virtual:
        message = _("This is a virtual activity: its positions come from a training app, not from outdoors.")
        return Unusable("virtual", message)
    if recording.planned and (recording.format == "fit" or not recording.points):
        return Unusable(
            "planned", _("This is a planned route, not a recording with timestamps of a real outing.")
        )
    if recording.points:
        return None
    if recording.skipped["bad_time"]:
        message = _(
            "The times in this recording are impossible or not in ISO 8601, like 2024-05-04T08:00:00Z. "
            "The device's clock was probably not set."
        )
        return Unusable("bad_times", message)
    if recording.positions:
        message = _("This track has no timestamps, so it is a planned route, not a recording.")
        return Unusable("planned", message)
    if recording.damaged:
        return _cut_short()
    message = _("This recording has no GPS positions. It is probably an indoor activity, or holds no track.")
    return Unusable("no_positions", message)


def _cut_short() -> Unusable:
    return Unusable(
        "damaged", _("This file is damaged or cut short before its first point. Export it again.")
    )


def _unknown(data: bytes) -> Unusable:
    if not data:
        return Unusable("empty", _("This file is empty."))
    message = _(
        "This is not a GPX, TCX, FIT or KML recording, plain, gzipped or in a ZIP, nor a JPEG or HEIC photo."
    )
    return Unusable("unknown_format", message)
