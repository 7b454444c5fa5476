"""Invitations to private worlds."""

from datetime import datetime, timedelta

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clans.models import new_code
from players.models import Player
from territory.models import World


class WorldInvitation(models.Model):
    """A link that makes whoever follows it a member of a private world, once."""

    world = models.ForeignKey(
        World, models.CASCADE, related_name="+", limit_choices_to={"private": True}, verbose_name=_("world")
    )
    code = models.CharField(max_length=16, unique=True, default=new_code, editable=False)
    note = models.CharField(
        _("note"), max_length=60, blank=True, help_text=_("Whom it is for. Players do not see it.")
    )
    days = models.PositiveSmallIntegerField(
        _("days it lasts"), default=14, validators=[MinValueValidator(1), MaxValueValidator(365)]
    )
    max_uses = models.PositiveSmallIntegerField(
        _("players it admits"), default=100, validators=[MinValueValidator(1), MaxValueValidator(10_000)]
    )
    admitted = models.ManyToManyField(Player, related_name="+", editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("invitation to a world")
        verbose_name_plural = _("invitations to worlds")
        ordering = ("-id",)
        # Whoever may change a world may invite to it.
        default_permissions = ()

    def __str__(self) -> str:
        return gettext("Invitation %(number)s") % {"number": self.pk}

    @property
    def path(self) -> str:
        return reverse("world-invitation", args=[self.code])

    @property
    def expires_at(self) -> datetime:
        return self.created_at + timedelta(days=self.days)

    @property
    def works(self) -> bool:
        return timezone.now() < self.expires_at and self.admitted.count() < self.max_uses
