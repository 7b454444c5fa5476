"""Playing a run of one world's commands, and storing the runs of one transaction."""

import logging
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import orjson
from django.db import transaction
from django.utils import timezone

from config.lib.sql import Writes, array, insert, query, upsert
from territory.games import GAMES
from territory.games.base import Table
from territory.games.turns import Json, Refused, Turn
from territory.live.broadcast import Message, publish
from territory.live.changes import announce
from territory.models import PlayedCommand, PlayerState, Ruleset

from . import meters
from .kept_tables import KeptTable, keep_table, stamp
from .locks import Hold
from .results import store_results
from .waiting import Queued

logger = logging.getLogger(__name__)

MAX_SECONDS = 0.2


def log(entries: Sequence[Json]) -> None:
    """Moves commands from the queue to the log, which gives each its place in the order of play."""
    insert(PlayedCommand, entries)
    ids = array(entry["id"] for entry in entries)
    query("DELETE FROM territory_queuedcommand WHERE id = ANY(%s::bigint[])", [ids])


def log_entry(command: Queued, result: str, **fields: Any) -> Json:
    blank = {"reason": "", "details": None, "seconds": 0.0, "blocks": None, "played_at": timezone.now()}
    row = command._asdict()
    del row["bulky"]
    return {**row, "payload": orjson.Fragment(command.payload), "result": result, **blank, **fields}


class Batch:
    """One attempt at a run of one world's commands. After an error, `done` says which command raised it."""

    def __init__(self, kept: KeptTable, commands: Sequence[Queued]) -> None:
        self.kept = kept
        self.hold = kept.hold
        self.commands = commands
        self.turns: list[Turn] = []
        self.entries: list[Json] = []
        self.player_states: dict[int | None, Json] = defaultdict(dict)
        # By player: each shard that is not held and has commands of theirs, with the oldest one's id.
        self.elsewhere: dict[int | None, list[tuple[int, int]]] = defaultdict(list)

    @property
    def done(self) -> int:
        return len(self.entries)

    @property
    def only_in_memory(self) -> bool:
        game = GAMES[Ruleset.settings(self.commands[0].ruleset_id).game]
        return all(command.kind in game.only_in_memory for command in self.commands)

    def play(self) -> None:
        """Plays for a limited time, after `read_players`."""
        turns = list(map(self._turn, self.commands))
        table = self.kept.table or GAMES[turns[0].settings.game].open(self.hold.world_id, self.hold)
        self.kept.table = table
        table.expect(turns)

        deadline = time.monotonic() + MAX_SECONDS
        for command, turn in zip(self.commands, turns, strict=True):
            if earlier := self.elsewhere.get(command.player_id):
                # A player's commands keep their order: the shards with their earlier ones must play too.
                self.hold.require_shards({shard for shard, id_ in earlier if id_ < command.id})
            self.entries.append(self._play(table, command, turn))
            if time.monotonic() > deadline:
                break

    def _turn(self, command: Queued) -> Turn:
        return Turn(
            id=command.id,
            world_id=command.world_id,
            player_id=command.player_id,
            side=command.side,
            kind=command.kind,
            payload=orjson.loads(command.payload),
            at=command.at.timestamp(),
            settings=Ruleset.settings(command.ruleset_id),
            player_state=self.player_states[command.player_id] if command.player_id else {},
        )

    def _play(self, table: Table, command: Queued, turn: Turn) -> Json:
        turn.first = not self.entries
        self.hold.required.clear()
        started = time.perf_counter()
        try:
            GAMES[turn.settings.game].play(table, turn)
        except Refused as refused:
            entry = log_entry(command, "refused", reason=refused.reason, details=refused.details)
        else:
            entry = log_entry(command, "played")
            self.turns.append(turn)
        blocks = sorted(self.hold.required - {command.block}) or None
        return entry | {"payload": turn.payload, "seconds": time.perf_counter() - started, "blocks": blocks}


def read_players(batches: Sequence[Batch]) -> None:
    """For batches of different worlds, which hold the same shards."""
    by_world = {batch.hold.world_id: batch for batch in batches}
    theirs = "player_id = ANY(%(players)s::bigint[]) AND world_id = ANY(%(worlds)s::bigint[])"
    for world_id, player_id, state, shard, oldest in query(
        f"""SELECT world_id, player_id, state, NULL::smallint, NULL::bigint FROM territory_playerstate
            WHERE {theirs}
            UNION ALL SELECT world_id, player_id, NULL, shard, min(id) FROM territory_queuedcommand
            WHERE {theirs} AND shard <> ALL(%(held)s::int[]) GROUP BY world_id, player_id, shard""",
        {
            "players": array({one.player_id for batch in batches for one in batch.commands if one.player_id}),
            "worlds": array(by_world),
            "held": array(batches[0].hold.shards),
        },
    ):
        if state is None:
            by_world[world_id].elsewhere[player_id].append((shard, oldest))
        else:
            by_world[world_id].player_states[player_id] = orjson.loads(state)


@contextmanager
def storing(hold: Hold) -> Iterator[list[Batch]]:
    """One transaction. The batches that are played in it and added to the list are stored and broadcast."""
    batches: list[Batch] = []
    messages: list[Message] = []
    stored: list[bool] = []
    try:
        with transaction.atomic():
            hold.confirm()
            transaction.on_commit(lambda: stored.append(True))
            yield batches
            with Writes() as writes:
                items = {
                    one.hold.world_id: one.kept.table.save(writes)
                    for one in batches
                    if one.turns and one.kept.table
                }
            entries = [entry for batch in batches for entry in batch.entries]
            turns = [turn for batch in batches for turn in batch.turns]
            _store_player_states(turns)
            log(entries)
            store_results(turns)
            stamp((batch.kept, batch.entries[-1]["id"]) for batch in batches)
            messages = announce(items, turns)
    except Exception:
        if not stored:
            raise
        logger.exception("A batch was stored, but something that was to follow it failed")
    publish(messages)
    for batch in batches:
        keep_table(batch.kept)
    meters.count_played(entries, turns)


def _store_player_states(turns: Sequence[Turn]) -> None:
    states = {(turn.world_id, turn.player_id): turn.player_state for turn in turns if turn.player_id}
    rows = [{"world_id": w, "player_id": p, "state": state} for (w, p), state in states.items()]
    upsert(PlayerState, ["player_id", "world_id"], rows)
