"""Long work that only one worker should do at a time, on whichever machine.

A lease is one of PostgreSQL's advisory locks, held by the thread's connection. So it lasts as long as the
work, and a worker that dies gives it up at once.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from zlib import crc32

from django.db import Error, connection

from .sql import query

LEASES = 0x4A04


def take(name: str) -> bool:
    return bool(query("SELECT pg_try_advisory_lock(%s, %s::int)", _key(name))[0][0])


def give_up(name: str) -> None:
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
