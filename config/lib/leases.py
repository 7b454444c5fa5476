"""Long work that only one worker should do at a time, on whichever machine.

A lease is one of PostgreSQL's advisory locks, held by the thread's connection. So it lasts as long as the
work, and a worker that dies gives it up at once.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import local
from zlib import crc32

from django.db import Error, connection

from .sql import query

LEASES = 0x4A04


class _OfThisThread(local):
    def __init__(self) -> None:
        self.names: set[str] = set()


_held = _OfThisThread()


def take(name: str) -> bool:
    if ours := bool(query("SELECT pg_try_advisory_lock(%s, %s::int)", _key(name))[0][0]):
        _held.names.add(name)
    return ours


def unlock_all_but_leases() -> None:
    """PostgreSQL frees a session's locks only all together, so the same request takes the leases again."""
    again = ("SELECT pg_try_advisory_lock({}, ({})::int)".format(*_key(name)) for name in _held.names)
    query("; ".join(["SELECT pg_advisory_unlock_all()", *again]))


def give_up(name: str) -> None:
    _held.names.discard(name)
    try:
        query("SELECT pg_advisory_unlock(%s, %s::int)", _key(name))
    except Error:
        connection.close()


@contextmanager
def leased(name: str) -> Iterator[bool]:
    """Gives whether the work is the caller's."""
    ours = take(name)
    try:
        yield ours
    finally:
        if ours:
            give_up(name)


def _key(name: str) -> tuple[int, int]:
    return LEASES, crc32(name.encode()) - 2**31
