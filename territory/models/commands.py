"""The queue, the log and the shards."""

from typing import Any

from django.db import models

from players.models import Player

from .keys import loose_key
from .worlds import Ruleset, World


class Command(models.Model):
    """A change to a world. It names players and sides by number and key, so it outlives an account."""

    world = loose_key(World)
    player = loose_key(Player, models.DO_NOTHING, null=True)
    side = models.CharField(max_length=32, blank=True)
    kind = models.CharField(max_length=20)
    payload = models.JSONField()
    block = models.IntegerField()
    shard = models.SmallIntegerField()
    at = models.DateTimeField(help_text="When it arrived: the time that the rules see.")
    key = models.CharField(max_length=64, blank=True, help_text="The sender's key against doubles.")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"


class QueuedCommand(Command):
    """Acknowledged and not yet played. Ids are the order of arrival."""

    bulky = models.BooleanField(db_default=False, help_text="It may take long, so no live worker plays it.")

    class Meta:
        indexes = (
            models.Index(fields=["shard", "world", "id"], name="queued_by_shard"),
            models.Index(fields=["player", "id"]),
        )


class PlayedCommand(Command):
    """The log. A command moves here, with its id, in the transaction that stores what it did."""

    class Result(models.TextChoices):
        PLAYED = "played"
        REFUSED = "refused"
        FAILED = "failed"

    id = models.BigIntegerField(primary_key=True)
    seq = models.BigIntegerField(
        unique=True,
        db_default=models.Func(models.Value("territory_queuedcommand_id_seq"), function="nextval"),
        help_text="Its place in the order of play, drawn while its shards were locked.",
    )
    ruleset = loose_key(Ruleset, models.DO_NOTHING)
    result = models.CharField(max_length=8, choices=Result)
    reason = models.CharField(max_length=60, blank=True)
    details = models.JSONField(null=True)
    played_at = models.DateTimeField()
    seconds = models.FloatField(help_text="How long the rules took.")
    blocks = models.JSONField(null=True, help_text="The blocks it read from the database, besides its own.")

    class Meta:
        indexes = (
            models.Index(fields=["player", "key"], condition=~models.Q(key=""), name="played_by_key"),
            models.Index(fields=["id"], condition=models.Q(result="failed"), name="played_failed"),
            models.Index(fields=["at"], condition=models.Q(payload__has_key="at"), name="played_at_a_point"),
        )


class PlayerState(models.Model):
    """What a game remembers of a player between commands: their place, their aim, when they founded."""

    world = loose_key(World)
    player = loose_key(Player, models.DO_NOTHING)
    state = models.JSONField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["player", "world"], name="one_player_state"),)

    def __str__(self) -> str:
        return f"PlayerState {self.pk}"


class Shard(models.Model):
    """One shard of one world, once anything has been played there."""

    key = models.BigIntegerField(primary_key=True, help_text="See `territory.shards.locks.shard_key`.")
    world = loose_key(World)
    version = models.BigIntegerField(help_text="The last command played while this shard was held.")

    def __str__(self) -> str:
        return f"Shard {self.key}"


class ShardPlan(models.Model):
    """Which shard plays each block, in every world. The newest is in force, or else the default one."""

    shards = models.BinaryField(help_text="A byte for each block.")
    applied_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Plan {self.pk}"


def player_state_of(world: World, player_id: int) -> dict[str, Any]:
    states = PlayerState.objects.filter(world=world, player_id=player_id)
    return states.values_list("state", flat=True).first() or {}
