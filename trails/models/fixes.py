"""Fixes, what came of them, and where each player's walk stands."""

from django.contrib.postgres.indexes import BrinIndex
from django.db import models

from players.models import Player
from territory.models import World
from territory.models.keys import loose_key


class Walker(models.Model):
    """A player's `Walk` and `Diary` in one world, with the fixes that still wait."""

    world = loose_key(World)
    player = loose_key(Player)
    state = models.TextField(help_text="JSON, kept as text since it is rewritten for every fix.")
    waiting = models.IntegerField()
    riding = models.BooleanField()
    due_at = models.FloatField(null=True, help_text="When waiting fixes are to be settled.")
    silent_at = models.FloatField(null=True, help_text="When silence will have ended the open outing.")
    seen_at = models.DateTimeField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["player", "world"], name="one_walker"),)
        indexes = (
            models.Index(fields=["due_at"], condition=models.Q(due_at__isnull=False), name="walker_due"),
        )

    def __str__(self) -> str:
        return f"Walker {self.pk}"


class StoredFix(models.Model):
    """A raw position that was played, or judged by its speed. Replay needs none of these."""

    world = loose_key(World)
    player = loose_key(Player)
    source = models.CharField(max_length=32)
    time = models.DateTimeField()
    lat = models.FloatField()
    lng = models.FloatField()
    accuracy = models.FloatField(null=True)
    mock = models.BooleanField()
    verdict = models.CharField(max_length=16)
    stored_at = models.DateTimeField()
    outing = models.BigIntegerField(null=True, help_text="The key of the outing on whose route it lies.")
    link = models.CharField(
        max_length=8, db_default="", help_text="What lay before it, if not a walked line."
    )

    class Meta:
        indexes = (
            # With the id, the patrol finds a player's new fixes without reading the old ones.
            models.Index(fields=["player", "time", "id"], name="fixes_of_a_player"),
            BrinIndex(fields=["stored_at"], autosummarize=True),
        )

    def __str__(self) -> str:
        return f"Fix {self.pk}"


class Tally(models.Model):
    """How many fixes from one source were not played in one hour, for one reason. It holds no position."""

    world = loose_key(World)
    player = loose_key(Player)
    source = models.CharField(max_length=32)
    hour = models.DateTimeField()
    verdict = models.CharField(max_length=16)
    count = models.IntegerField()

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["player", "world", "source", "hour", "verdict"], name="one_tally"
            ),
        )

    def __str__(self) -> str:
        return f"Tally {self.pk}"
