from django.db import models

from players.models import Player
from territory.models import World
from territory.models.keys import loose_key


class Watch(models.Model):
    """How far the patrol has read a player's fixes in one world. It holds no position."""

    world = loose_key(World)
    player = loose_key(Player)
    last_fix = models.BigIntegerField(help_text="One player's fixes are stored in the order of their ids.")
    read_at = models.DateTimeField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["player", "world"], name="one_watch"),)

    def __str__(self) -> str:
        return f"Watch {self.pk}"
