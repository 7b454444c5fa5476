"""Matches, their teams, and who plays in them."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from clans.models import new_code
from clans.sides import team_key
from config.lib.clock import now
from players.models import Player
from territory.rules.matches.timing import Clock

from .worlds import World


class Match(models.Model):
    """What makes a private world a match. Its times are in seconds since 1970, as those of fixes are."""

    class Stage(models.TextChoices):
        """How far the server has followed the clock, which moves on without it."""

        LOBBY = "lobby"
        RUNNING = "running"
        FINISHED = "finished"
        CLOSED = "closed"  # No more fixes are taken, and the last commands are being played.
        FINAL = "final"
        CLEARED = "cleared"  # Its log has gone with its guests.

    OPEN_STAGES = (Stage.LOBBY, Stage.RUNNING, Stage.FINISHED)

    world = models.OneToOneField(World, models.CASCADE, primary_key=True, related_name="match")
    organiser = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    watch_code = models.CharField(max_length=16, default=new_code)
    field = models.JSONField(help_text="A ring of [lat, lng].")
    no_go = models.JSONField(default=list, help_text="Rings.")
    radius_m = models.FloatField(help_text="Of the circle round the world's start that holds the field.")
    minutes = models.PositiveSmallIntegerField()
    starts_at = models.FloatField(null=True)
    ends_at = models.FloatField(null=True)
    paused_at = models.FloatField(null=True)
    pauses = models.JSONField(default=list)
    stage = models.CharField(max_length=8, choices=Stage, default=Stage.LOBBY, db_index=True)
    followed_at = models.FloatField(null=True, help_text="When the server last saw it wait for late fixes.")
    back_at = models.FloatField(null=True, help_text="When the server came back, if it was away meanwhile.")
    message = models.CharField(max_length=200, blank=True)
    message_at = models.FloatField(null=True)
    next = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    guests_deleted_at = models.FloatField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Match {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("match-page", args=[self.world.slug])

    @property
    def clock(self) -> Clock:
        return Clock(self.starts_at, self.ends_at, self.paused_at, self.pauses)

    @clock.setter
    def clock(self, clock: Clock) -> None:
        self.starts_at, self.ends_at, self.paused_at = clock.starts_at, clock.ends_at, clock.paused_at
        self.pauses = clock.pauses

    @property
    def is_final(self) -> bool:
        return self.stage in (self.Stage.FINAL, self.Stage.CLEARED)

    def state(self) -> str:
        return self.clock.state(now())


class Team(models.Model):
    """A side in one match. Its `metres` and `cuts` are what those of its present players do not add up to."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="teams")
    name = models.CharField(max_length=40)
    colour = models.CharField(max_length=7)
    code = models.CharField(max_length=16, unique=True, default=new_code)
    base_lat = models.FloatField()
    base_lng = models.FloatField()
    metres = models.FloatField(default=0)
    cuts = models.IntegerField(default=0)

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return self.name

    @property
    def side(self) -> str:
        return team_key(self.pk)


class Entrant(models.Model):
    """A player's place in a match, and what their phone last said."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="entrants")
    team = models.ForeignKey(Team, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(Player, models.CASCADE, related_name="entries", db_index=False)
    nickname = models.CharField(max_length=40)
    ready = models.BooleanField(default=False)
    gps = models.CharField(max_length=8, default="waiting")
    lat = models.FloatField(null=True)
    lng = models.FloatField(null=True)
    accuracy = models.FloatField(null=True)
    outside = models.BooleanField(default=False)
    seen_at = models.FloatField(null=True)
    spell = models.IntegerField(default=0, help_text="How many pauses came before their last fix.")
    metres = models.FloatField(default=0)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("id",)
        constraints = (models.UniqueConstraint(fields=["player", "match"], name="one_place_in_a_match"),)

    def __str__(self) -> str:
        return self.nickname
