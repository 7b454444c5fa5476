"""The triangle game's map.

The integer columns are the truth, in millionths of a degree. `shape` repeats them in degrees for the quadtree
index. It is never cut at the antimeridian: there it runs on east of 180°.
"""

from typing import ClassVar

from django.contrib.gis.db import models
from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import SpGistIndex

from clans.models import Side
from players.models import Player

from .keys import loose_key
from .worlds import World


class Figure(models.Model):
    world = loose_key(World)
    area = models.CharField(max_length=24, help_text="The area of the live map that shows it.")
    shape = models.GeometryField(spatial_index=False)

    class Meta:
        abstract = True
        indexes: ClassVar[tuple[models.Index, ...]] = (
            SpGistIndex(fields=["shape"], name="%(class)s_quadtree"),
            models.Index(fields=["world", "area"], name="%(class)s_by_area"),
        )

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.pk}"


class Triangle(Figure):
    """A piece of a side's land."""

    number = models.BigIntegerField(help_text="A digest of its corners, so that replay gives the same one.")
    side = loose_key(Side, models.DO_NOTHING)
    corners = ArrayField(models.IntegerField(), help_text="x and y of each corner, sorted.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["number", "world"], name="one_triangle"),)
        indexes = (*Figure.Meta.indexes, models.Index(fields=["side", "world", "id"]))


class Draft(Figure):
    """A player's unfinished triangle. Its shape is its edges."""

    player = loose_key(Player, models.DO_NOTHING)
    side = loose_key(Side, models.DO_NOTHING)
    points = ArrayField(models.IntegerField(), help_text="x and y of P1, P2 and P3, as far as they are set.")
    times = ArrayField(models.FloatField(), help_text="When each point was set.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["player", "world"], name="one_draft"),)
        indexes = Figure.Meta.indexes


class Reserve(Figure):
    """A moderator's protected zone, which no move may meet. Its shape is its outline."""

    key = models.CharField(max_length=40, help_text="`zone:<number>`.")
    rings = models.JSONField(help_text="The outline, then the holes, each a list of [x, y].")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["key", "world"], name="one_reserve"),)
        indexes = Figure.Meta.indexes
