"""Quiet zones, and accounts on their way out."""

from django.db import models
from django.utils import timezone

from players.models import Player
from territory.rules.walking import Circle


class QuietZone(models.Model):
    """A circle in which a player's fixes do not count, in any world. Its centre is not the place chosen."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="quiet_zones")
    name = models.CharField(max_length=40, blank=True)
    lat = models.FloatField()
    lng = models.FloatField()
    radius_m = models.IntegerField()

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return f"Quiet zone {self.pk}"

    @property
    def circle(self) -> Circle:
        return Circle(self.lat, self.lng, self.radius_m)


class Erasure(models.Model):
    """A closed account that still has commands in the queue or the log."""

    number = models.BigIntegerField(primary_key=True, help_text="The player's id.")
    last_commands = models.JSONField(
        null=True, help_text="Once the log is searched: the last `seq`, by world."
    )
    searched_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Erasure {self.pk}"
