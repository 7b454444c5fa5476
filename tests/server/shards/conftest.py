"""A practice world, in which a test gives commands at a corner where four shards meet."""

from contextlib import contextmanager

import pytest
from django.db import connections

from territory.games import GAMES
from territory.models import PlayedCommand, QueuedCommand
from territory.rules import blocks
from territory.shards.locks import PLAY_LOCK, shard_key
from territory.shards.plan import current_plan
from territory.shards.queue import enqueue
from tests.support.playing import moved

CORNER = (32 * blocks.DEGREES, 0.0)
# These two are near enough for one walk between them, and a base at either lies in one shard.
WEST, EAST = moved(CORNER, -950, 5000), moved(CORNER, 950, 5000)
FAR_WEST, FAR_EAST = moved(WEST, -9000), moved(EAST, 9000)
SOUTH = moved(CORNER, 9000, -9000)


def shard_at(place):
    return current_plan().shards[blocks.block_at(*place)]


def give(world, person, do, place=None):
    """Queues a move without playing it, and returns its id."""
    return enqueue(world.pk, [GAMES[world.game].order(world, do, place)], person.player.pk, person.side)[0]


def logged():
    return list(PlayedCommand.objects.order_by("seq").values_list("pk", flat=True))


def queued():
    return list(QueuedCommand.objects.order_by("pk").values_list("pk", flat=True))


@contextmanager
def stuck(world, shard):
    """Another session holds the shard, as a worker does that is slow."""
    other = connections.create_connection("default")
    try:
        other.cursor().execute("SELECT pg_advisory_lock_shared(%s, 0)", [PLAY_LOCK])
        other.cursor().execute("SELECT pg_advisory_lock(%s)", [shard_key(world.pk, shard)])
        yield
        other.cursor().execute("SELECT pg_advisory_unlock_all()")
    finally:
        other.close()


@pytest.fixture
def world(practice_world):
    return practice_world


@pytest.fixture
def crash(monkeypatch):
    """`crash(error, id)` makes the rules raise after they have played that command on the table."""

    def arrange(error, command_id):
        for game in GAMES.values():

            def play(table, turn, honestly=game.play):
                honestly(table, turn)
                if turn.id == command_id:
                    raise error

            monkeypatch.setattr(game, "play", play)

    return arrange
