"""Playing bulky commands, a batch to a task, so that worlds take turns and any machine can take the next."""

from territory.models import QueuedCommand

from . import waking
from .drain import Lane, Left, drain_world

# A command that holds all of its world's shards may take seconds, and each of them is tried meanwhile.
RETRY_SECONDS = 0.2


def play(world_id: int, shard: int) -> None:
    """Afterwards the shard goes to whoever plays its next command."""
    left = drain_world(world_id, shard, Lane.BULK)
    waking.bulk_done(world_id, shard)
    waiting = QueuedCommand.objects.filter(world_id=world_id, shard=shard).order_by("pk")
    next_is_bulky = waiting.values_list("bulky", flat=True).first()
    if next_is_bulky and left is not Left.NOTHING:
        waking.wake_bulk(world_id, shard, RETRY_SECONDS if left is Left.BLOCKED else None)
    elif next_is_bulky is not None:
        waking.wake([shard])
