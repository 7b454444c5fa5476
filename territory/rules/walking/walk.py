"""One player's walk in one world, fed by any number of sources."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from territory.rules.walking import pace
from territory.rules.walking.fences import UNFENCED, Circle, Fences
from territory.rules.walking.fixes import (
    DUPLICATE,
    FUTURE,
    INACCURATE,
    OUTSIDE,
    PAST_SEASON,
    QUIET,
    TOO_OLD,
    Fix,
    Limits,
    Progress,
    is_recording,
)
from territory.rules.walking.lobby import Lobby
from territory.rules.walking.spans import Spans
from territory.rules.walking.strand import DOUBT_WAIT_S, Strand, Turn

CLOCK_SKEW_S = 30.0
KEEP_POSITIONS_S = 3 * 86_400
MAX_STRANDS = 4
# Two sources this close are in one pocket.
TOGETHER_M = 30.0
# Nobody carries on with another device faster than this, in metres a second.
HANDOVER_SPEED = 6.0
ABSENT_S = 60.0
# Formats round the same recording's times differently.
ROUNDING_MS = 999


class Walk:
    """All that has to be remembered between fixes. It is read and written with each, so it is small."""

    __slots__ = ("_breaks", "_lobby", "_played", "_strands")

    def __init__(self) -> None:
        self._played = Spans([])
        self._lobby = Lobby([])
        self._strands: list[Strand] = []  # The one heard last comes last.
        self._breaks: dict[str, float] = {}  # By source, the time of an ignored fix that broke the line.

    @classmethod
    def load(cls, data: dict[str, Any]) -> "Walk":
        walk = cls()
        walk._played.ends += data.get("played", ())
        walk._lobby.rows += data.get("lobby", ())
        walk._strands += map(Strand.load, data.get("strands", ()))
        walk._breaks.update(data.get("breaks", ()))
        return walk

    def dump(self) -> dict[str, Any]:
        parts = {
            "played": list(self._played.ends),
            "lobby": self._lobby.rows,
            "strands": [strand.dump() for strand in self._strands],
            "breaks": dict(self._breaks),
        }
        return {name: part for name, part in parts.items() if part}

    @property
    def waiting(self) -> int:
        """How many fixes have had no verdict yet."""
        return len(self._lobby.rows) + sum(strand.waiting for strand in self._strands)

    @property
    def due(self) -> float | None:
        """When to call `advance` again although no fix has come."""
        moments = [strand.heard + DOUBT_WAIT_S for strand in self._strands if strand.waiting]
        if (lobby := self._lobby.due) is not None:
            moments.append(lobby)
        return min(moments, default=None)

    @property
    def riding(self) -> bool:
        return bool(self._strands) and max(self._strands, key=lambda strand: strand.time).riding

    def advance(
        self, fixes: Sequence[Fix], now: float, limits: Limits, fences: Fences = UNFENCED
    ) -> Progress:
        """Take new fixes, in any order, and settle all that need wait no longer."""
        turn = Turn(now, limits, fences, self._played, Progress())
        self._forget(turn)
        self._settle_all(self._lobby.exchange(self._admit(fixes, turn), now), turn)
        for strand in self._strands:
            if strand.waiting and now >= strand.heard + DOUBT_WAIT_S:
                strand.stop_waiting(turn)
        return turn.progress

    def stop(self, source: str | None, now: float, limits: Limits, fences: Fences = UNFENCED) -> Progress:
        """Settles all that waits of one source, or of every source that is no recording.

        That source's next fix is joined to its last only if the two are near.
        """

        def stops(name: str) -> bool:
            return not is_recording(name) if source is None else name == source

        turn = Turn(now, limits, fences, self._played, Progress())
        self._settle_all(self._lobby.release(stops), turn)
        for strand in self._strands:
            if stops(strand.source):
                strand.stop(turn)
        return turn.progress

    def unplay(self, start: float, end: float) -> None:
        """Forgets that this stretch of time was played, so that its fixes count when they come again."""
        self._played.remove(start, end)
        self._strands = [strand for strand in self._strands if not start <= strand.time <= end]

    def forget_within(self, zone: Circle) -> None:
        """Drops every position inside a new quiet zone, and the line that ended there."""
        self._lobby.drop(lambda fix: zone.holds((fix.lat, fix.lng)))
        self._strands = [
            strand
            for strand in self._strands
            if not any(
                zone.holds((mark[0], mark[1])) for mark in [*strand.marks, *map(pace.mark_of, strand.doubts)]
            )
        ]

    def _forget(self, turn: Turn) -> None:
        for strand in [each for each in self._strands if turn.now >= each.heard + KEEP_POSITIONS_S]:
            self._retire(strand, turn)
        if turn.limits.max_age_s is not None:
            self._played.drop_before(turn.now - turn.limits.max_age_s - 1)

    def _retire(self, strand: Strand, turn: Turn) -> None:
        strand.stop_waiting(turn)
        for doubt in strand.doubts:
            self._played.add(doubt.time, doubt.time)
        self._strands.remove(strand)

    def _admit(self, fixes: Sequence[Fix], turn: Turn) -> list[Fix]:
        """The fixes that are not to be ignored on sight."""
        limits, seen, admitted = turn.limits, self._lobby.keys(), []
        for fix in fixes:
            if fix.time > turn.now + CLOCK_SKEW_S:
                verdict = FUTURE
            elif limits.max_age_s is not None and turn.now - fix.time > limits.max_age_s:
                verdict = TOO_OLD
            elif limits.season_began is not None and fix.time < limits.season_began:
                verdict = PAST_SEASON
            elif fix.accuracy is not None and fix.accuracy > limits.max_accuracy_m:
                verdict = INACCURATE
                if fix.breaks:
                    self._break_at(fix)
            elif (fix.source, fix.time) in seen or self._played.holds(fix.time):
                verdict = DUPLICATE
            elif turn.fences.is_quiet((fix.lat, fix.lng)):
                verdict = QUIET
                admitted.append(Fix(0, 0, fix.time, None, fix.source, fix.patience, blank=True))
            elif turn.fences.is_outside((fix.lat, fix.lng)):
                # It breaks no line: a phone on the boundary road drifts over it all the time.
                verdict = OUTSIDE
            else:
                seen.add((fix.source, fix.time))
                admitted.append(fix)
                continue
            turn.progress.verdicts.append((fix, verdict))
        return admitted

    def _break_at(self, fix: Fix) -> None:
        self._breaks[fix.source] = fix.time
        if len(self._breaks) > MAX_STRANDS:
            del self._breaks[min(self._breaks, key=self._breaks.__getitem__)]

    def _settle_all(self, ready: list[Fix], turn: Turn) -> None:
        newest = {fix.source: fix.time for fix in ready} | self._lobby.newest()
        for fix in ready:
            self._settle(fix, newest, turn)

    def _settle(self, fix: Fix, newest: dict[str, float], turn: Turn) -> None:
        own = other = None  # The latest strands before the fix: of its source, and of any other.
        for strand in self._strands:
            if strand.time >= fix.time:
                continue
            if strand.source == fix.source:
                own = strand if own is None or strand.time > own.time else own
            elif other is None or strand.time > other.time:
                other = strand
        if fix.blank:
            # One that is sent again must not break a line that has gone on since.
            if own or all(strand.source != fix.source for strand in self._strands):
                self._break_at(fix)
            return
        if self._played.holds(fix.time, 0 if own else ROUNDING_MS) or (
            own and own.doubts and fix.time <= own.doubts[-1].time
        ):
            turn.progress.verdicts.append((fix, DUPLICATE))
            return
        if self._breaks and fix.time >= self._breaks.get(fix.source, fix.time + 1):
            del self._breaks[fix.source]
            fix = replace(fix, breaks=True)
        if other and _hands_over(other, own, fix, goes_on=newest.get(other.source, 0) > fix.time):
            if own:
                self._retire(own, turn)
            own = Strand(fix.source, other.marks, turn.now, other.riding, number=other.number, gap=other.gap)
            own.stopped = other.stopped
        elif own:
            self._strands.remove(own)
        if own:
            own.take(fix, turn)
        else:
            # Joining a second device to the nearest trail would draw a line to the first one.
            alone = other is None or fix.time - other.time > turn.limits.join_s
            own = Strand.begin(fix, alone, turn)
        self._strands.append(own)
        if len(self._strands) > MAX_STRANDS:
            self._retire(self._strands[0], turn)


def _hands_over(other: Strand, own: Strand | None, fix: Fix, goes_on: bool) -> bool:
    """Whether the fix continues another source's walk, as after a reload or a change of device.

    `goes_on` says that the other source is known to have later fixes.
    """
    if own and own.time >= other.time:
        return False
    metres = pace.apart_m(other.marks[-1], fix)
    if metres <= TOGETHER_M:
        return True
    if goes_on or metres > TOGETHER_M + HANDOVER_SPEED * (fix.time - other.time):
        return False
    # A source that comes back follows the one that stood in for it, not the chord across its absence.
    return own is None or (fix.time - own.time > ABSENT_S and 3 * metres < pace.apart_m(own.marks[-1], fix))
