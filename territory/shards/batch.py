"""Playing some commands in one transaction."""

import time
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

import orjson
from django.utils import timezone

from config.lib.sql import array, insert, query, upsert
from territory.games import GAMES
from territory.games.base import Items, Table
from territory.games.turns import Json, Refused, Turn
from territory.models import PlayedCommand, PlayerState, Ruleset

from .locks import Hold

MAX_COMMANDS = 500
MAX_SECONDS = 0.2


class Queued(NamedTuple):
    id: int
    world_id: int
    player_id: int | None
    side: str
    kind: str
    payload: str
    block: int
    shard: int
    at: datetime
    key: str
    ruleset_id: str


def next_commands(hold: Hold, home: int) -> list[Queued]:
    """The oldest commands of the held shards. Those that came after all of `home`'s can wait."""
    rows = query(
        """SELECT c.id, c.world_id, c.player_id, c.side, c.kind, c.payload, c.block, c.shard, c.at, c.key,
                  w.ruleset_id
           FROM territory_queuedcommand c JOIN territory_world w ON w.id = c.world_id
           WHERE c.shard = ANY(%s::int[])
             AND c.id <= (SELECT max(id) FROM territory_queuedcommand WHERE shard = %s)
           ORDER BY c.id LIMIT %s""",
        [array(hold.shards), home, MAX_COMMANDS],
    )
    return [Queued(*row) for row in rows]


def log(entries: Sequence[Json]) -> None:
    """Moves commands from the queue to the log, which gives each its place in the order of play."""
    insert(PlayedCommand, entries)
    ids = array(entry["id"] for entry in entries)
    query("DELETE FROM territory_queuedcommand WHERE id = ANY(%s::bigint[])", [ids])


def log_entry(command: Queued, result: str, **fields: Any) -> Json:
    blank = {"reason": "", "details": None, "seconds": 0.0, "blocks": None, "played_at": timezone.now()}
    return {
        **command._asdict(),
        "payload": orjson.Fragment(command.payload),
        "result": result,
        **blank,
        **fields,
    }


class Batch:
    """One attempt at a run of commands. After an error, `done` says which command raised it."""

    def __init__(self, hold: Hold, tables: dict[int, Table], commands: Sequence[Queued]) -> None:
        self.hold = hold
        self.tables = tables
        self.commands = commands
        self.turns: list[Turn] = []
        self.entries: list[Json] = []
        self._player_states: dict[tuple[int, int | None], Json] = defaultdict(dict)

    @property
    def done(self) -> int:
        return len(self.entries)

    def play(self) -> None:
        players = array({command.player_id for command in self.commands if command.player_id})
        earlier = self._queued_elsewhere(players)
        player_states = (
            "SELECT world_id, player_id, state FROM territory_playerstate WHERE player_id = ANY(%s::bigint[])"
        )
        for world_id, player_id, state in query(player_states, [players]):
            self._player_states[world_id, player_id] = orjson.loads(state)
        turns = [self._turn(command) for command in self.commands]
        for world_id, game in {turn.world_id: turn.settings.game for turn in turns}.items():
            if world_id not in self.tables:
                self.tables[world_id] = GAMES[game].open(world_id, self.hold)
            self.tables[world_id].expect([turn for turn in turns if turn.world_id == world_id])

        deadline = time.monotonic() + MAX_SECONDS
        for command, turn in zip(self.commands, turns, strict=True):
            if command.player_id in earlier:
                # A player's commands keep their order: the shards with their earlier ones must play too.
                self.hold.require_shards(
                    {shard for shard, id_ in earlier[command.player_id] if id_ < command.id}
                )
            self.entries.append(self._play(command, turn))
            if time.monotonic() > deadline:
                break

    def save(self) -> dict[int, Items]:
        """Stores the map, the players' states and the log. Returns what changed on each world's live map."""
        items = {id_: self.tables[id_].save() for id_ in {turn.world_id for turn in self.turns}}
        player_states = {
            (turn.world_id, turn.player_id): turn.player_state for turn in self.turns if turn.player_id
        }
        rows = [{"world_id": w, "player_id": p, "state": state} for (w, p), state in player_states.items()]
        upsert(PlayerState, ["player_id", "world_id"], rows)
        log(self.entries)
        return items

    def _queued_elsewhere(self, players: str) -> dict[int | None, list[tuple[int, int]]]:
        found = defaultdict(list)
        for player_id, shard, oldest in query(
            """SELECT player_id, shard, min(id) FROM territory_queuedcommand
               WHERE player_id = ANY(%s::bigint[]) AND shard <> ALL(%s::int[]) GROUP BY 1, 2""",
            [players, array(self.hold.shards)],
        ):
            found[player_id].append((shard, oldest))
        return found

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
            player_state=self._player_states[command.world_id, command.player_id]
            if command.player_id
            else {},
        )

    def _play(self, command: Queued, turn: Turn) -> Json:
        turn.first = not self.entries
        self.hold.required.clear()
        started = time.perf_counter()
        try:
            GAMES[turn.settings.game].play(self.tables[turn.world_id], turn)
        except Refused as refused:
            entry = log_entry(command, "refused", reason=refused.reason, details=refused.details)
        else:
            entry = log_entry(command, "played")
            self.turns.append(turn)
        blocks = sorted(self.hold.required - {command.block}) or None
        return entry | {"payload": turn.payload, "seconds": time.perf_counter() - started, "blocks": blocks}
