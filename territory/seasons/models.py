"""How long land has been left alone, and the archive of past seasons.

The archive names sides by key alone, so it follows a renaming and keeps no name of a deleted account.
"""

from django.contrib.gis.db import models
from django.urls import reverse

from clans.models import Side
from territory.models import World
from territory.models.keys import loose_key


class LastVisit(models.Model):
    """When a side was last near one lot of its land. It can outlive the land, until it falls due."""

    world = loose_key(World)
    side = loose_key(Side, models.DO_NOTHING)
    lot = models.CharField(max_length=48)
    block = models.IntegerField()
    ground = models.PolygonField(geography=True)
    seen_at = models.DateTimeField()
    warned_at = models.DateTimeField(null=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["world", "side", "lot"], name="one_last_visit"),)

    def __str__(self) -> str:
        return f"LastVisit {self.pk}"


class Season(models.Model):
    """A season that has ended."""

    world = models.ForeignKey(World, models.CASCADE, related_name="seasons")
    number = models.IntegerField()
    ended_at = models.DateTimeField(help_text="The time that the host had set.")
    command = models.BigIntegerField(help_text="Its land changes are the map as it stood.")
    drawn_to = models.BigIntegerField(
        null=True, default=0, help_text="The last land change that was drawn. Empty once all are."
    )

    class Meta:
        ordering = ("-number",)
        constraints = (models.UniqueConstraint(fields=["world", "number"], name="one_season"),)

    def __str__(self) -> str:
        return f"Season {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.world.slug, self.number])


class Placing(models.Model):
    """A side's final score. Equal areas share a rank."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="placings")
    side = loose_key(Side, models.DO_NOTHING)
    rank = models.IntegerField()
    pieces = models.BigIntegerField()
    area_m2 = models.BigIntegerField()

    class Meta:
        ordering = ("rank", "id")

    def __str__(self) -> str:
        return f"Placing {self.pk}"


class PastLand(models.Model):
    """A piece of land on a past season's map."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="past_land")
    side = loose_key(Side, models.DO_NOTHING)
    shape = models.GeometryField()

    def __str__(self) -> str:
        return f"PastLand {self.pk}"
