"""Files to points. A file's content decides its format, never its name."""

from trails.recordings.readers.files import check_head, head_of, read_file, reading
from trails.recordings.readers.limits import MAX_BYTES, Unusable, too_large
from trails.recordings.readers.photo import photo_format
from trails.recordings.readers.points import Point
from trails.recordings.readers.recording import Recording
from trails.recordings.readers.tidying import drop_leaps

__all__ = [
    "MAX_BYTES",
    "Point",
    "Recording",
    "Unusable",
    "check_head",
    "drop_leaps",
    "head_of",
    "photo_format",
    "read_file",
    "reading",
    "too_large",
]
