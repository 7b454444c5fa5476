"""The limits of a ZIP, and refusing one by its lists of files alone, before it is stored."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZipFile

from django.utils.translation import gettext as _

from .readers import head_of, limits
from .readers.archives import MAX_LIST_BYTES, ZIP, ZIP_FAULTS, can_unpack
from .readers.files import MAX_NESTING
from .readers.limits import OverLimit, Rationed

# Of an export, which only an atlas takes.
MAX_MEMBERS = 20_000
MAX_UNPACKED = 4 * 1024**3
MAX_INNER_ZIP = 512 * 1024**2

# A request unpacks no more than this of the ZIPs inside, and counts each as no less than that.
LOOKED_INTO, LEAST_LOOK = 256 * 1024**2, 1024**2

NAMED_RECORDING = re.compile(r"\.(gpx|tcx|fit|kml)(\.gz)?$", re.IGNORECASE)
NAMED_ZIP = re.compile(r"\.(zip|kmz)$", re.IGNORECASE)


def _too_complex() -> OverLimit:
    message = _(
        "This archive holds over 20,000 files, or ZIPs more than three deep. "
        "Drop it on your atlas's page, which sends only the recordings."
    )
    return OverLimit("too_complex", message)


def _too_large() -> OverLimit:
    message = _(
        "This archive unpacks to over 4 GB, or holds a ZIP of over 512 MB. "
        "Drop it on your atlas's page, which sends only the recordings."
    )
    return OverLimit("too_large", message)


@dataclass
class Budget:
    """What is left of the limits of one archive: by default, those of an export."""

    members: int = MAX_MEMBERS
    unpacked: int = MAX_UNPACKED
    # zipfile holds the whole list of files in memory.
    list_bytes: int = 256 * MAX_MEMBERS
    too_complex: Callable[[], OverLimit] = _too_complex
    too_large: Callable[[], OverLimit] = _too_large

    def spend(self, members: int = 0, unpacked: int = 0) -> None:
        self.members -= members
        self.unpacked -= unpacked
        if self.members < 0:
            raise self.too_complex()
        if self.unpacked < 0:
            raise self.too_large()

    def open(self, file: IO[bytes], depth: int) -> ZipFile:
        """The outermost ZIP has the depth 1. Raises ZIP_FAULTS."""
        if depth > MAX_NESTING:
            raise self.too_complex()
        rationed = Rationed(file, self.list_bytes, self.too_complex())
        archive = ZipFile(rationed)
        rationed.ration = float("inf")
        self.spend(members=len(archive.infolist()))
        return archive

    def check_inner(self, size: int) -> None:
        if size > MAX_INNER_ZIP:
            raise self.too_large()


def check_zip(file: IO[bytes], is_export: bool) -> None:
    """Raises OverLimit. Damage, and what only unpacking shows, is left for the reader to find."""
    ordinary = limits.MAX_MEMBERS, limits.MAX_BYTES, MAX_LIST_BYTES, limits.too_many_members, limits.too_large
    _Survey(Budget() if is_export else Budget(*ordinary)).look_at(file, 1)
    file.seek(0)


@dataclass
class _Survey:
    budget: Budget
    looked: int = 0

    def look_at(self, file: IO[bytes], depth: int) -> None:
        if not head_of(file).startswith(ZIP):
            return
        with suppress(*ZIP_FAULTS), self.budget.open(file, depth) as archive:
            inner = [entry for entry in archive.infolist() if NAMED_ZIP.search(entry.filename)]
            recordings = [entry for entry in archive.infolist() if NAMED_RECORDING.search(entry.filename)]
            self.budget.spend(unpacked=sum(entry.file_size for entry in inner + recordings))
            for entry in filter(can_unpack, inner):
                self.budget.check_inner(entry.file_size)
                self.looked += max(entry.file_size, LEAST_LOOK)
                if self.looked <= LOOKED_INTO:
                    with suppress(*ZIP_FAULTS), archive.open(entry) as packed, TemporaryFile() as unpacked:
                        copyfileobj(packed, unpacked)
                        self.look_at(unpacked, depth + 1)
