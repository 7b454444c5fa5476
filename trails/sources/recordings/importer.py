"""The chore that works on all waiting uploads in turns.

The player who has had the least time goes next, so a long file delays nobody else by more than a turn. One
player's uploads are played one by one, in order. A lease keeps each to one machine, and what a dead worker
left is simply taken up again.
"""

import logging
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from time import monotonic, sleep

from django.db import InterfaceError, OperationalError
from django.utils import timezone, translation

from config.lib import clock, leases
from config.lib.disks import is_disk_full

from .models import Upload
from .playing import Step, play

TURN_S = 0.1
# Each holds a few temporary files and a few megabytes.
MAX_OPEN = 32

log = logging.getLogger(__name__)


@dataclass
class _Job:
    upload: Upload
    steps: Iterator[Step]
    rests_until: float = 0


class Importer:
    """For the uploads to atlases, or for all the others."""

    def __init__(self, play: Callable[[Upload], Iterator[Step]] = play, atlases: bool = False) -> None:
        self._play, self._atlases = play, atlases
        self._jobs: dict[int, _Job] = {}  # By upload.
        self._leased: set[int] = set()
        self._served: dict[int, float] = {}  # Seconds, by player, for as long as an upload of theirs waits.

    def see_through(self) -> None:
        """Until no upload that it has begun is left. Another machine would have to read it all again."""
        try:
            self.work()
            while self._jobs:
                sleep(TURN_S)
                self.work()
        finally:
            self._keep_only(())

    def work(self) -> None:
        """Until nothing can be done for now."""
        while self.take_one():
            pass

    def take_one(self) -> bool:
        its = Upload.objects.unfinished().filter(world__is_atlas=self._atlases)
        waiting = its.order_by("player_id", "id").distinct("player_id")
        players = dict(waiting.values_list("id", "player_id"))
        self._keep_only(players)
        self._served = {player: self._served.get(player, 0) for player in players.values()}
        ready = sorted(filter(self._is_ready, players), key=lambda pk: (self._served[players[pk]], pk))
        if (pk := next(filter(self._is_ours, ready), None)) is None:
            return False
        began = monotonic()
        if job := self._jobs.get(pk) or self._open(pk):
            self._advance(job, began + TURN_S)
        self._served[players[pk]] += monotonic() - began
        return True

    def _is_ours(self, pk: int) -> bool:
        if pk not in self._leased and leases.take(f"upload:{pk}"):
            self._leased.add(pk)
        return pk in self._leased

    def _keep_only(self, uploads: Collection[int]) -> None:
        for pk in self._leased.difference(uploads):
            self._jobs.pop(pk, None)
            self._leased.remove(pk)
            leases.give_up(f"upload:{pk}")

    def _is_ready(self, pk: int) -> bool:
        job = self._jobs.get(pk)
        return job.rests_until <= clock.now() if job else len(self._jobs) < MAX_OPEN

    def _open(self, pk: int) -> _Job | None:
        if upload := Upload.objects.unfinished().select_related("world").filter(pk=pk).first():
            self._jobs[pk] = _Job(upload, self._play(upload))
        return self._jobs.get(pk)

    def _advance(self, job: _Job, until: float) -> None:
        upload = job.upload
        del self._jobs[upload.pk]  # Unless it comes through this turn, it starts again from what is stored.
        try:
            with translation.override(upload.language), timezone.override(upload.time_zone):
                step = next((step for step in job.steps if step.rest_s or monotonic() >= until), None)
        except Exception as error:
            if is_disk_full(error):
                upload.note(attempts=max(0, upload.attempts - 1))
            if is_disk_full(error) or isinstance(error, OperationalError | InterfaceError):
                raise
            log.exception("Upload %d failed", upload.pk)
            return
        if step:
            self._jobs[upload.pk] = job
            job.rests_until = clock.now() + step.rest_s if step.rest_s else 0
            if step.progress > upload.progress + 0.01:
                upload.note(progress=step.progress)
