from django.db import models
from django.db.models.functions import Now

from territory.models import World
from territory.models.keys import loose_key


class Tile(models.Model):
    """A Web Mercator tile with land on it. It is derived, and can be painted again at any time."""

    world = loose_key(World)
    z = models.SmallIntegerField()
    x = models.IntegerField()
    y = models.IntegerField()
    colours = models.BinaryField(help_text="RGBA pixels, deflated, where the PNG does not hold them exactly.")
    png = models.BinaryField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["world", "z", "x", "y"], name="one_tile"),)

    def __str__(self) -> str:
        return f"Tile {self.pk}"


class StaleArea(models.Model):
    """An area whose land has changed since it was painted. Rows repeat, so shards never wait on one."""

    world = loose_key(World)
    area = models.CharField(max_length=24)
    at = models.DateTimeField(db_default=Now())

    def __str__(self) -> str:
        return f"Stale area {self.pk}"
