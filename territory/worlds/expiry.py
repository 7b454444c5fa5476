"""Commands that time itself gives."""

from config.lib.clock import now
from territory.games import GAMES
from territory.models import World
from territory.shards.queue import enqueue


def queue_expiries() -> None:
    for world in World.objects.filter(is_match=False):
        enqueue(world.pk, GAMES[world.game].overdue(world, now()))
