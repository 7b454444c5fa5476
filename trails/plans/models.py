from django.db import models

from players.models import Player
from territory.models import World


class Plan(models.Model):
    """A loop that only its player sees."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="plans")
    world = models.ForeignKey(World, models.CASCADE, related_name="+")
    name = models.CharField(max_length=60)
    points = models.JSONField(
        help_text="Its corners, as latitude and longitude. The last leads to the first."
    )
    saved_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ("-saved_at", "-id")

    def __str__(self) -> str:
        return f"Plan {self.pk}"
