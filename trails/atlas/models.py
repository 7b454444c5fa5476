"""What an atlas keeps beside its world."""

from django.db import models
from django.utils import timezone

from players.models import Player
from territory.models import World
from territory.models.keys import loose_key
from trails.outings.models import Outing


class Ground(models.Model):
    """All that one stake covered in one parcel, whether it was free or not.

    Outings arrive in any order, so the history of play cannot tell which was the first in a place.
    """

    world = loose_key(World)
    at = models.FloatField(help_text="A time in the middle of the outing.")
    parcel = models.BigIntegerField()
    cells = models.BinaryField()

    class Meta:
        indexes = (models.Index(fields=["world", "at"]),)

    def __str__(self) -> str:
        return f"Ground {self.pk}"


class Joining(models.Model):
    """An outing that has ended and is yet to join its player's atlas."""

    outing = models.OneToOneField(Outing, models.CASCADE, primary_key=True, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Joining {self.pk}"


class OldRoute(models.Model):
    """An outing that was too old for a shared world. It waits for its player to have an atlas."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    source = models.CharField(max_length=32)
    points = models.BinaryField(help_text="Packed as a kept route is.")
    stored_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Old route {self.pk}"
