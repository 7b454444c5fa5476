"""Sides and clans."""

from django.db import models

from players.models import Player


class Side(models.Model):
    """Whoever can own land, in any world: `player:<id>` or `clan:<id>`. A side outlives its owner."""

    key = models.CharField(max_length=32, primary_key=True)
    name = models.CharField(max_length=150)
    colour = models.CharField(max_length=7)

    def __str__(self) -> str:
        return self.name


class Clan(models.Model):
    name = models.CharField(max_length=40)

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    player = models.OneToOneField(Player, models.CASCADE, related_name="membership")
    clan = models.ForeignKey(Clan, models.CASCADE, related_name="memberships")
    shares_position = models.BooleanField(default=True)

    def __str__(self) -> str:
        return str(self.player)
