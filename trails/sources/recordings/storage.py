"""A waiting recording, kept in the database in parts so that no process holds it whole."""

from collections.abc import Iterator
from threading import Lock
from typing import IO

from config.lib.sql import bound

from .models import Part, Upload

PART_BYTES = 512 * 1024

# PostgreSQL compresses each part. Several uploads at once would take every core from play.
_storing = Lock()


def store(upload: Upload, file: IO[bytes]) -> None:
    while data := file.read(PART_BYTES):
        with _storing:
            bound(f"INSERT INTO {Part._meta.db_table} (upload_id, data) VALUES (%s, %b)", [upload.pk, data])


def parts_of(upload: Upload) -> Iterator[bytes]:
    """A query for each part: other uploads use the connection in between."""
    for pk in list(upload.parts.values_list("pk", flat=True)):
        yield from map(bytes, Part.objects.filter(pk=pk).values_list("data", flat=True))
