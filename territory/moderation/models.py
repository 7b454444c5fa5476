"""The queue of reports, and the two logs of what moderators did."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clans.models import Clan
from players.models import Player
from territory.models import World

MAX_REASON = 300


class Report(models.Model):
    """Something for a moderator to look at. The game itself files the last three kinds."""

    class Kind(models.TextChoices):
        CHEATING = "cheating", _("Cheating")
        NAME = "name", _("Offensive name")
        PLACE = "place", _("Unsafe or private place")
        OTHER = "other", _("Something else")
        TELEPORT = "teleport", _("Teleport")
        MOCK = "mock", _("Mock location")
        STEADY = "steady", _("Machine-steady track")

    class Status(models.TextChoices):
        OPEN = "open", _("Open")
        HANDLED = "handled", _("Handled")
        DISMISSED = "dismissed", _("Dismissed")

    PLAYERS_KINDS = (Kind.CHEATING, Kind.NAME, Kind.PLACE, Kind.OTHER)

    kind = models.CharField(_("kind"), max_length=12, choices=Kind)
    status = models.CharField(_("status"), max_length=12, choices=Status, default=Status.OPEN)
    at = models.DateTimeField(_("filed"), default=timezone.now)
    reporter = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    clan = models.ForeignKey(Clan, models.SET_NULL, null=True, related_name="+")
    world = models.ForeignKey(World, models.CASCADE, null=True, related_name="+", verbose_name=_("world"))
    lat = models.FloatField(null=True)
    lng = models.FloatField(null=True)
    note = models.CharField(_("note"), max_length=1000, blank=True)
    track = models.JSONField(null=True, help_text="Rows of latitude, longitude and Unix time.")
    key = models.CharField(max_length=100, blank=True, help_text="The same key is filed only once.")
    closed_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    closed_at = models.DateTimeField(null=True)
    verdict = models.CharField(max_length=MAX_REASON, blank=True)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        indexes = (models.Index(fields=["status", "id"]),)
        constraints = (
            models.UniqueConstraint("key", condition=~models.Q(key=""), name="one_report_to_a_key"),
        )

    def __str__(self) -> str:
        return gettext("Report %(number)s") % {"number": self.pk}


class Edit(models.Model):
    """A moderator's command. What it did is in the log of play and the land's history, under its id."""

    class Action(models.TextChoices):
        GIVE = "give", _("Give to a side")
        CLEAR = "clear", _("Clear land")
        SWEEP = "sweep", _("Clear trails")
        RESHAPE = "reshape", _("Reshape")
        PROTECT = "protect", _("Protect a zone")
        UNPROTECT = "unprotect", _("Remove a zone")
        ROLL_BACK = "roll_back", _("Roll back a player")
        UNDO = "undo", _("Undo")

    world = models.ForeignKey(World, models.CASCADE, related_name="+", verbose_name=_("world"))
    command = models.BigIntegerField(unique=True)
    action = models.CharField(_("action"), max_length=12, choices=Action)
    reason = models.CharField(_("reason"), max_length=MAX_REASON)
    at = models.DateTimeField(_("time"), default=timezone.now)
    moderator = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", verbose_name=_("moderator")
    )
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    undoes = models.ForeignKey("self", models.CASCADE, null=True, related_name="undone_by")
    outline = models.JSONField(null=True, help_text="What was drawn, as rows of latitude and longitude.")
    outcome = models.JSONField(null=True, help_text="Who lost and gained what. Empty until it is played.")

    class Meta:
        verbose_name = _("map edit")
        verbose_name_plural = _("map edits")

    def __str__(self) -> str:
        return gettext("Edit %(number)s") % {"number": self.pk}


class Measure(models.Model):
    """What a moderator did about a player or a clan. It goes with them, since it may hold a former name."""

    class Kind(models.TextChoices):
        SUSPEND = "suspend", _("Suspended")
        LIFT = "lift", _("Suspension lifted")
        RENAME = "rename", _("Renamed")

    kind = models.CharField(_("kind"), max_length=12, choices=Kind)
    reason = models.CharField(_("reason"), max_length=MAX_REASON)
    at = models.DateTimeField(_("time"), default=timezone.now)
    moderator = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", verbose_name=_("moderator")
    )
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    clan = models.ForeignKey(Clan, models.CASCADE, null=True, related_name="+")
    until = models.DateTimeField(_("until"), null=True)
    former_name = models.CharField(_("former name"), max_length=150, blank=True)

    class Meta:
        verbose_name = _("measure")
        verbose_name_plural = _("measures")

    def __str__(self) -> str:
        return gettext("Measure %(number)s") % {"number": self.pk}
