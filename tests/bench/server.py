"""The database that `./run bench` provides, a whole server on it, and worlds made in bulk."""

import os
import resource
import tempfile
from contextlib import contextmanager
from functools import cache
from itertools import count
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

from clans.models import Side  # noqa: E402
from clans.sides import side_key  # noqa: E402
from config.lib.sql import Writes, query  # noqa: E402
from players.models import Player, Token, digest  # noqa: E402
from territory.games.base import Unlocked  # noqa: E402
from territory.games.hexes import HEXES  # noqa: E402
from territory.models import World  # noqa: E402
from tests.support.stack import Stack  # noqa: E402

_numbers = count(1)


@cache
def migrate():
    call_command("migrate", verbosity=0)


def new_world(**fields):
    migrate()
    return World.objects.create(slug=f"bench-{os.getpid()}-{next(_numbers)}", name="Bench", **fields)


def new_players(how_many):
    """Each has a `side` and a `token`."""
    migrate()
    names = [f"runner-{os.getpid()}-{next(_numbers)}" for _ in range(how_many)]
    players = Player.objects.bulk_create(Player(username=name) for name in names)
    for player in players:
        player.side, player.token = side_key(player.pk), f"token-of-{player.username}"
    Side.objects.bulk_create(
        Side(key=player.side, name=player.username, colour=f"#{player.pk * 0x9E3779 % (1 << 24):06x}")
        for player in players
    )
    Token.objects.bulk_create(Token(player=player, digest=digest(player.token)) for player in players)
    return players


def give(world, gifts):
    """Stores land without playing for it: triples of a parcel, a mask and a side."""
    table = HEXES.open(world.pk, Unlocked())
    gifts = list(gifts)
    table.board.load(parcel for parcel, _, _ in gifts)
    for gift in gifts:
        table.board.give(*gift)
    table.take_transfers()
    with Writes() as writes:
        table.save(writes)


def analyse():
    query("ANALYZE")


@contextmanager
def serving(*flags):
    migrate()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    env = {name: os.environ[name] for name in ("DATABASE_URL", "REDIS_URL")}
    env["JINTORI_SECRET_KEY"] = settings.SECRET_KEY  # so that the server knows the logins made here
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder) / "data", *flags, env=env) as stack:
        yield stack
