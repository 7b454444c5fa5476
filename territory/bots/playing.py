"""The bots' accounts, and their turns. A bot's plan lives in the broker and is forgotten when it rests."""

from contextlib import suppress
from itertools import islice
from random import Random
from zlib import crc32

import orjson

from clans.sides import side_key
from config.lib.broker import broker
from config.lib.refusals import Refusal
from players.models import Player
from territory.models import World
from territory.rules.sphere import LatLng
from territory.shards.moves import queue_move
from territory.worlds.bounds import bounded_order

from . import hexes, triangles
from .brains import Bot, Brain

# People's names have no spaces or brackets, so none can be taken for a bot's.
ANIMALS = """Tanuki Kitsune Usagi Saru Kuma Tsuru Kame Shika Neko Inu Tora Taka
             Koi Risu Kaeru Hato Kani Tako Uma Semi Hotaru Tonbo Suzume Karasu"""
NAMES = [f"{animal} (bot)" for animal in ANIMALS.split()]
BOTS_IN_A_DISTRICT = 3
REST_SECONDS = 10
BRAINS: dict[str, Brain] = {"hexes": hexes.BRAIN, "triangles": triangles.BRAIN}


def move_bots(world_id: int, district: str, near: LatLng, random: Random) -> None:
    """Gives each of a district's bots one move. With every bot busy elsewhere, a district has fewer."""
    world = World.objects.get(pk=world_id, practice=True)
    brain = BRAINS[world.game]
    # The same bots come back to the same district, where their land is.
    first = crc32(district.encode()) % len(NAMES)
    free = (name for name in NAMES[first:] + NAMES[:first] if _engage(world, name, district))
    for name in islice(free, BOTS_IN_A_DISTRICT):
        player, _ = Player.objects.get_or_create(username=name, is_bot=True, defaults={"password": "!"})
        _move(Bot(world, player.pk, side_key(player.pk), near), brain, f"plan:{district}:{player.pk}", random)


def _engage(world: World, name: str, district: str) -> bool:
    key = f"bot:{world.pk}:{name}"
    if broker().set(key, district, nx=True, get=True, ex=REST_SECONDS) not in (None, district.encode()):
        return False
    return bool(broker().expire(key, REST_SECONDS))


def _move(bot: Bot, brain: Brain, key: str, random: Random) -> None:
    moves = orjson.loads(broker().get(key) or b"[]") or brain.plan(bot, random)
    if moves:
        do, place = moves.pop(0)
        move = do, (place[0], place[1]) if place else None
        if brain.spares(bot, move):
            moves = []
        else:
            with suppress(Refusal):
                queue_move(bot.world, bot.player_id, bounded_order(bot.world, *move))
    broker().set(key, orjson.dumps(moves), ex=REST_SECONDS)
