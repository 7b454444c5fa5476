"""Deleting uploads, and letting one that gained nothing be sent again."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from config.lib.refusals import Refusal
from territory.shards.queue import lock_senders
from trails.logbook import deleting
from trails.models import StoredFix, Tally
from trails.outings.models import Outing

from .models import Upload
from .offering import offered
from .readers import Unusable
from .reasons import SENTENCES
from .results import state_of

KEEP = timedelta(days=30)
# Formats round the same recording's times differently.
ROUNDING = timedelta(seconds=2)


@transaction.atomic
def make_way_for(upload: Upload) -> None:
    """It replaces an earlier copy of itself, whole or cut short, that gained nothing."""
    assert upload.started_at
    assert upload.ended_at
    lock_senders([upload.player_id])
    copies = Upload.objects.exclude(pk=upload.pk).filter(
        player_id=upload.player_id,
        world_id=upload.world_id,
        state=Upload.State.SENT,
        started_at__range=(upload.started_at - ROUNDING, upload.started_at + ROUNDING),
        ended_at__lte=upload.ended_at + ROUNDING,
    )
    for copy in copies:
        if not _is_spent(copy):
            _remove(copy)
        elif copy.ended_at and copy.ended_at >= upload.ended_at - ROUNDING:
            raise Unusable("duplicate", str(SENTENCES["duplicate"]))


@transaction.atomic
def delete(upload: Upload) -> None:
    lock_senders([upload.player_id])
    if upload.photo_times:
        raise Refusal("photos_kept", _("Only the times of these photos are kept, so that each counts once."))
    if state_of(upload) not in ("done", "refused"):
        raise Refusal("under_way", _("This is still being played. Delete it when it is done."))
    _remove(upload)


def _is_spent(upload: Upload) -> bool:
    taken_back = Outing.objects.filter(pk__in=upload.outings, void=Outing.TAKEN_BACK)
    return state_of(upload) != "done" or upload.gains().exists() or taken_back.exists()


def _remove(upload: Upload) -> None:
    if not _is_spent(upload):
        deleting.release(upload.world, upload.player_id, upload.source)
    its = {"world_id": upload.world_id, "player_id": upload.player_id, "source": upload.source}
    for outing in Outing.objects.filter(**its):
        deleting.delete(outing)
    # An outing that another source went on with keeps its whole route.
    shared = Outing.objects.filter(pk__in=upload.outings).values_list("pk", flat=True)
    StoredFix.objects.filter(**its).exclude(outing__in=list(shared)).delete()
    Tally.objects.filter(**its).delete()
    offered(upload).delete()
    Upload.objects.filter(pk=upload.pk).delete()


def forget_old() -> None:
    Upload.objects.filter(created_at__lt=timezone.now() - KEEP).delete()
