"""How much work one file may ask for, and how a file is refused."""

from collections.abc import Collection
from dataclasses import dataclass
from io import RawIOBase
from typing import IO

from django.utils.translation import gettext as _

MAX_BYTES = 50 * 1024 * 1024
MAX_POINTS = 500_000
MAX_TAGS = 5_000_000
MAX_MESSAGES = 3_000_000
MAX_MEMBERS = 1_000
CHUNK = 128 * 1024


class Unusable(Exception):
    """A file that cannot be played, with a code and a sentence for the player."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason, self.message = reason, message


class OverLimit(Unusable):
    """Refuses a whole archive, where any other fault only skips one of its files."""


def too_large() -> OverLimit:
    return OverLimit("too_large", _("This file is too large: the limit is 50 MB, unpacked."))


def too_many_points() -> OverLimit:
    return OverLimit("too_many_points", _("This recording has too many points: the limit is 500,000."))


def too_many_tags() -> OverLimit:
    return OverLimit("too_complex", _("This file has more XML tags, or deeper, than any recording."))


def too_many_members() -> OverLimit:
    message = _("This archive holds over 1,000 files, or is nested too deep. Send the recordings themselves.")
    return OverLimit("too_complex", message)


@dataclass
class Allowance:
    """What is left of the limits. The files of an archive share one."""

    unpacked: int = MAX_BYTES
    tags: int = MAX_TAGS
    messages: int = MAX_MESSAGES
    members: int = MAX_MEMBERS
    sports: Collection[str] | None = None  # Those that are taken, if not all.

    def spend_bytes(self, count: int) -> None:
        self.unpacked -= count
        if self.unpacked < 0:
            raise too_large()

    def spend_member(self) -> None:
        self.members -= 1
        if self.members < 0:
            raise too_many_members()


class Rationed(RawIOBase):
    """A file for a library that would follow its sizes and offsets without end."""

    # So that many small reads use the ration up too.
    LEAST_COST = 64

    def __init__(self, file: IO[bytes], ration: float, refusal: Unusable) -> None:
        self.file, self.ration, self.refusal = file, ration, refusal

    def read(self, size: int = -1) -> bytes:
        data = self.file.read(int(min(size if size >= 0 else MAX_BYTES, max(self.ration, 0) + 1)))
        self.ration -= max(len(data), self.LEAST_COST)
        if self.ration < 0:
            raise self.refusal
        return data

    def seek(self, offset: int, whence: int = 0) -> int:
        return self.file.seek(offset, whence)

    def tell(self) -> int:
        return self.file.tell()

    def seekable(self) -> bool:
        return True
