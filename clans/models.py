"""Sides and clans."""

import secrets
import unicodedata
from datetime import datetime, timedelta
from typing import ClassVar

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players.models import Player, folded

from .colours import COLOURS, validate_colour

MAX_MEMBERS = 500
# A request is consent to give one's land away, so it must not be good for ever.
REQUEST_LIFE = timedelta(days=14)


class Side(models.Model):
    """Whoever can own land: `player:<id>`, `clan:<id>` or `team:<id>`. A side outlives its owner."""

    key = models.CharField(max_length=32, primary_key=True)
    name = models.CharField(max_length=150)
    colour = models.CharField(max_length=7)

    def __str__(self) -> str:
        return self.name


class Admission(models.TextChoices):
    OPEN = "open", _("Open to all")
    REQUEST = "request", _("By request")
    INVITATION = "invitation", _("By invitation")


class Role(models.TextChoices):
    LEADER = "leader", _("Leader")
    OFFICER = "officer", _("Officer")
    MEMBER = "member", _("Member")


class Clan(models.Model):
    name = models.CharField(_("name"), max_length=40)
    tag = models.CharField(
        _("tag"),
        max_length=5,
        validators=[RegexValidator(r"\A[^\W_]{2,5}\Z", _("A tag is 2 to 5 letters or digits."))],
        help_text=_("2 to 5 letters or digits, shown before the name."),
    )
    colour = models.CharField(_("colour"), max_length=7, default=COLOURS[0], validators=[validate_colour])
    admission = models.CharField(
        _("who can join"),
        max_length=10,
        choices=Admission,
        default=Admission.REQUEST,
        help_text=_("Members see the clan's trails live. An invitation link works whichever you choose."),
    )
    description = models.TextField(_("description"), max_length=500, blank=True)
    created_at = models.DateTimeField(_("founded"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("clan")
        verbose_name_plural = _("clans")
        constraints = [
            models.UniqueConstraint(
                folded("name"), name="one_clan_to_a_name", violation_error_message=_("That name is taken.")
            ),
            models.UniqueConstraint(
                folded("tag"), name="one_clan_to_a_tag", violation_error_message=_("That tag is taken.")
            ),
        ]

    def __str__(self) -> str:
        return f"[{self.tag}] {self.name}"

    def get_absolute_url(self) -> str:
        return reverse("clan", args=[self.pk])

    def clean(self) -> None:
        self.name = " ".join(unicodedata.normalize("NFC", self.name).split())
        self.colour = self.colour.lower()
        if not self.name.isprintable():
            raise ValidationError({"name": _("A name cannot hold invisible characters.")})


class Membership(models.Model):
    player = models.OneToOneField(Player, models.CASCADE, related_name="membership", verbose_name=_("player"))
    clan = models.ForeignKey(Clan, models.CASCADE, related_name="memberships", verbose_name=_("clan"))
    role = models.CharField(_("role"), max_length=7, choices=Role, default=Role.MEMBER)
    shares_position = models.BooleanField(default=False)
    joined_at = models.DateTimeField(_("joined"), default=timezone.now)

    class Meta:
        verbose_name = _("member")
        verbose_name_plural = _("members")
        constraints = [
            models.UniqueConstraint("clan", condition=models.Q(role=Role.LEADER), name="one_leader_to_a_clan")
        ]

    def __str__(self) -> str:
        return str(self.player)


class LastJoining(models.Model):
    """When a player last joined or created a clan. The cool-down runs from it, so it outlives both."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.at)


class PendingRequests(models.Manager["JoinRequest"]):
    def get_queryset(self) -> models.QuerySet["JoinRequest"]:
        return super().get_queryset().filter(created_at__gt=timezone.now() - REQUEST_LIFE)


class JoinRequest(models.Model):
    """A player's consent to join. They have one at a time, so they know where their land may go."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="+", verbose_name=_("player"))
    clan = models.ForeignKey(Clan, models.CASCADE, related_name="requests", verbose_name=_("clan"))
    message = models.CharField(_("message"), max_length=200, blank=True)
    shares_position = models.BooleanField(default=False)
    created_at = models.DateTimeField(_("asked"), default=timezone.now)

    pending: ClassVar[PendingRequests] = PendingRequests()
    with_lapsed: ClassVar[models.Manager["JoinRequest"]] = models.Manager()

    class Meta:
        verbose_name = _("request to join")
        verbose_name_plural = _("requests to join")
        ordering = ["created_at"]

    def __str__(self) -> str:
        return str(self.player)


def new_code() -> str:
    return secrets.token_urlsafe(12)


class Invitation(models.Model):
    clan = models.ForeignKey(Clan, models.CASCADE, related_name="invitations", verbose_name=_("clan"))
    code = models.CharField(max_length=16, unique=True, default=new_code, editable=False)
    note = models.CharField(
        _("note"),
        max_length=60,
        blank=True,
        help_text=_("Whom it is for. Only the leader and officers see it."),
    )
    days = models.PositiveSmallIntegerField(
        _("days it lasts"), default=7, validators=[MinValueValidator(1), MaxValueValidator(90)]
    )
    max_uses = models.PositiveSmallIntegerField(
        _("players it admits"), default=30, validators=[MinValueValidator(1), MaxValueValidator(MAX_MEMBERS)]
    )
    uses = models.PositiveSmallIntegerField(_("used"), default=0, editable=False)
    created_by = models.ForeignKey(Player, models.CASCADE, related_name="+", verbose_name=_("made by"))
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("invitation link")
        verbose_name_plural = _("invitation links")
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return f"#{self.pk}"

    @property
    def path(self) -> str:
        return reverse("clan-invitation", args=[self.code])

    @property
    def expires_at(self) -> datetime:
        return self.created_at + timedelta(days=self.days)

    @property
    def works(self) -> bool:
        return self.uses < self.max_uses and timezone.now() < self.expires_at


class Entry(models.Model):
    """A line of a clan's history. It holds no name, so it follows a renaming and goes with an account."""

    class Kind(models.TextChoices):
        FOUNDED = "founded", _("Founded the clan")
        JOINED = "joined", _("Joined")
        DECLINED = "declined", _("Was declined")
        LEFT = "left", _("Left")
        EXPELLED = "expelled", _("Was expelled")
        LEADER = "leader", _("Became the leader")
        OFFICER = "officer", _("Became an officer")
        MEMBER = "member", _("Became an ordinary member")

    clan = models.ForeignKey(Clan, models.CASCADE, related_name="history", verbose_name=_("clan"))
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", verbose_name=_("player"))
    kind = models.CharField(_("what happened"), max_length=8, choices=Kind)
    by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+", verbose_name=_("decided by"))
    at = models.DateTimeField(_("when"), default=timezone.now)

    class Meta:
        verbose_name = _("history entry")
        verbose_name_plural = _("history entries")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.player}: {self.get_kind_display()}"
