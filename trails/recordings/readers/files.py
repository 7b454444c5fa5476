"""Unpack a file, hand it to its reader, and say why if it holds no walk."""

import gzip
import zlib
from io import BytesIO

from django.utils.translation import gettext as _

from trails.recordings.readers.fit import is_fit, read_fit
from trails.recordings.readers.markup import read_markup
from trails.recordings.readers.photo import photo_format, read_photo
from trails.recordings.readers.recording import MAX_BYTES, Recording, Report, Unusable, too_large

GZIP = b"\x1f\x8b"
DAY_S = 86_400
# Before 1995 or after 2099 a receiver's clock was not set.
CREDIBLE_FROM, CREDIBLE_UNTIL = 788_918_400, 4_102_444_800


def read_file(data: bytes, report: Report = lambda share: None) -> Recording:
    """A recording or a photo with at least one point. Raises Unusable for anything else."""
    if len(data) > MAX_BYTES:
        raise too_large()
    if kind := photo_format(data):
        return read_photo(data, kind)
    data, cut_short = _unpack(data) if data.startswith(GZIP) else (data, False)
    recording = read_fit(data, report) if is_fit(data) else read_markup(data, report)
    if recording is None:
        raise _cut_short() if cut_short else _unknown(data)
    recording.damaged |= cut_short
    _drop_stray_times(recording)
    if refusal := _refusal(recording):
        raise refusal
    recording.points.sort(key=lambda point: point.time)
    return recording


def check_head(head: bytes) -> None:
    """Refuses what cannot be a recording by its first bytes, so that no picture is stored for reading."""
    text = head.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")  # Byte order marks and white space.
    if not (head.startswith(GZIP) or is_fit(head) or text.startswith(b"<")):
        raise _unknown(head)


def _unpack(data: bytes) -> tuple[bytes, bool]:
    """As much as unpacks, and whether the rest was broken. A bomb is given up at the limit."""
    unpacked = BytesIO()
    try:
        with gzip.GzipFile(fileobj=BytesIO(data)) as packed:
            while chunk := packed.read1(1 << 20):
                unpacked.write(chunk)
                if unpacked.tell() > MAX_BYTES:
                    raise too_large()
    except (EOFError, gzip.BadGzipFile, zlib.error):
        return unpacked.getvalue(), True
    return unpacked.getvalue(), False


def _drop_stray_times(recording: Recording) -> None:
    """Drop points with an impossible date, and single ones a day away from neighbours that agree."""
    dated = [point for point in recording.points if CREDIBLE_FROM <= point.time < CREDIBLE_UNTIL]
    kept = dated[:1]
    for before, point, after in zip(dated, dated[1:], dated[2:], strict=False):
        if abs(point.time - before.time) < DAY_S or abs(after.time - before.time) >= DAY_S:
            kept.append(point)
    kept += dated[1:][-1:]
    if strays := len(recording.points) - len(kept):
        recording.skipped["bad_time"] += strays
    recording.points = kept


def _refusal(recording: Recording) -> Unusable | None:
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
    if data.startswith(b"PK\x03\x04"):
        return Unusable(
            "unknown_format", _("This is a ZIP archive. Unpack it and send the recording inside.")
        )
    message = _("This is not a GPX, TCX or FIT recording, plain or gzipped, nor a JPEG or HEIC photo.")
    return Unusable("unknown_format", message)
