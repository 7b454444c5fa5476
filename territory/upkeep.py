"""Commands that time itself gives."""

from .clock import now
from .games import GAMES
from .models import World
from .shards.queue import enqueue


def queue_expiries() -> None:
    for world in World.objects.all():
        enqueue(world.pk, GAMES[world.game].overdue(world, now()))
