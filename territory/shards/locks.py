"""PostgreSQL's advisory locks on shards. A worker that dies loses its session, and so its locks."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

from django.db import Error, OperationalError, connection, transaction
from psycopg.errors import LockNotAvailable

from config.lib.sql import array, query
from territory.rules.blocks import Block

from .plan import MAX_SHARDS, Plan, current_plan

# Whoever holds a shard shares this one, so that the plan cannot change under them.
PLAY_LOCK = 0x4A01
INTAKE_LOCK = 0x4A02
PATIENCE_MS = 50
# Long enough for another worker to finish an ordinary batch.
LONG_PATIENCE_MS = 1000


def shard_key(world_id: int, shard: int) -> int:
    """Names one shard of one world: its lock, and its row."""
    return world_id * MAX_SHARDS + shard


class Busy(Exception):
    """Somebody else holds this shard. With None, play is paused for a new plan."""

    def __init__(self, shard: int | None) -> None:
        self.shard = shard


class NeedsShards(Exception):
    """The command reaches beyond the shards that are held."""

    def __init__(self, shards: Iterable[int]) -> None:
        self.shards = frozenset(shards)


@dataclass
class Hold:
    """Shards of one world that this session holds: the `Reach` of the table that it plays on."""

    world_id: int
    shards: frozenset[int]
    plan: Plan
    required: set[Block] = field(default_factory=set)
    _session: object = field(default_factory=lambda: connection.connection)

    @property
    def keys(self) -> frozenset[int]:
        return frozenset(shard_key(self.world_id, shard) for shard in self.shards)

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
def holding(world_id: int, shards: Iterable[int], patience_ms: int = PATIENCE_MS) -> Iterator[Hold]:
    """Holds shards of a world, or raises Busy.

    Locks are taken in rising order and never added to, so there is no deadlock. They belong to the session,
    not the transaction, so that what is broadcast after a commit goes out in the order of play.
    """
    held = frozenset(shards)
    with _unlocking():
        if not _wait_for(f"pg_advisory_lock_shared({PLAY_LOCK}, 0)", patience_ms):
            raise Busy(None)
        for shard in sorted(held):
            if not _wait_for(f"pg_advisory_lock({shard_key(world_id, shard)})", patience_ms):
                raise Busy(shard)
        yield Hold(world_id, held, current_plan())


@contextmanager
def holding_free(world_ids: Iterable[int], shard: int) -> Iterator[list[Hold]]:
    """Holds this shard in each of the worlds where nobody else does. It never waits."""
    with _unlocking():
        free = query(
            """SELECT world FROM unnest(%s::bigint[]) world
               WHERE (SELECT pg_try_advisory_lock_shared(%s, 0)) AND pg_try_advisory_lock(world * %s + %s)""",
            [array(world_ids), PLAY_LOCK, MAX_SHARDS, shard],
        )
        plan = current_plan()
        yield [Hold(world_id, frozenset([shard]), plan) for (world_id,) in free]


@contextmanager
def pausing_world(world_id: int) -> Iterator[None]:
    """Holds every shard of a world. One that is slow is waited for with the others let go."""
    with ExitStack() as held:
        while True:
            try:
                held.enter_context(holding(world_id, range(MAX_SHARDS), LONG_PATIENCE_MS))
                break
            except Busy as busy:
                wait_for_batch(world_id, busy.shard or 0)
        yield


@contextmanager
def pausing_play() -> Iterator[None]:
    """Stops play in all worlds. A slow shard is waited for with the others playing on."""
    while True:
        with _unlocking():
            if _wait_for(f"pg_advisory_lock({PLAY_LOCK}, 0)", LONG_PATIENCE_MS):
                yield
                return
        for world_id, shard in query("SELECT DISTINCT world_id, shard FROM territory_queuedcommand"):
            wait_for_batch(world_id, shard)


def wait_for_batch(world_id: int, shard: int) -> None:
    """Returns once whoever holds the shard now has let go. The caller's other locks stay."""
    key = shard_key(world_id, shard)
    query(f"SELECT pg_advisory_lock({key}); SELECT pg_advisory_unlock({key})")


@contextmanager
def _unlocking() -> Iterator[None]:
    try:
        yield
    finally:
        try:
            query("SELECT pg_advisory_unlock_all()")
        except Error:
            connection.close()


def _wait_for(lock: str, patience_ms: int) -> bool:
    try:
        with transaction.atomic():
            query(f"SET LOCAL lock_timeout = {patience_ms}; SELECT {lock}")
    except OperationalError as error:
        if isinstance(error.__cause__, LockNotAvailable):
            return False
        raise
    return True


def stop_intake() -> None:
    """Makes intake wait until this transaction ends."""
    query("SELECT pg_advisory_xact_lock(%s, 0)", [INTAKE_LOCK])


def share_intake() -> Plan:
    """Keeps the plan from changing until this transaction ends, so commands are queued by the right one."""
    query("SELECT pg_advisory_xact_lock_shared(%s, 0)", [INTAKE_LOCK])
    return current_plan()
