"""A full disk is the server's trouble for a while, and never the fault of what a player sent."""

import errno

from psycopg.errors import DiskFull


def is_disk_full(error: Exception) -> bool:
    """The database's, or that of this machine's temporary files."""
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return isinstance(error.__cause__, DiskFull)
