"""What outings came to, and where their players chose to be seen."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse

from players.models import Player
from territory.models import World
from territory.models.keys import loose_key


class Outing(models.Model):
    """An outing that has ended. It holds no position: its route is those stored fixes that have its key."""

    TAKEN_BACK = "taken_back"
    PAST_SEASON = "past_season"

    id = models.BigIntegerField(primary_key=True, help_text="Its key, drawn when it began.")
    world = loose_key(World)
    player = loose_key(Player)
    side = models.CharField(max_length=32, help_text="The side that got its distance.")
    source = models.CharField(max_length=32)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField()
    stored_at = models.DateTimeField()
    metres = models.FloatField()
    public_metres = models.FloatField(help_text="Without what was walked in doorsteps.")
    renewed_m2 = models.FloatField(default=0)
    doorsteps = ArrayField(models.BigIntegerField(), default=list, help_text="The keys of those on its way.")
    gap = models.JSONField(null=True, help_text="The kind and the width of the widest gap with no bridge.")
    outcome = models.JSONField(null=True, help_text="What its last stake met.")
    void = models.CharField(max_length=16, blank=True, help_text="Why it can stake nothing.")
    credit = models.CharField(max_length=60, blank=True, help_text="A maker to be named.")
    restake = models.BooleanField(default=False, help_text="It waits to be staked anew.")

    class Meta:
        ordering = ("-ended_at", "-id")
        indexes = (
            models.Index(fields=["player", "ended_at"]),
            models.Index(fields=["player"], condition=models.Q(restake=True), name="outing_to_restake"),
        )

    def __str__(self) -> str:
        return f"Outing {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("outing", args=[self.pk])

    @staticmethod
    def source_of_copy(key: int) -> str:
        """The source of the outing's copy in its player's atlas."""
        return f"outing:{key}"


class KeptRoute(models.Model):
    """The route of an outing in an atlas, which has no stored fixes or outlives them."""

    outing = models.OneToOneField(Outing, models.CASCADE, primary_key=True, related_name="+")
    points = models.BinaryField()

    def __str__(self) -> str:
        return f"Route {self.pk}"


class Base(models.Model):
    """Where a player founded. No doorstep is made near it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    world = loose_key(World, null=True, help_text="Empty if anybody could see it: it then holds everywhere.")
    lat = models.FloatField()
    lng = models.FloatField()
    at = models.FloatField()

    def __str__(self) -> str:
        return f"Base {self.pk}"
