"""Files to points. A file's content decides its format, never its name."""

from .files import check_head, head_of, read_file, reading
from .limits import MAX_BYTES, Unusable, too_large
from .photo import photo_format
from .points import Point
from .recording import Recording
from .tidying import drop_leaps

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
