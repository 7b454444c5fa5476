"""A waiting recording, kept in the database in parts so that no process holds it whole."""

from collections.abc import Iterator
from typing import IO

from .models import Part, Upload

PART_BYTES = 512 * 1024


def store(upload: Upload, file: IO[bytes]) -> None:
    while data := file.read(PART_BYTES):
        Part.objects.create(upload=upload, data=data)


def parts_of(upload: Upload) -> Iterator[bytes]:
    """A query for each part: other uploads use the connection in between."""
    for pk in list(upload.parts.values_list("pk", flat=True)):
        yield from map(bytes, Part.objects.filter(pk=pk).values_list("data", flat=True))
