"""The browsers that take notifications, and what each has yet to be told."""

from django.db import models
from django.utils import timezone

from players.models import Player
from territory.models import World
from territory.models.keys import loose_key


class Subscription(models.Model):
    """One browser: its address at a push service, and the keys with which it alone can read a message."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="push_subscriptions")
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    language = models.CharField(max_length=10)
    created_at = models.DateTimeField(default=timezone.now)
    quiet_until = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("-id",)

    def __str__(self) -> str:
        return f"Subscription {self.pk}"


class Alarm(models.Model):
    """An event that waits to be sent to one browser. Its columns are those of the event."""

    subscription = loose_key(Subscription)
    world = loose_key(World)
    kind = models.CharField(max_length=20)
    at = models.DateTimeField()
    lat = models.FloatField(null=True)
    lng = models.FloatField(null=True)
    data = models.JSONField()

    class Meta:
        indexes = (models.Index(fields=["subscription", "id"]),)

    def __str__(self) -> str:
        return f"Alarm {self.pk}"
