"""Reading a recording and sending its points the way of all fixes.

Each stretch is handed on in the transaction that counts it, so a worker that dies is simply replaced.
"""

from collections.abc import Iterator, Sequence
from tempfile import TemporaryFile
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from config.lib import clock
from config.lib.refusals import Refusal
from territory.models import QueuedCommand
from territory.rules.sphere import distance_m
from territory.rules.walking import Fix
from territory.shards.moves import queue_move
from territory.shards.queue import lock_senders
from trails.intake.taking import take_fixes
from trails.intake.walkers import state_of
from trails.logbook.deleting import release
from trails.models import Tally
from trails.outings.doorsteps import note_founding
from trails.outings.fences import fenced_order

from . import deleting, judging
from .models import Upload
from .offering import offer_to_atlas
from .readers import Point, Recording, Unusable, drop_leaps, reading
from .readers.sports import check_sport
from .reasons import why_no_outing
from .sports import sports_in
from .storage import parts_of

STRETCH = 2_000
MAX_ATTEMPTS = 3
READING_SHARE = 0.3


class Step(NamedTuple):
    """A moment at which others can have a turn."""

    progress: float = 0
    rest_s: float = 0


def play(upload: Upload) -> Iterator[Step]:
    try:
        if upload.attempts >= MAX_ATTEMPTS:
            raise failed()
        upload.note(attempts=upload.attempts + 1)
        # One that is half played is finished, whatever the player has chosen since.
        sports = None if upload.sent else sports_in(upload.world, upload.player_id)
        if sports is not None:
            check_sport(upload.sport, sports)
        with TemporaryFile() as file:
            for part in parts_of(upload):
                file.write(part)
                yield Step()
            steps = reading(file, None if upload.sport else sports)
            try:
                while True:
                    yield Step(READING_SHARE * next(steps))
            except StopIteration as end:
                recording = end.value
        if upload.world.max_speed_kmh is None:
            drop_leaps(recording)
        if not upload.sent:
            yield from (Step() for _pause in offer_to_atlas(upload, recording))
            _begin(upload, recording)
        yield from _send(upload, recording.points)
    except (Refusal, Unusable) as fault:
        refuse(upload, fault.reason, str(fault.message))


def failed() -> Unusable:
    return Unusable("failed", _("The server failed on this recording. The fault is in its log."))


def _send(upload: Upload, points: Sequence[Point]) -> Iterator[Step]:
    while upload.state == Upload.State.WAITING:
        try:
            if not _send_stretch(upload, points):
                return
        except Refusal as refusal:
            if not refusal.retry_after:
                raise
            upload.note(attempts=0)
            yield Step(rest_s=refusal.retry_after)
        else:
            yield Step()


@transaction.atomic
def refuse(upload: Upload, reason: str, message: str) -> None:
    if Upload.objects.unfinished().filter(pk=upload.pk).exists():
        upload.note(state=Upload.State.REFUSED, reason=reason, message=message, progress=1)
        upload.parts.all().delete()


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
    judging.check_times(upload.world, recording)
    deleting.make_way_for(upload)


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
    fixes, is_last = _fixes(upload, points, upload.sent, end), end == len(points)
    if not upload.sent and judging.founds(upload):
        _found(upload, fixes)
    if is_last:
        _tally_skipped(upload)
    receipt = take_fixes(world, upload.player_id, fixes, stop=upload.source if is_last else None, bulky=True)
    new = list(queued.filter(id__gt=before))
    upload.note(
        sent=end,
        commands=upload.commands + ([[min(new), max(new)]] if new else []),
        outings=sorted({*upload.outings, *receipt.outings}),
        progress=READING_SHARE + (1 - READING_SHARE) * end / len(points),
        attempts=0,
    )
    if is_last:
        _finish(upload)
    return True


def _tally_skipped(upload: Upload) -> None:
    """Beside those that the walk ignores, so that the finish screen has them all."""
    its = {"world_id": upload.world_id, "player_id": upload.player_id, "source": upload.source}
    hour = clock.moment(clock.now() // 3600 * 3600)
    Tally.objects.bulk_create(
        Tally(**its, hour=hour, verdict=verdict, count=count) for verdict, count in upload.skipped.items()
    )


def _finish(upload: Upload) -> None:
    upload.note(skipped={})
    if upload.outings or upload.commands:
        upload.note(state=Upload.State.SENT)
        upload.parts.all().delete()
    else:
        release(upload.world, upload.player_id, upload.source)
        refuse(upload, **why_no_outing(upload))


def _found(upload: Upload, fixes: Sequence[Fix]) -> None:
    """At the first point that counts: a run may start with a stale fix, or at a door in a quiet zone."""
    world, player_id, now = upload.world, upload.player_id, clock.now()
    trial = state_of(world, player_id)
    rules = now, trial.diary.limits, trial.diary.fences
    legs = trial.walk.advance(fixes, *rules).legs + trial.walk.stop(upload.source, *rules).legs
    if first := next((leg for leg in legs if leg.fix.source == upload.source), None):
        queue_move(world, player_id, fenced_order(world, player_id, "found", first.end))
        # The fixes are taken before the founding is played, and must not hide its place in a doorstep.
        note_founding(world, player_id, first.end)


def _fixes(upload: Upload, points: Sequence[Point], start: int, end: int) -> list[Fix]:
    """Ground covered while the recording was paused does not count, unless it is only a few steps."""
    fixes, before = [], points[max(start - 1, 0)]
    for point in points[start:end]:
        breaks = point.segment != before.segment and distance_m(point[1:3], before[1:3]) > upload.world.near_m
        fixes.append(Fix(point.lat, point.lng, point.time, point.accuracy, upload.source, breaks=breaks))
        before = point
    return fixes
