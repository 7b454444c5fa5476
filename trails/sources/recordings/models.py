"""Recordings and photos that players have sent."""

from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models.expressions import RawSQL
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from config.lib.sql import array
from players.models import Player
from territory.models import LandChange, World
from trails.outings.models import Outing


class UploadManager(models.Manager["Upload"]):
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
    time_zone = models.CharField(max_length=64, default="UTC")
    created_at = models.DateTimeField(default=timezone.now)
    size = models.IntegerField(default=0)
    found = models.BooleanField(null=True, help_text="Whether to found at the first point; else if landless.")
    sport = models.CharField(
        max_length=8, blank=True, help_text="What its sender says, which beats the file."
    )

    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    attempts = models.SmallIntegerField(default=0, help_text="How often it was begun since it last got on.")
    progress = models.FloatField(default=0)
    sent = models.IntegerField(default=0, help_text="How many points have been handed on.")
    commands = models.JSONField(default=list, help_text="First and last ids of the runs of its commands.")
    outings = ArrayField(
        models.BigIntegerField(), default=list, help_text="The keys of those it was part of."
    )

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
        # A long file has dozens of runs, and a condition for each would cost more to build than to run.
        ids = RawSQL(
            "ARRAY(SELECT generate_series(a, z) FROM unnest(%s::bigint[], %s::bigint[]) run (a, z))",
            [array(run[0] for run in self.commands), array(run[1] for run in self.commands)],
        )
        any_id = models.Func(ids, function="ANY", output_field=models.BigIntegerField())
        return models.Q(
            models.Func(field, any_id, arg_joiner=" = ", function="", output_field=models.BooleanField()),
            player_id=self.player_id,
        )

    def gains(self) -> models.QuerySet[LandChange]:
        """Also what its outings gained later, when a doorstep was marked as not private."""
        its = self.among_commands("command") | models.Q(outing__in=self.outings)
        return LandChange.objects.filter(its).exclude(after="")

    def note(self, **fields: object) -> None:
        """Stores these fields alone. An upload that was deleted meanwhile stays deleted."""
        Upload.objects.filter(pk=self.pk).update(**fields)
        for name, value in fields.items():
            setattr(self, name, value)


class Part(models.Model):
    """A piece of a recording's file, until its upload is finished. A photo is never stored."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="parts")
    data = models.BinaryField()

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return f"Part {self.pk}"


class SportChoice(models.Model):
    """The sports whose recordings count for a player. Without a row, those on foot do."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    sports = ArrayField(models.CharField(max_length=8))

    def __str__(self) -> str:
        return f"Sport choice {self.pk}"


@receiver(post_delete, sender=Outing)
def follow_outing(instance: Outing, **_: Any) -> None:
    """An upload has the same figures as its outings, so it goes with the last of them."""
    sent = Upload.objects.filter(player_id=instance.player_id, state=Upload.State.SENT)
    for upload in sent.filter(outings__contains=[instance.pk]):
        if not Outing.objects.filter(pk__in=upload.outings).exists():
            upload.delete()
