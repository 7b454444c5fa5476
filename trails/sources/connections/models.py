"""A player's connection to intervals.icu, and what has come by it or from their devices."""

from django.db import models
from django.utils import timezone

from players.models import Player
from territory.models import World
from trails.sources.recordings.models import Upload


class Connection(models.Model):
    class Trouble(models.TextChoices):
        BAD_KEY = "bad_key"
        LOST_KEY = "lost_key"  # The server's secret key has changed.
        LIMIT = "limit"
        OUTAGE = "outage"
        BARRED = "barred"  # The world takes no recordings from this player.

    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    world = models.ForeignKey(World, models.CASCADE, related_name="+")
    sealed_key = models.BinaryField()
    language = models.CharField(max_length=10)
    time_zone = models.CharField(max_length=64)
    since = models.DateTimeField(help_text="Activities that began before this are left alone.")

    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    quiet_until = models.DateTimeField(default=timezone.now, help_text="No call is made before this.")
    listed_at = models.DateTimeField(null=True, help_text="When the service last listed the activities.")
    checking = models.BooleanField(default=True, help_text="The player waits for the result of a check.")
    trouble = models.CharField(max_length=10, choices=Trouble, blank=True)

    def __str__(self) -> str:
        return f"Connection {self.pk}"


class Arrival(models.Model):
    """An activity that the service listed, or a file that a device sent. It holds no position.

    It outlives its upload, so that an outing which the player has deleted is not fetched again.
    """

    class State(models.TextChoices):
        TAKEN = "taken"
        REFUSED = "refused"
        # The others are judged anew whenever the service lists the activity.
        WAITING = "waiting"
        STUB = "stub"
        SPORT = "sport"
        INDOOR = "indoor"
        NO_FILE = "no_file"

    SETTLED = State.TAKEN, State.REFUSED

    player = models.ForeignKey(Player, models.CASCADE, related_name="arrivals")
    world = models.ForeignKey(World, models.CASCADE, related_name="+")
    activity = models.CharField(max_length=40, blank=True, help_text="Its id at the service.")
    sender = models.CharField(max_length=60, help_text="The name of the service or the device.")
    credit = models.CharField(max_length=60, blank=True, help_text="A maker that asks to be named.")
    sport = models.CharField(max_length=8, blank=True)
    at = models.DateTimeField(default=timezone.now, help_text="When the activity began, or the file came.")
    created_at = models.DateTimeField(default=timezone.now)

    state = models.CharField(max_length=8, choices=State)
    message = models.TextField(blank=True, help_text="Why it was refused.")
    tries = models.IntegerField(default=0)
    upload = models.ForeignKey(Upload, models.SET_NULL, null=True, related_name="+")
    followed = models.BooleanField(default=False, help_text="Its upload is under way.")

    class Meta:
        ordering = ("-at", "-id")
        constraints = (
            models.UniqueConstraint(
                fields=["player", "world", "activity"], condition=~models.Q(activity=""), name="arrives_once"
            ),
        )
        indexes = (models.Index(fields=["id"], condition=models.Q(followed=True), name="arrival_followed"),)

    def __str__(self) -> str:
        return f"Arrival {self.pk}"
