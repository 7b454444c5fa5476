"""PostgreSQL's advisory locks on shards. A worker that dies loses its session, and so its locks."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import Error, OperationalError, connection, transaction
from psycopg.errors import LockNotAvailable

from territory.rules.blocks import Block
from territory.sql import array, query

from .plan import Plan, current_plan

SHARD_LOCK = 0x4A01
INTAKE_LOCK = 0x4A02


class Busy(Exception):
    """Somebody else holds one of the shards."""


class NeedsShards(Exception):
    """The command reaches beyond the shards that are held."""

    def __init__(self, shards: Iterable[int]) -> None:
        self.shards = frozenset(shards)


@dataclass
class Hold:
    """Shards that this session holds: the `Reach` of the tables that it plays on."""

    shards: frozenset[int]
    plan: Plan
    required: set[Block] = field(default_factory=set)

    def require(self, blocks: Iterable[Block]) -> None:
        wanted = set(blocks)
        self.require_shards({self.plan.shards[block] for block in wanted})
        self.required |= wanted

    def require_all(self) -> None:
        self.require_shards(self.plan.numbers)

    def require_shards(self, shards: Iterable[int]) -> None:
        if not self.shards.issuperset(shards):
            raise NeedsShards(shards)


@contextmanager
def holding(shards: Iterable[int], patience_ms: int = 50) -> Iterator[Hold]:
    """Holds shards, or raises Busy; a patience of 0 waits for ever.

    Locks are taken in rising order and never added to, so there is no deadlock. They belong to the session,
    not the transaction, so that what is broadcast after a commit goes out in the order of play.
    """
    held = frozenset(shards)
    try:
        try:
            with transaction.atomic():
                query(
                    "SET LOCAL lock_timeout = %s; SELECT pg_advisory_lock(%s, n) FROM unnest(%s::int[]) n",
                    [patience_ms, SHARD_LOCK, array(sorted(held))],
                )
        except OperationalError as error:
            if isinstance(error.__cause__, LockNotAvailable):
                raise Busy from None
            raise
        yield Hold(held, current_plan())
    finally:
        try:
            query("SELECT pg_advisory_unlock_all()")
        except Error:
            connection.close()


def share_intake() -> Plan:
    """Keeps the plan from changing until this transaction ends, so commands are queued by the right one."""
    query("SELECT pg_advisory_xact_lock_shared(%s, 0)", [INTAKE_LOCK])
    return current_plan()
