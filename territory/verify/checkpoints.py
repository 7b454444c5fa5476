"""Moving checkpoints on, and deleting the commands behind them: those hold the cells that players walked."""

import logging
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, Q, QuerySet, Sum
from django.utils import timezone

from territory.models import PlayedCommand, QueuedCommand, Standing, World
from territory.shards.locks import pausing_world, wait_for_batch
from territory.shards.plan import current_plan

from .comparing import Difference, examine
from .models import Checkpoint
from .states import stored_state

logger = logging.getLogger(__name__)

# Borders are proposed from a week of play.
KEEP = timedelta(days=7)
KEEP_KEYS = timedelta(days=1)
# The chore is daily, so with a day to spare nothing is ever 30 days old.
KEEP_AT_MOST = timedelta(days=28)
FEW_COMMANDS, FEW_PIECES = 20_000, 200_000


def worlds_in_play() -> QuerySet[World]:
    """Also those whose land is all gone, since their log must still replay."""
    tables = Standing, QueuedCommand, PlayedCommand, Checkpoint
    played = [Exists(model._default_manager.filter(world=OuterRef("pk"))) for model in tables]
    return World.objects.filter(Q(*played, _connector=Q.OR))


def checkpoint_and_prune(keep: timedelta = KEEP, worlds: QuerySet[World] | None = None) -> list[Difference]:
    """Verifies each world, checkpoints those that are clean, and deletes what was played over `keep` ago.

    A world that differs keeps its log as evidence until privacy forbids it. Its checkpoint is then taken
    from the replay, not the database, so `verify` goes on reporting the difference.
    """
    found = []
    for world in worlds_in_play() if worlds is None else worlds:
        _, differences, checkpoint = examine(world, settled_seq(world))
        if differences:
            logger.error("World %s differs from its log in %d places", world.slug, len(differences))
            found += differences
        overdue = PlayedCommand.objects.filter(world=world, played_at__lt=timezone.now() - KEEP_AT_MOST)
        if checkpoint and (not differences or overdue.exists()):
            _advance_to(checkpoint, KEEP_AT_MOST if differences else keep)
    return found


def checkpoint_if_due() -> None:
    """A world with an empty log has nothing to replay or to delete."""
    fresh = Checkpoint.objects.filter(made_at__gt=timezone.now() - timedelta(days=1))
    logged = World.objects.filter(pk__in=PlayedCommand.objects.values("world"))
    checkpoint_and_prune(worlds=logged.exclude(pk__in=fresh.values("world")))


def checkpoint_of(world: World) -> int:
    """The `seq` up to which replay needs no command."""
    return Checkpoint.objects.filter(world=world).values_list("seq", flat=True).first() or 0


def is_quick_to_replay(world: World) -> bool:
    pieces = Standing.objects.filter(world=world).aggregate(all=Sum("pieces", default=0))["all"]
    unreplayed = PlayedCommand.objects.filter(world=world, seq__gt=checkpoint_of(world))
    return pieces <= FEW_PIECES and not unreplayed[FEW_COMMANDS:].exists()


def checkpoint_now(world: World) -> int:
    """Moves a world's checkpoint to the present, and returns its `seq`.

    It is taken from the replay, so `verify` goes on reporting any difference. Nothing is pruned early.
    """
    checkpoint = examine(world, settled_seq(world)).checkpoint
    if checkpoint is None:
        return 0
    _advance_to(checkpoint, KEEP_AT_MOST)
    return checkpoint.seq


def adopt(world: World) -> None:
    """Takes the database's word for the world as it is now. Its play waits meanwhile."""
    with pausing_world(world.pk):
        Checkpoint.of(world, _last_seq(), stored_state(world)).save()


def settled_seq(world: World) -> int:
    """A `seq` up to which the world's log is complete.

    Shards commit in any order, so a lower `seq` may yet appear behind the last. Its worker holds a shard
    until it has, and so it is enough to pass through each shard in turn.
    """
    last = _last_seq()
    for shard in current_plan().numbers:
        wait_for_batch(world.pk, shard)
    return last


def _last_seq() -> int:
    return int(PlayedCommand.objects.aggregate(last=Max("seq", default=0))["last"])


@transaction.atomic
def _advance_to(checkpoint: Checkpoint, keep: timedelta) -> None:
    # Two may do this at once, and a checkpoint must never go back behind what the other has deleted.
    world = World.objects.select_for_update(no_key=True).get(pk=checkpoint.world_id)
    if not Checkpoint.objects.filter(world=world, seq__gt=checkpoint.seq).exists():
        checkpoint.save()
    now = timezone.now()
    wanted = (
        Q(played_at__gt=now - min(keep, KEEP_AT_MOST))
        | Q(played_at__gt=now - KEEP_KEYS) & ~Q(key="")
        | Q(played_at__gt=now - KEEP_AT_MOST, result=PlayedCommand.Result.FAILED)
    )
    PlayedCommand.objects.filter(world=world, seq__lte=checkpoint.seq).exclude(wanted).delete()
