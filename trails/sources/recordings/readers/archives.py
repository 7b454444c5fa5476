"""Unpacking gzip and ZIP, a chunk at a time. A bomb is given up at the limit."""

import zlib
from collections.abc import Iterator
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.utils.translation import gettext as _

from .limits import CHUNK, Allowance, Rationed, Unusable, too_many_members
from .recording import Reading

GZIP, ZIP = b"\x1f\x8b", b"PK\x03\x04"
GZIP_WINDOW = 16 + zlib.MAX_WBITS
# zipfile holds the whole list of files in memory, at ten times its size.
MAX_LIST_BYTES = 512 * 1024
ENCRYPTED = 1
# What zipfile raises for a broken archive.
ZIP_FAULTS = (BadZipFile, EOFError, NotImplementedError, OSError, OverflowError, ValueError, zlib.error)


def gunzip(packed: IO[bytes], into: IO[bytes], allowance: Allowance) -> Reading[bool]:
    """Writes as much as unpacks, and tells whether that was all. GzipFile has no pause between members."""
    inflater, data = zlib.decompressobj(GZIP_WINDOW), b""
    while data := data or packed.read(CHUNK):
        if inflater.eof:
            if not data.strip(b"\0"):
                break
            allowance.spend_member()
            inflater = zlib.decompressobj(GZIP_WINDOW)
        try:
            chunk = inflater.decompress(data, CHUNK)
        except zlib.error:
            return False
        allowance.spend_bytes(into.write(chunk))
        data = inflater.unused_data if inflater.eof else inflater.unconsumed_tail
        yield 0
    allowance.spend_bytes(into.write(inflater.flush()))
    return inflater.eof


def can_unpack(entry: ZipInfo) -> bool:
    """The other methods are unpacked in one piece, however large."""
    return not entry.flag_bits & ENCRYPTED and entry.compress_type in (ZIP_STORED, ZIP_DEFLATED)


def members(file: IO[bytes], allowance: Allowance) -> Iterator[tuple[float, IO[bytes]]]:
    """Each file of a ZIP, opened, after the share of them that came before it. Raises ZIP_FAULTS."""
    rationed = Rationed(file, MAX_LIST_BYTES, too_many_members())
    with ZipFile(rationed) as archive:
        rationed.ration = float("inf")
        listed = archive.infolist()
        for index, entry in enumerate(listed):
            allowance.spend_member()
            if not can_unpack(entry):
                message = _("This ZIP has a password or an unusual compression. Send the recording inside.")
                raise Unusable("unknown_format", message)
            with archive.open(entry) as member:
                yield index / len(listed), member


def copy(member: IO[bytes], into: IO[bytes], allowance: Allowance) -> Reading[None]:
    while chunk := member.read(CHUNK):
        allowance.spend_bytes(into.write(chunk))
        yield 0
