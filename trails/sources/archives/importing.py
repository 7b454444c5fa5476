"""Playing an upload that was sent to an atlas.

A few outings at a time are entered in the transaction that counts their files as done, so a worker that
dies is simply replaced. The archive is checked against its limits before any of it is played.
"""

import logging
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile, TemporaryFile
from typing import IO

from django.contrib.postgres.fields import ArrayField
from django.db import Error, transaction
from django.db.models import BigIntegerField, Count, F, Func, Value
from django.utils.translation import gettext as _

from config.lib import clock
from config.lib.disks import is_disk_full
from config.lib.refusals import Refusal
from territory.rules.outings import Point
from territory.rules.outings.route import LEAST_M, length_m
from territory.shards.queue import lock_senders, permitted
from trails.atlas.entering import AT_ONCE, enter, is_behind
from trails.intake import verdicts
from trails.logbook.reasons import too_short
from trails.outings.fences import fences_of
from trails.sources.recordings import reasons
from trails.sources.recordings.models import Upload
from trails.sources.recordings.playing import MAX_ATTEMPTS, Step, failed, refuse
from trails.sources.recordings.readers import MAX_BYTES, Recording, Unusable, reading, too_large
from trails.sources.recordings.readers.limits import Allowance
from trails.sources.recordings.readers.recording import Reading
from trails.sources.recordings.readers.sports import check_sport
from trails.sources.recordings.routes import routes_in
from trails.sources.recordings.sports import sports_of
from trails.sources.recordings.storage import parts_of
from trails.sources.recordings.zips import Budget

from .members import Kind, Member, members, unpack
from .models import ImportedFile
from .polar import read_polar
from .sports import note_sports

IN_MEMORY = 2 * 1024 * 1024
FILES_AT_ONCE = 100
REST_S = 0.2

log = logging.getLogger(__name__)


class _Gone(Exception):
    """The upload was cancelled or deleted, or another worker has taken it over."""


@dataclass
class _File:
    name: str
    fault: Unusable | None = None
    played: bool = False


def play(upload: Upload) -> Iterator[Step]:
    try:
        if upload.attempts >= MAX_ATTEMPTS:
            raise failed()
        upload.note(attempts=upload.attempts + 1)
        with TemporaryFile() as file:
            for part in parts_of(upload):
                file.write(part)
                yield Step()
            yield from _Import(upload, file).run()
    except (Refusal, Unusable) as fault:
        _refuse_whole(upload, fault.reason, str(fault.message))
    except _Gone:
        pass


@transaction.atomic
def _refuse_whole(upload: Upload, reason: str, message: str) -> None:
    lock_senders([upload.player_id])
    if Upload.objects.unfinished().filter(pk=upload.pk).exists():
        its = {"upload": upload, "player_id": upload.player_id, "name": upload.name}
        ImportedFile.objects.create(**its, reason=reason, message=message)
        refuse(upload, reason, message)


class _Import:
    def __init__(self, upload: Upload, file: IO[bytes]) -> None:
        self.upload, self.file = upload, file
        self.chosen = sports_of(upload.player_id)
        self.fences = fences_of(upload.world, upload.player_id)
        self.sports: dict[str, str] = {}
        self.total = 0
        # What has been read and is not stored yet.
        self.routes: list[tuple[_File, Sequence[Point]]] = []
        self.files: list[_File] = []

    def run(self) -> Iterator[Step]:
        for member in members(self.file, self.upload.name, Budget()):
            if member and member.kind is Kind.SPORTS:
                yield from (Step() for _pause in note_sports(member, self.sports))
            elif member:
                self.total += 1
            yield Step()
        if not self.total:
            raise Unusable("unknown_format", _("This ZIP holds no GPX, TCX, FIT or KML recording."))

        budget, done = Budget(), self.upload.sent
        for member in members(self.file, self.upload.name, budget):
            if member and member.kind is not Kind.SPORTS and (done := done - 1) < 0:
                yield from self._take(member, budget)
            yield Step()
        yield from self._store(last=True)

    def _take(self, member: Member, budget: Budget) -> Iterator[Step]:
        file, allowance = _File(member.name), Allowance(sports=self.chosen)
        try:
            recording = yield from _in_steps(self._read(member, allowance))
            yield from self._walk(file, recording)
        except Unusable as fault:
            file.fault = fault
        except (Error, Refusal, _Gone):
            raise
        except Exception as error:
            if is_disk_full(error):
                raise
            # The error's text may quote a position.
            log.error("A file of upload %d failed: %s", self.upload.pk, type(error).__name__)
            file.fault = failed()
        self.files.append(file)
        budget.spend(unpacked=MAX_BYTES - allowance.unpacked)  # A gzipped file's size shows only now.
        if len(self.files) >= FILES_AT_ONCE:
            yield from self._store()

    def _read(self, member: Member, allowance: Allowance) -> Reading[Recording]:
        if sport := self.sports.get(member.name) or self.upload.sport:
            check_sport(sport, self.chosen)
            allowance.sports = None
        if member.size > MAX_BYTES:
            raise too_large()
        with SpooledTemporaryFile(IN_MEMORY) as unpacked:
            yield from (0 for _pause in unpack(member, unpacked))
            if member.kind is Kind.POLAR:
                return (yield from read_polar(unpacked, self.chosen))
            return (yield from reading(unpacked, allowance=allowance))

    def _walk(self, file: _File, recording: Recording) -> Iterator[Step]:
        counts, found = Counter[str](), False
        for route in routes_in(recording, self.upload.world.limits, self.fences, clock.now(), counts):
            if route and length_m(route) >= LEAST_M:
                if len(self.routes) >= AT_ONCE:
                    yield from self._store()
                self.routes.append((file, route))
                found = True
            yield Step()
        if not found:
            raise _no_outing(counts)
        self.upload.points += len(recording.points)
        self.upload.metres += recording.length_m
        self.upload.damaged |= recording.damaged

    def _store(self, last: bool = False) -> Iterator[Step]:
        while is_behind(self.upload.world, self.upload.player_id):
            self.upload.note(attempts=0)
            yield Step(rest_s=REST_S)
        with transaction.atomic():
            self._enter()
            if last:
                self._finish()
        self.routes, self.files = [], []

    def _enter(self) -> None:
        upload = self.upload
        sender = lock_senders([upload.player_id]).get(upload.player_id)
        its = Upload.objects.unfinished().filter(pk=upload.pk, sent=upload.sent)
        if not its.exists():
            raise _Gone
        permitted(sender)
        self.routes.sort(key=lambda pair: pair[1][0].time)
        entered = enter(upload.world, upload.player_id, [(upload.source, route) for _, route in self.routes])
        for (file, _route), key in zip(self.routes, entered.keys, strict=True):
            file.played |= key is not None
        ImportedFile.objects.bulk_create(map(self._row, self.files))
        keys = Value([key for key in entered.keys if key], ArrayField(BigIntegerField()))
        upload.sent += len(self.files)
        # A player's commands are played in order, so the last few tell when all are.
        if entered.commands:
            upload.commands = [[entered.commands[0], entered.commands[-1]]]
        its.update(
            **{name: getattr(upload, name) for name in ("sent", "commands", "points", "metres", "damaged")},
            outings=Func(F("outings"), keys, function="array_cat"),
            progress=upload.sent / self.total,
            attempts=0,
        )

    def _row(self, file: _File) -> ImportedFile:
        row = ImportedFile(upload=self.upload, player_id=self.upload.player_id, name=file.name[-255:])
        if not file.played:
            fault = file.fault or Unusable("duplicate", _("Your atlas already has this outing."))
            row.reason, row.message = fault.reason, fault.message
        return row

    def _finish(self) -> None:
        if self.upload.commands:
            self.upload.note(state=Upload.State.SENT)
            self.upload.parts.all().delete()
        else:
            causes = ImportedFile.objects.filter(upload=self.upload).values_list("reason", "message")
            reason, message, _count = causes.annotate(count=Count("pk")).order_by("-count", "reason")[0]
            refuse(self.upload, reason, message)


def _in_steps(work: Reading[Recording]) -> Generator[Step, None, Recording]:
    try:
        while True:
            next(work)
            yield Step()
    except StopIteration as end:
        recording: Recording = end.value
        return recording


def _no_outing(counts: Counter[str]) -> Unusable:
    """What befell most of its points. If they were played, they went too short a way."""
    sentences = reasons.SENTENCES | {"future": verdicts.SENTENCES["future"]}
    for verdict, _count in counts.most_common(1):
        if verdict in sentences:
            return Unusable(verdict, str(sentences[verdict]))
    return Unusable(**too_short())
