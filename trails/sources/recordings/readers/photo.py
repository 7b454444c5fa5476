"""Where and when a JPEG or HEIC was taken. The picture itself is never decoded."""

import logging
from datetime import UTC, datetime, timedelta
from io import BytesIO
from typing import IO, Any, BinaryIO, cast

import exifread
from django.utils.translation import gettext as _

from .limits import CHUNK, Rationed, Unusable
from .recording import Recording, on_the_globe

DAY = timedelta(days=1)
HEIF_BRANDS = {b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1"}
# Tags are a small TIFF file. It follows the word Exif or, in some HEIC, an offset of zero.
TIFF_STARTS = [lead + order for lead in (b"Exif\0\0", bytes(4)) for order in (b"MM\0*", b"II*\0")]
MAX_TAG_BYTES = 256 * 1024
RATION = 2 * 1024 * 1024

# It warns of every file without tags, and may quote their values.
logging.getLogger("exifread").setLevel(logging.CRITICAL)

Tags = dict[str, Any]


def photo_format(head: bytes) -> str | None:
    if head.startswith(b"\xff\xd8\xff"):
        return "jpeg"
    return "heic" if head[4:8] == b"ftyp" and head[8:12] in HEIF_BRANDS else None


def read_photo(file: IO[bytes], kind: str) -> Recording:
    tags = _tags(file)
    lat, lng = _degrees(tags, "GPS GPSLatitude", "S"), _degrees(tags, "GPS GPSLongitude", "W")
    if lat is None or lng is None or not on_the_globe(lat, lng):
        message = _(
            "This photo has no location. The phone probably removed it when you picked the photo: "
            "choose it through the file browser rather than the gallery, and let the camera save locations."
        )
        raise Unusable("no_location", message)
    photo = Recording(kind)
    taken = _stated_time(tags)
    if taken is None:
        taken, photo.time_is_estimate = _estimated_time(tags, lng), True
    if taken is None:
        raise Unusable("no_times", _("This photo has a location but does not say when it was taken."))
    photo.add(lat, lng, taken.timestamp(), None)
    return photo


def _tags(file: IO[bytes]) -> Tags:
    """exifread is given the tags alone: it knows few brands of HEIC, and a broken one can hang it."""
    start = _find_tags(file)
    if start is None:
        return {}
    file.seek(start)
    damaged = Unusable("damaged", _("This photo is damaged or cut short, so it cannot be read."))
    tiff = cast(BinaryIO, Rationed(BytesIO(file.read(MAX_TAG_BYTES)), RATION, damaged))
    try:
        return exifread.process_file(tiff, details=False, extract_thumbnail=False)
    except Exception:  # On a broken file it raises whatever its parsing runs into.
        raise damaged from None


def _find_tags(file: IO[bytes]) -> int | None:
    for offset in range(0, file.seek(0, 2), CHUNK):
        file.seek(offset)
        chunk = file.read(CHUNK + len(TIFF_STARTS[0]))
        if found := [at + len(start) - 4 for start in TIFF_STARTS if (at := chunk.find(start)) >= 0]:
            return offset + min(found)
    return None


def _sexagesimal(tags: Tags, name: str) -> float | None:
    """Units, minutes and seconds as units. Cameras write 0/0 for a part that they leave out."""
    try:
        parts = [part.numerator / part.denominator if part.denominator else 0 for part in tags[name].values]
    except (KeyError, AttributeError, TypeError):
        return None
    return sum(part / 60**place for place, part in enumerate(parts[:3]))


def _degrees(tags: Tags, name: str, negative: str) -> float | None:
    value = _sexagesimal(tags, name)
    return -abs(value) if value and _text(tags, name + "Ref").upper().startswith(negative) else value


def _text(tags: Tags, name: str) -> str:
    return str(tags.get(name, "")).strip()


def _moment(text: str) -> datetime | None:
    try:
        moment = datetime.fromisoformat(text[:10].replace(":", "-") + text[10:])
    except ValueError:
        return None
    return moment if 1995 <= moment.year < 2100 else None  # Or the clock was not set.


def _gps_clock(tags: Tags) -> timedelta | None:
    hours = _sexagesimal(tags, "GPS GPSTimeStamp")
    return timedelta(hours=hours) if hours and 0 < hours <= 24 else None


def _stated_time(tags: Tags) -> datetime | None:
    date, clock = _moment(_text(tags, "GPS GPSDate")), _gps_clock(tags)
    if date and clock:
        return date.replace(tzinfo=UTC) + clock
    local = _moment(_text(tags, "EXIF DateTimeOriginal") + _text(tags, "EXIF OffsetTimeOriginal"))
    return local if local and local.tzinfo else None


def _estimated_time(tags: Tags, lng: float) -> datetime | None:
    """The camera's local time in the longitude's zone, put right by the GPS time of day if there is one."""
    local = _moment(_text(tags, "EXIF DateTimeOriginal"))
    if local is None:
        return None
    rough = local.replace(tzinfo=UTC) - timedelta(hours=round(lng / 15))
    if (clock := _gps_clock(tags)) is None:
        return rough
    exact = rough.replace(hour=0, minute=0, second=0) + clock
    return exact + round((rough - exact) / DAY) * DAY
