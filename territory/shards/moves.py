"""A player's move: queued once, and waited for."""

from contextlib import suppress
from time import monotonic, sleep

from django.db import InterfaceError, OperationalError, close_old_connections, connection, transaction
from django.utils.translation import gettext as _

from config.lib.refusals import Refusal
from config.lib.sql import query
from config.lib.units import with_units
from territory.games import GAMES
from territory.games.turns import Order
from territory.models import PlayedCommand, World, side_of
from territory.rules.sphere import LatLng

from .queue import Queue, lock_senders, permitted


def order_for(world: World, do: str, place: LatLng | None) -> Order:
    game = GAMES[world.game]
    if do not in game.moves:
        message = _("do must be one of: %(moves)s.") % {"moves": ", ".join(game.moves)}
        raise Refusal("unknown_move", message, status=400)
    return game.order(world, do, place)


def sent_before(world: World, player_id: int, key: str) -> int | None:
    """The id of the player's command with this key."""
    if not key:
        return None
    # One statement, so that a command on its way from the queue to the log is seen in one of them.
    match = "WHERE player_id = %(player)s AND key = %(key)s AND world_id = %(world)s"
    found = query(
        f"""SELECT id FROM territory_queuedcommand {match}
            UNION SELECT id FROM territory_playedcommand {match}""",
        {"player": player_id, "key": key, "world": world.pk},
    )
    return int(found[0][0]) if found else None


@transaction.atomic
def queue_move(world: World, player_id: int, order: Order, key: str = "") -> int:
    """Returns the command's id: that of the earlier one, if the player has used this key in this world."""
    sender = permitted(lock_senders([player_id]).get(player_id))
    if earlier := sent_before(world, player_id, key):
        return earlier
    queue = Queue()
    queue.check_room(world.pk, [order])
    queue.add(world.pk, [order], player_id, side_of(world, sender.ties), key)
    return queue.store()[0]


def wait_for(command_id: int, seconds: float = 5) -> PlayedCommand | None:
    """None if it is still queued, or the database is away: the command is stored, so that is no error."""
    deadline, pause = monotonic() + seconds, 0.008
    with suppress(OperationalError, InterfaceError):
        while not (played := PlayedCommand.objects.filter(pk=command_id).first()) and monotonic() < deadline:
            # Back to the pool, or moves that wait for one slow shard would leave none for anybody else.
            if not connection.in_atomic_block:
                close_old_connections()
            sleep(pause)
            pause = min(pause * 1.4, 0.2)
        return played
    return None


def refusal_of(world: World, played: PlayedCommand) -> Refusal | None:
    if played.result == PlayedCommand.Result.FAILED:
        return Refusal("failed", _("The server could not play that move. Its host has been told."))
    if played.result == PlayedCommand.Result.REFUSED:
        details = played.details or {}
        return Refusal(
            played.reason,
            str(GAMES[world.game].refusals[played.reason]) % with_units(details),
            details=details,
        )
    return None
