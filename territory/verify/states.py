"""A world's state, section → key → value, as the database has it and as its log gives it."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

import orjson
from django.db import connection, transaction

from config.lib.sql import query
from players.models import Player
from territory.games import GAMES
from territory.games.base import Table, Unlocked
from territory.games.turns import Json, Refused, Turn
from territory.models import PlayedCommand, PlayerState, QueuedCommand, Ruleset, World

from .models import Checkpoint


@contextmanager
def one_moment() -> Iterator[None]:
    """Every query within sees the database as the first one did, and no lock holds up play."""
    nested = connection.in_atomic_block
    with transaction.atomic():
        if not nested:
            query("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield


def stored_state(world: World) -> Json:
    player_states = PlayerState.objects.filter(world=world).values_list("player_id", "state")
    return _state(GAMES[world.game].open(world.pk, Unlocked()), dict(player_states))


def _state(table: Table, player_states: Mapping[int, Json], spared: Collection[int | None] = ()) -> Json:
    """A player's state goes with its account, without a command, so those of deleted players are left out."""
    players = {*Player.objects.values_list("pk", flat=True), *spared}
    taken = {
        f"player:{id_}": player_state
        for id_, player_state in player_states.items()
        if player_state and id_ in players
    }
    state: Json = orjson.loads(orjson.dumps({**table.dump(), "seats": taken}))
    return state


class Replay:
    """A world in memory, on which logged commands are played one at a time."""

    def __init__(self, world: World, checkpoint: Checkpoint | None) -> None:
        state = checkpoint.state if checkpoint else {}
        self.player_states = {
            int(key.removeprefix("player:")): player_state
            for key, player_state in state.pop("seats", {}).items()
        }
        self.game = GAMES[world.game]
        self.table = self.game.restore(state)
        self.world_id = world.pk
        self.seq = checkpoint.seq if checkpoint else 0
        self.count = 0
        # By command: how it ended now and in the log, where those differ.
        self.surprises: dict[int, tuple[str, str]] = {}

    def state(self) -> Json:
        return _state(self.table, self.player_states)

    def resumable_state(self) -> Json:
        """For a checkpoint: a deleted player's state stays in it until their last command is behind it."""
        later = PlayedCommand.objects.filter(world_id=self.world_id, seq__gt=self.seq).values_list(
            "player_id", flat=True
        )
        queued = QueuedCommand.objects.filter(world_id=self.world_id).values_list("player_id", flat=True)
        return _state(self.table, self.player_states, set(later.union(queued)))

    def advance(self, until: int | None = None) -> None:
        """Plays the log on to that `seq`, or to its end. What was set aside changed nothing."""
        log = PlayedCommand.objects.filter(world_id=self.world_id, seq__gt=self.seq)
        if until is not None:
            log = log.filter(seq__lte=until)
        for command in log.exclude(result=PlayedCommand.Result.FAILED).order_by("seq").iterator():
            logged, ending = f"{command.result} {command.reason}".strip(), self._play(command)
            if ending != logged:
                self.surprises[command.pk] = ending, logged
            self.seq = command.seq
            self.count += 1

    def _play(self, command: PlayedCommand) -> str:
        turn = Turn(
            id=command.pk,
            world_id=self.world_id,
            player_id=command.player_id,
            side=command.side,
            kind=command.kind,
            payload=command.payload,
            at=command.at.timestamp(),
            settings=Ruleset.settings(command.ruleset_id),
            player_state=self.player_states.setdefault(command.player_id, {}) if command.player_id else {},
            first=False,  # so that a fact missing from the log is an error, not looked up afresh
        )
        try:
            self.game.play(self.table, turn)
        except Refused as refused:
            return f"refused {refused.reason}"
        except Exception as error:
            return f"failed {type(error).__name__}"
        return "played"
