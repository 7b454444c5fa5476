"""PostgreSQL's advisory locks on shards. A worker that dies loses its session, and so its locks."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

from django.db import Error, OperationalError, connection, transaction
from psycopg.errors import LockNotAvailable

from config.lib.sql import query
from territory.rules.blocks import Block

from .plan import MAX_SHARDS, Plan, current_plan

SHARD_LOCK = 0x4A01
INTAKE_LOCK = 0x4A02
PATIENCE_MS = 50
# Long enough for another worker to finish an ordinary batch.
LONG_PATIENCE_MS = 1000


class Busy(Exception):
    """Somebody else holds this shard."""

    def __init__(self, shard: int) -> None:
        self.shard = shard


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
    _session: object = field(default_factory=lambda: connection.connection)

    def confirm(self) -> None:
        """Django quietly opens a new connection when a rollback fails, and that one has no locks."""
        if connection.connection is not self._session:
            raise OperationalError("The session that held the shards has ended.")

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
def holding(shards: Iterable[int], patience_ms: int = PATIENCE_MS) -> Iterator[Hold]:
    """Holds shards, or raises Busy; a patience of 0 waits for ever.

    Locks are taken in rising order and never added to, so there is no deadlock. They belong to the session,
    not the transaction, so that what is broadcast after a commit goes out in the order of play.
    """
    held = frozenset(shards)
    try:
        for shard in sorted(held):
            _lock(shard, patience_ms)
        yield Hold(held, current_plan())
    finally:
        try:
            query("SELECT pg_advisory_unlock_all()")
        except Error:
            connection.close()


@contextmanager
def pausing_play() -> Iterator[Hold]:
    """Holds every shard. One that is slow is waited for with the others let go, so that they play on."""
    with ExitStack() as held:
        while True:
            try:
                hold = held.enter_context(holding(range(MAX_SHARDS), LONG_PATIENCE_MS))
                break
            except Busy as busy:
                with holding([busy.shard], patience_ms=0):
                    pass
        yield hold


def _lock(shard: int, patience_ms: int) -> None:
    try:
        with transaction.atomic():
            query(
                "SET LOCAL lock_timeout = %s; SELECT pg_advisory_lock(%s, %s)",
                [patience_ms, SHARD_LOCK, shard],
            )
    except OperationalError as error:
        if isinstance(error.__cause__, LockNotAvailable):
            raise Busy(shard) from None
        raise


def stop_intake() -> None:
    """Makes intake wait until this transaction ends."""
    query("SELECT pg_advisory_xact_lock(%s, 0)", [INTAKE_LOCK])


def share_intake() -> Plan:
    """Keeps the plan from changing until this transaction ends, so commands are queued by the right one."""
    query("SELECT pg_advisory_xact_lock_shared(%s, 0)", [INTAKE_LOCK])
    return current_plan()
