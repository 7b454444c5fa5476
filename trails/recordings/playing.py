"""The chore that reads a recording and sends its points the way of all fixes.

Each stretch is handed on in the transaction that counts it, so a worker that dies is simply replaced.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from players.refusals import Refusal
from territory import clock
from territory.models import QueuedCommand
from territory.rules.sphere import distance_m
from territory.rules.walking import Fix
from territory.shards.moves import queue_move
from territory.shards.queue import lock_senders
from trails.intake import take_fixes
from trails.privacy.fences import fenced_order, fences_of

from . import judging
from .accepting import wake
from .models import Upload
from .readers import Point, Recording, Unusable, read_file

STRETCH = 5_000
LEASE_S = 60
MAX_ATTEMPTS = 3
# The other chores, which are short, must always find a free thread.
AT_ONCE = 2
READING_SHARE = 0.3
KEEP = timedelta(days=30)


def play_upload(upload_id: int) -> None:
    upload = _lease(upload_id)
    if upload is None:
        return
    with translation.override(upload.language):
        try:
            _play(upload)
        except Refusal as refusal:
            if refusal.retry_after:
                upload.note(leased_until=_after(refusal.retry_after), attempts=0)
            else:
                _refuse(upload, refusal.reason, str(refusal.message))
        except Unusable as fault:
            _refuse(upload, fault.reason, fault.message)
    wake_waiting()


def wake_waiting() -> None:
    """Wakes the oldest upload of each player: one player's are played one by one, in order."""
    firsts = Upload.objects.unfinished().order_by("player_id", "id").distinct("player_id").values("id")
    for upload in Upload.objects.filter(_is_free(), pk__in=firsts).order_by("id")[:AT_ONCE]:
        wake(upload.pk)


def forget_old() -> None:
    Upload.objects.filter(created_at__lt=timezone.now() - KEEP).delete()


def _after(seconds: float) -> datetime:
    return timezone.now() + timedelta(seconds=seconds)


def _is_free() -> Q:
    return Q(leased_until=None) | Q(leased_until__lt=timezone.now())


def _lease(upload_id: int) -> Upload | None:
    waiting = Upload.objects.unfinished()
    upload = waiting.select_related("world").filter(pk=upload_id).first()
    if upload is None or waiting.filter(player_id=upload.player_id, pk__lt=upload_id).exists():
        return None
    if waiting.exclude(_is_free()).count() >= AT_ONCE:
        return None
    # The update settles the race between two workers that were woken for the same upload.
    free = waiting.filter(_is_free(), pk=upload_id)
    return upload if free.update(leased_until=_after(LEASE_S), attempts=F("attempts") + 1) else None


def _refuse(upload: Upload, reason: str, message: str) -> None:
    upload.note(state=Upload.State.REFUSED, reason=reason, message=message, content=b"", progress=1)


def _play(upload: Upload) -> None:
    if upload.attempts >= MAX_ATTEMPTS:
        raise Unusable("failed", _("The server failed on this recording. The fault is in its log."))

    recording = read_file(bytes(upload.content))
    if not upload.sent:
        _begin(upload, recording)
    while upload.state == Upload.State.WAITING and _send_stretch(upload, recording.points):
        pass


def _begin(upload: Upload, recording: Recording) -> None:
    first, last = recording.points[0], recording.points[-1]
    upload.note(
        points=len(recording.points),
        metres=recording.length_m,
        started_at=clock.moment(first.time),
        ended_at=clock.moment(last.time),
        skipped=recording.skipped,
        damaged=recording.damaged,
    )
    judging.check_age(upload.world, first.time if first.time > clock.now() else min(last.time, clock.now()))
    judging.check_new(upload, first.time, last.time)
    if not judging.founds(upload) and judging.is_landless(upload):
        message = _("You have no land here, so a walk can take none. Found a base, then upload it again.")
        raise Unusable("no_land", message)


@transaction.atomic
def _send_stretch(upload: Upload, points: Sequence[Point]) -> bool:
    """False if the upload is gone, or another worker has taken it over."""
    lock_senders([upload.player_id])
    if not Upload.objects.unfinished().filter(pk=upload.pk, sent=upload.sent).exists():
        return False
    world, end = upload.world, min(upload.sent + STRETCH, len(points))
    # While the player is locked, every new command of theirs is this upload's.
    queued = QueuedCommand.objects.filter(player_id=upload.player_id).values_list("id", flat=True)
    before = max(queued.all(), default=0)
    if not upload.sent and judging.founds(upload):
        _found(upload, points)
    take_fixes(world, upload.player_id, [_fix(upload, points, index) for index in range(upload.sent, end)])
    new = list(queued.filter(id__gt=before))
    upload.note(
        sent=end,
        commands=upload.commands + ([[min(new), max(new)]] if new else []),
        progress=READING_SHARE + (1 - READING_SHARE) * end / len(points),
        leased_until=_after(LEASE_S),
        attempts=0,
        **({"state": Upload.State.SENT, "content": b""} if end == len(points) else {}),
    )
    return True


def _found(upload: Upload, points: Sequence[Point]) -> None:
    """At the first point that counts: many a run starts at a door in a quiet zone."""
    world, player_id = upload.world, upload.player_id
    fences, places = fences_of(world, player_id), [(point.lat, point.lng) for point in points]
    place = next(
        (one for one in places if not fences.is_quiet(one) and not fences.is_outside(one)), places[0]
    )
    queue_move(world, player_id, fenced_order(world, player_id, "found", place))


def _fix(upload: Upload, points: Sequence[Point], index: int) -> Fix:
    """Ground covered while the recording was paused does not count, unless it is only a few steps."""
    point, before = points[index], points[max(index - 1, 0)]
    breaks = point.segment != before.segment and distance_m(point[1:3], before[1:3]) > upload.world.near_m
    return Fix(point.lat, point.lng, point.time, point.accuracy, upload.source, breaks=breaks)
