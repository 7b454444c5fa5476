"""Sharing PostgreSQL's connections, so that web processes under load leave the workers theirs."""

from . import postgres
from .console import Failure

POOL = range(5, 21)
PER_PLAY_WORKER = 2
# For the clock, bulk and chores, backups, commands, and those that PostgreSQL keeps for its superuser.
SPARE = 26


def allowed() -> int:
    return postgres.number("SHOW max_connections")


def pool_size(limit: int, web: int, play: int) -> int:
    """How many each web process may open."""
    others = SPARE + play * PER_PLAY_WORKER
    if (share := (limit - others) // web) < POOL[0]:
        raise Failure(
            f"PostgreSQL allows {limit} connections, and {web} web processes with {play} play workers need "
            f"{others + web * POOL[0]}. Start fewer, or raise max_connections in postgresql.conf."
        )
    return min(share, POOL[-1])
