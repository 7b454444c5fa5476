"""Deleting outings, and taking them back. The land that they gained is no business of this file."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Max, Min

from territory.models import LandChange, QueuedCommand, World
from territory.rankings.totals import enter_distances
from territory.rules.outings.diary import STOPPED
from territory.rules.walking.fixes import is_recording
from territory.shards.queue import lock_senders
from trails.intake.walkers import editing
from trails.models import StoredFix
from trails.outings.ending import distance_of
from trails.outings.models import Outing


@transaction.atomic
def delete(outing: Outing) -> None:
    """Its route and its figures go. Its time stays played, or it could be sent again and count twice.

    A file's outing that gained nothing cannot count twice, so the file can be sent again.
    """
    lock_senders([outing.player_id])
    fixes = StoredFix.objects.filter(player_id=outing.player_id, outing=outing.pk)
    if is_recording(outing.source) and not _spent(outing.player_id, [outing.pk], outing.source):
        with editing(outing.world, outing.player_id) as state:
            for _key, first, last in fixes.values_list("outing").annotate(Min("time"), Max("time")):
                state.walk.unplay(first.timestamp(), last.timestamp())
    _remove(outing.world, outing.player_id, [outing.pk])


@transaction.atomic
def release(world: World, player_id: int, source: str) -> None:
    """Lets all of a source that gained nothing be played again, and deletes it."""
    lock_senders([player_id])
    stored = StoredFix.objects.filter(world=world, player_id=player_id)
    spans = list(stored.filter(source=source).values_list("outing").annotate(Min("time"), Max("time")))
    keys = [key for key, *_ in spans if key]
    kept = _spent(player_id, keys, source)
    free = [(first, last) for key, first, last in spans if key and key not in kept]
    if spans and not kept:
        # Rides and outliers lie between the outings. Their time is free too, unless another source has some.
        whole = min(span[1] for span in spans), max(span[2] for span in spans)
        if not stored.filter(time__range=whole).exclude(source=source).exists():
            free = [whole]
    with editing(world, player_id) as state:
        for first, last in free:
            state.walk.unplay(first.timestamp(), last.timestamp())
            stored.filter(source=source, time__range=(first, last)).delete()
    _remove(world, player_id, [key for key in keys if key not in kept])


def _spent(player_id: int, keys: Sequence[int], source: str) -> set[int]:
    """Those outings that have gained land or yet may, were taken back, or have another source too."""
    # Asked in the order in which a command moves on.
    queued = QueuedCommand.objects.filter(player_id=player_id, payload__outing__in=keys)
    spent = {*queued.values_list("payload__outing", flat=True)}
    spent.update(LandChange.objects.filter(outing__in=keys).values_list("outing", flat=True))
    spent.update(Outing.objects.filter(pk__in=keys, void=Outing.TAKEN_BACK).values_list("pk", flat=True))
    fixes = StoredFix.objects.filter(player_id=player_id, outing__in=keys)
    spent.update(fixes.exclude(source=source).values_list("outing", flat=True))
    return spent


def _remove(world: World, player_id: int, keys: Sequence[int]) -> None:
    outings = Outing.objects.filter(pk__in=keys)
    enter_distances([distance_of(outing, -1) for outing in outings])
    outings.delete()
    Outing.objects.filter(player_id=player_id, source__in=list(map(Outing.source_of_copy, keys))).delete()
    StoredFix.objects.filter(player_id=player_id, outing__in=keys).delete()
    with editing(world, player_id) as state:
        state.diary.outings = [outing for outing in state.diary.outings if outing.key not in keys]


@transaction.atomic
def take_back(world: World, player_id: int, since: datetime) -> None:
    """After a rollback no outing of that time adds to a distance, or is ever staked again."""
    lock_senders([player_id])
    outings = Outing.objects.filter(stored_at__gte=since, world=world, player_id=player_id).exclude(
        void=Outing.TAKEN_BACK
    )
    enter_distances([distance_of(outing, -1) for outing in outings])
    outings.update(void=Outing.TAKEN_BACK, public_metres=0, restake=False)
    with editing(world, player_id) as state:
        for outing in state.diary.outings:
            outing.state = STOPPED


def follow_rollback(world_id: int, player_id: int, since: datetime, **_: Any) -> None:
    take_back(World.objects.get(pk=world_id), player_id, since)
