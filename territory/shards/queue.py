"""Putting commands in the queue."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from django.conf import settings
from django.db import OperationalError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from psycopg.errors import LockNotAvailable

from config.lib.refusals import Refusal
from config.lib.sql import array, insert, query
from territory.games.turns import Order
from territory.models import QueuedCommand
from territory.models.sides import TIES, Ties

from .locks import share_intake
from .waking import wake

# Queued commands of one player in one world.
MAX_SHARE = 200
# These take as long as a side or a world is large, so they are played away from other worlds' fixes.
BULKY_KINDS = frozenset({"join", "leave", "release", "fade", "end_season", "edit"})


class Sender(NamedTuple):
    """A player whose row is locked, so their commands get rising ids and their side cannot change."""

    id: int
    ties: Ties
    name: str
    may_play: bool
    seen_by_clan: bool


def lock_senders(player_ids: Collection[int]) -> dict[int, Sender]:
    ids = array(player_ids)
    query("SELECT FROM players_player WHERE id = ANY(%s::bigint[]) ORDER BY id FOR NO KEY UPDATE", [ids])
    return read_senders(player_ids)


def lock_senders_within(player_ids: Collection[int], patience_ms: int) -> bool:
    """For upkeep that can come back later, and must not wait for one player's long work."""
    try:
        with transaction.atomic():
            query(f"SET LOCAL lock_timeout = {patience_ms}")
            lock_senders(player_ids)
            query("SET LOCAL lock_timeout TO DEFAULT")
    except OperationalError as error:
        if isinstance(error.__cause__, LockNotAvailable):
            return False
        raise
    return True


def read_senders(player_ids: Collection[int]) -> dict[int, Sender]:
    """After locking them: a statement that waited for a lock would see the clan from before the wait."""
    rows = query(
        f"""SELECT {TIES}, p.username, p.is_active AND (p.suspended_until > %s) IS NOT TRUE,
                   m.shares_position IS TRUE
            FROM players_player p LEFT JOIN clans_membership m ON m.player_id = p.id
            WHERE p.id = ANY(%s::bigint[])""",
        [timezone.now(), array(player_ids)],
    )
    return {id_: Sender(id_, Ties.read(id_, clan, teams), *rest) for id_, clan, teams, *rest in rows}


def permitted(sender: Sender | None) -> Sender:
    if sender is None or not sender.may_play:
        raise Refusal("suspended", _("This account cannot play at present."), status=403)
    return sender


def lock_free_players(player_ids: Collection[int]) -> set[int]:
    """Locks those whom nobody else has locked, for work that must not wait for any one of them."""
    free = "SELECT id FROM players_player WHERE id = ANY(%s::bigint[]) FOR NO KEY UPDATE SKIP LOCKED"
    return {id_ for (id_,) in query(free, [array(player_ids)])}


def flooding(player_ids: Collection[int]) -> set[tuple[int, int]]:
    """The worlds and players that must wait, or they would fill a shard's queue ahead of everybody else."""
    many = """SELECT world_id, player_id FROM territory_queuedcommand WHERE player_id = ANY(%s::bigint[])
              GROUP BY 1, 2 HAVING count(*) >= %s"""
    return set(query(many, [array(player_ids), MAX_SHARE])) if player_ids else set()


class Queue:
    """Collects commands within one transaction. Their shards are woken when it commits."""

    def __init__(self) -> None:
        self._plan = share_intake()
        self._rows: list[dict[str, object]] = []
        self._full: dict[tuple[int, int], bool] = {}
        self._shards: set[int] = set()

    @cached_property
    def _is_short(self) -> bool:
        """Whether the whole queue spans too few ids for any shard to be full."""
        span = query("SELECT coalesce(max(id) - min(id) + 1, 0) FROM territory_queuedcommand")[0][0]
        return bool(span < settings.MAX_BACKLOG)

    def check_room(self, world_id: int, orders: Iterable[Order]) -> None:
        if self._is_short:
            return
        for shard in {(world_id, self._plan.shards[order.block]) for order in orders}:
            if shard not in self._full:
                last = """SELECT 1 FROM territory_queuedcommand WHERE world_id = %s AND shard = %s
                          OFFSET %s LIMIT 1"""
                self._full[shard] = bool(query(last, [*shard, settings.MAX_BACKLOG - 1]))
            if self._full[shard]:
                message = _("The server is behind with play in this part of the map. Try again shortly.")
                raise Refusal("backlog", message, status=503, retry_after=5)

    def add(
        self,
        world_id: int,
        orders: Iterable[Order],
        player_id: int | None = None,
        side: str = "",
        key: str = "",
        bulky: bool = False,
    ) -> None:
        """A player's row must be locked by the caller. `bulky` is for commands that come from a file."""
        shared = {
            "world_id": world_id,
            "player_id": player_id,
            "side": side,
            "key": key,
            "at": timezone.now(),
        }
        for kind, payload, block in orders:
            shard = self._plan.shards[block]
            self._shards.add(shard)
            own = {"kind": kind, "payload": payload, "block": block, "shard": shard}
            self._rows.append({**shared, **own, "bulky": bulky or kind in BULKY_KINDS})

    def store(self) -> list[int]:
        """Returns the commands' ids."""
        transaction.on_commit(partial(wake, self._shards))
        return [id_ for (id_,) in insert(QueuedCommand, self._rows, "RETURNING id")]


@transaction.atomic
def enqueue(
    world_id: int, orders: Sequence[Order], player_id: int | None = None, side: str = "", bulky: bool = False
) -> list[int]:
    """Queues commands of the server's or a moderator's own, which no backlog refuses."""
    if player_id is not None:
        lock_senders([player_id])
    queue = Queue()
    queue.add(world_id, orders, player_id, side, bulky=bulky)
    return queue.store()


def drop_orphans() -> None:
    """Deletes what was queued for a world just as it was deleted. No drain would ever take it."""
    query("DELETE FROM territory_queuedcommand WHERE world_id NOT IN (SELECT id FROM territory_world)")
