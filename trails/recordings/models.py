"""Recordings and photos that players have sent."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse
from django.utils import timezone

from players.models import Player
from territory.models import World


class UploadManager(models.Manager["Upload"]):
    def get_queryset(self) -> models.QuerySet["Upload"]:
        return super().get_queryset().defer("content")

    def unfinished(self) -> models.QuerySet["Upload"]:
        return self.filter(state=Upload.State.WAITING)


class Upload(models.Model):
    """One recording, or the photos of one triangle. Once it is finished it holds no position."""

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"  # Every point has gone the way of all fixes, or become a move.
        REFUSED = "refused"

    world = models.ForeignKey(World, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=255)
    language = models.CharField(max_length=10)
    created_at = models.DateTimeField(default=timezone.now)
    content = models.BinaryField(default=b"", help_text="A recording, until it is finished. Never a photo.")
    size = models.IntegerField(default=0)
    found = models.BooleanField(null=True, help_text="Whether to found at the first point; else if landless.")

    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    leased_until = models.DateTimeField(null=True, help_text="A worker has it until then.")
    attempts = models.SmallIntegerField(default=0)
    progress = models.FloatField(default=0)
    sent = models.IntegerField(default=0, help_text="How many points have been handed on.")
    commands = models.JSONField(default=list, help_text="First and last ids of the runs of its commands.")

    reason = models.CharField(max_length=30, blank=True)
    message = models.TextField(blank=True)
    photo_times = ArrayField(models.FloatField(), default=list, help_text="Of the photos that are points.")
    points = models.IntegerField(default=0)
    metres = models.FloatField(default=0)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    skipped = models.JSONField(default=dict, help_text="Points that the reader left out, by reason.")
    damaged = models.BooleanField(default=False)

    objects = UploadManager()

    class Meta:
        ordering = ("-id",)
        indexes = (models.Index(fields=["id"], condition=models.Q(state="waiting"), name="upload_waiting"),)

    def __str__(self) -> str:
        return f"Upload {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("upload", args=[self.pk])

    @property
    def source(self) -> str:
        return f"upload:{self.pk}"

    def among_commands(self, field: str) -> models.Q:
        """Selects the rows of its player whose `field` is the id of one of its commands."""
        runs = models.Q(pk__in=[])
        for run in self.commands:
            runs |= models.Q(**{f"{field}__range": run})
        return runs & models.Q(player_id=self.player_id)

    def note(self, **fields: object) -> None:
        """Stores these fields alone. An upload that was deleted meanwhile stays deleted."""
        Upload.objects.filter(pk=self.pk).update(**fields)
        for name, value in fields.items():
            setattr(self, name, value)
