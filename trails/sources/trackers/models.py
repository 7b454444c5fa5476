"""Phones that report through a tracker app."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players.models import Player
from territory.models import World


class Device(models.Model):
    """Its token can send one player's positions and files to one world, and no more. A digest is stored."""

    world = models.ForeignKey(World, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="devices")
    name = models.CharField(_("name"), max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    heard_at = models.DateTimeField(null=True)
    last_counts = models.JSONField(default=dict, help_text="What became at once of its last message.")
    last_fix_at = models.DateTimeField(null=True, help_text="The time of the last position that it sent.")

    class Meta:
        ordering = ("-id",)

    def __str__(self) -> str:
        return f"Device {self.pk}"

    @property
    def source(self) -> str:
        return f"device:{self.pk}"
