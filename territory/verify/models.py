import zlib

import orjson
from django.db import models

from territory.games.turns import Json
from territory.models import World

# Raise this when a game's dump or a player's state changes its form, and migrate the stored checkpoints.
FORMAT = 1


class Checkpoint(models.Model):
    """A world as it was after every command up to `seq`. Replay starts here; only the newest is kept."""

    world = models.OneToOneField(World, models.CASCADE, primary_key=True, related_name="+")
    seq = models.BigIntegerField()
    format = models.SmallIntegerField()
    packed = models.BinaryField(help_text="The game's dump and the players' states, as deflated JSON.")
    made_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"Checkpoint at {self.seq}"

    @classmethod
    def of(cls, world: World, seq: int, state: Json) -> "Checkpoint":
        return cls(world=world, seq=seq, format=FORMAT, packed=zlib.compress(orjson.dumps(state)))

    @property
    def state(self) -> Json:
        state: Json = orjson.loads(zlib.decompress(self.packed))
        return state
