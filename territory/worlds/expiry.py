"""Commands that time itself gives."""

from config.lib.clock import now
from territory.games import GAMES
from territory.models import World
from territory.shards.queue import enqueue


def queue_expiries() -> None:
    for name, game in GAMES.items():
        for world in World.objects.filter(game.may_be_overdue(now()), game=name, is_match=False):
            if orders := game.overdue(world, now()):
                enqueue(world.pk, orders)
