"""The private circles round the places where a player's outings start and end."""

from collections.abc import Collection

from django.contrib.postgres.fields import ArrayField
from django.db import models

from config.lib.sql import array, query
from players.models import Player
from territory.rules.outings import Door
from territory.rules.outings.doorsteps import RADIUS_M
from territory.rules.walking import Circle

from .worlds import World

__all__ = ["RADIUS_M", "Doorstep"]


class DoorstepQuerySet(models.QuerySet["Doorstep"]):
    def hiding_in(self, world_id: int) -> "DoorstepQuerySet":
        has_them = models.Exists(World.objects.filter(pk=world_id, has_doorsteps=True))
        return self.filter(has_them, private=True).exclude(shown_in__contains=[world_id])

    def circles(self, world_id: int, player_ids: Collection[int]) -> dict[int, list[Circle]]:
        """Each player's doorsteps that are in force in a world."""
        found: dict[int, list[Circle]] = {player_id: [] for player_id in player_ids}
        # Every capture asks, so this is `hiding_in` without the ORM.
        for player_id, lat, lng in query(
            """SELECT player_id, lat, lng FROM territory_doorstep
               WHERE player_id = ANY(%(players)s::bigint[]) AND private AND %(world)s <> ALL(shown_in)
                 AND (SELECT has_doorsteps FROM territory_world WHERE id = %(world)s) ORDER BY id""",
            {"world": world_id, "players": array(player_ids)},
        ):
            found[player_id].append(Circle(lat, lng, RADIUS_M))
        return found


class Doorstep(models.Model):
    """Its centre is not the true place, which is never kept. It holds in every world that has doorsteps."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="doorsteps")
    key = models.BigIntegerField(unique=True, help_text="Drawn with its centre, before it is stored.")
    lat = models.FloatField()
    lng = models.FloatField()
    private = models.BooleanField(default=True)
    shown_in = ArrayField(
        models.BigIntegerField(),
        default=list,
        help_text="Private and practice worlds in which the player founded inside it. It does nothing there.",
    )
    used_at = models.DateTimeField()

    objects = DoorstepQuerySet.as_manager()

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return f"Doorstep {self.pk}"

    @property
    def circle(self) -> Circle:
        return Circle(self.lat, self.lng, RADIUS_M)

    def as_seen_in(self, world_id: int | None) -> Door:
        return Door(self.key, self.lat, self.lng, self.private and world_id not in self.shown_in)
