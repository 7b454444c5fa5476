"""Totals that outlive fixes and commands. They hold keys and numbers: no name and no position."""

from datetime import date

from django.db import models

from clans.models import Side
from players.models import Player
from territory.models import World
from territory.models.keys import loose_key

ALL_TIME = date.min


class Growth(models.Model):
    """What a side gained in one hour, less what it lost."""

    world = loose_key(World)
    side = loose_key(Side, models.DO_NOTHING)
    hour = models.DateTimeField()
    area_m2 = models.FloatField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["side", "world", "hour"], name="one_growth"),)
        indexes = (models.Index(fields=["world", "hour"]),)

    def __str__(self) -> str:
        return f"Growth {self.pk}"


class Distance(models.Model):
    """How far a player walked, under their own side's key, or a clan's members while they belonged to it."""

    world = loose_key(World)
    side = loose_key(Side, models.DO_NOTHING)
    since = models.DateField(help_text="The Monday of one week, or ALL_TIME.")
    metres = models.FloatField()
    published_metres = models.FloatField(
        db_default=0, help_text="What `metres` was at the last hourly chore."
    )

    class Meta:
        constraints = (models.UniqueConstraint(fields=["world", "since", "side"], name="one_distance"),)

    def __str__(self) -> str:
        return f"Distance {self.pk}"


class Bookmark(models.Model):
    """The newest event that a player has seen in their feed."""

    world = loose_key(World)
    player = loose_key(Player)
    event = models.BigIntegerField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["player", "world"], name="one_bookmark"),)

    def __str__(self) -> str:
        return f"Bookmark {self.pk}"
