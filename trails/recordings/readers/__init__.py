"""Files to points. A file's content decides its format, never its name."""

from trails.recordings.readers.files import check_head, read_file
from trails.recordings.readers.photo import photo_format
from trails.recordings.readers.recording import MAX_BYTES, Point, Recording, Unusable, too_large

__all__ = [
    "MAX_BYTES",
    "Point",
    "Recording",
    "Unusable",
    "check_head",
    "photo_format",
    "read_file",
    "too_large",
]
