"""Goals. They are all that progress stores: the rest is worked out from outings when it is read."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from clans.models import Clan
from players.models import Player


class Goal(models.Model):
    """A player's weekly goal from one week on. Earlier ones stay, so that raising it breaks no streak."""

    class Measure(models.TextChoices):
        DAYS = "days", _("days out")
        DISTANCE = "distance", _("Distance")

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    since = models.DateField(help_text="A Monday.")
    measure = models.CharField(max_length=8, choices=Measure)
    amount = models.FloatField(help_text="Days or metres.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["player", "since"], name="one_goal_a_week"),)

    def __str__(self) -> str:
        return f"Goal {self.pk}"


class ClanGoal(models.Model):
    """How far a clan's members mean to walk together each week."""

    clan = models.OneToOneField(Clan, models.CASCADE, primary_key=True, related_name="+")
    metres = models.FloatField()

    def __str__(self) -> str:
        return f"Goal of clan {self.pk}"
