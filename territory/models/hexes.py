"""The hex game's map, a row for each side in each parcel.

`cells` is a little-endian bitmap: bit i is the cell whose last four H3 digits read i in base 7.
"""

from django.contrib.gis.db import models
from django.contrib.postgres.fields import ArrayField

from clans.models import Side

from .keys import loose_key
from .worlds import World


class InParcel(models.Model):
    world = loose_key(World)
    parcel = models.BigIntegerField(help_text="The H3 cell four levels up.")
    side = loose_key(Side, models.DO_NOTHING)
    block = models.IntegerField(help_text="The block of the parcel's centre.")
    borders = ArrayField(models.IntegerField(), help_text="The other blocks of the parcels that touch it.")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.pk}"


class Parcel(InParcel):
    """A side's land."""

    cells = models.BinaryField()
    count = models.IntegerField()
    centre = models.PointField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["world", "parcel", "side"], name="one_parcel"),)
        indexes = (models.Index(fields=["world", "side", "block"]),)


class Trail(InParcel):
    """A side's trail."""

    cells = models.JSONField(help_text="Pairs of a cell and the time when it was laid.")
    count = models.IntegerField()
    oldest_at = models.DateTimeField(
        help_text="When its oldest cell was laid: no branch in it expires sooner."
    )
    layers = ArrayField(
        models.BigIntegerField(),
        default=list,
        help_text="The players whose outings laid it. Their doorsteps bear on its capture.",
    )
    signs = models.JSONField(
        db_default=[],
        help_text="Who laid which cells: a player's key, whether by tapping, and the cells' numbers. "
        "It decides who sees them, and is no part of play.",
    )

    class Meta:
        constraints = (models.UniqueConstraint(fields=["world", "parcel", "side"], name="one_trail"),)
        indexes = (models.Index(fields=["world", "side", "block"]),)


class Guard(models.Model):
    """Protected cells: a newcomer's shield, which has a side and an end, or a moderator's zone."""

    world = loose_key(World)
    parcel = models.BigIntegerField()
    key = models.CharField(max_length=40, help_text="`shield:<number>` or `zone:<number>`.")
    cells = models.BinaryField()
    side = loose_key(Side, models.DO_NOTHING, null=True)
    until = models.FloatField(null=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["world", "parcel", "key"], name="one_guard"),)
        indexes = (models.Index(fields=["world", "side"]),)

    def __str__(self) -> str:
        return self.key
