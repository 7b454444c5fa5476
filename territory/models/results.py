"""What play leaves behind in any game: scores, history, news and the versions of the live map."""

from django.db import models

from clans.models import Side
from players.models import Player

from .keys import loose_key
from .worlds import World


class Standing(models.Model):
    """A side's score."""

    world = loose_key(World)
    side = loose_key(Side, models.DO_NOTHING)
    pieces = models.BigIntegerField(help_text="Cells or triangles.")
    area_m2 = models.FloatField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["world", "side"], name="one_standing"),)

    def __str__(self) -> str:
        return f"Standing of {self.side_id}"


class LandChange(models.Model):
    """Land in one area that passed from one side to another. An empty side is neutral ground."""

    world = loose_key(World)
    command = models.BigIntegerField(db_index=True)
    kind = models.CharField(max_length=20, help_text="The command's kind.")
    player = loose_key(Player, models.SET_NULL, null=True)
    outing = models.BigIntegerField(null=True, help_text="The key of the outing that brought it about.")
    at = models.DateTimeField()
    area = models.CharField(max_length=24)
    before = models.CharField(max_length=32, blank=True)
    after = models.CharField(max_length=32, blank=True)
    pieces = models.IntegerField()
    area_m2 = models.FloatField()
    shape = models.BinaryField(help_text="Which land, in the game's own form.")
    void = models.BooleanField(
        db_default=False,
        help_text="It counts for nothing: a moderator took it back, or it is such a taking back.",
    )
    void_m2 = models.FloatField(
        db_default=0, help_text="Of land brought to a clan: what was gained by void changes."
    )

    class Meta:
        indexes = (
            models.Index(fields=["world", "area", "id"]),
            models.Index(fields=["player", "at"]),
            models.Index(fields=["world", "after", "at"]),
            models.Index(
                fields=["outing"], condition=models.Q(outing__isnull=False), name="change_by_outing"
            ),
            models.Index(
                fields=["world", "before", "at"], condition=models.Q(kind="found"), name="lost_to_foundings"
            ),
            models.Index(fields=["world", "id"], condition=models.Q(kind="leave"), name="changes_by_leaving"),
        )

    def __str__(self) -> str:
        return f"Change {self.pk}"


class Event(models.Model):
    """News for a side. News for one player alone goes to their own side, even while they are in a clan."""

    world = loose_key(World)
    side = loose_key(Side, models.DO_NOTHING)
    kind = models.CharField(max_length=20)
    at = models.DateTimeField()
    lat = models.FloatField(null=True)
    lng = models.FloatField(null=True)
    data = models.JSONField(help_text="Numbers, and the key of the `rival`. Names are looked up when read.")

    class Meta:
        indexes = (models.Index(fields=["side", "id"]),)

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"


class AreaVersion(models.Model):
    """Counts the changes broadcast for an area, so that a lost one is noticed."""

    world = loose_key(World)
    area = models.CharField(max_length=24)
    version = models.BigIntegerField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["world", "area"], name="one_version"),)

    def __str__(self) -> str:
        return f"Version {self.version}"
