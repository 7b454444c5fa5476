"""One player's walk in one world, fed by any number of sources."""

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any

from territory.rules.walking import handover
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
from territory.rules.walking.line import Call, Line
from territory.rules.walking.spans import Spans
from territory.rules.walking.stream import Stream
from territory.rules.walking.waiting import WaitingFixes

CLOCK_SKEW_S = 30.0
KEEP_POSITIONS_S = 3 * 86_400
MAX_STREAMS = 4
# A week of a tracker that is always on, in which nobody sets out more than 36 times a day.
MAX_PLAYED = 256
# Formats round the same recording's times differently.
ROUNDING_MS = 999

_TIME = attrgetter("time")


class Walk:
    """All that has to be remembered between fixes. It is read and written with each, so it is small."""

    __slots__ = ("_breaks", "_heard", "_played", "_streams", "_waiting")

    def __init__(self) -> None:
        self._played = Spans([], MAX_PLAYED)  # When some source moved.
        self._heard = Spans([])  # When some source sent fixes, moving or not.
        self._waiting = WaitingFixes([])
        self._streams: list[Stream] = []  # The one heard last comes last.
        self._breaks: dict[str, float] = {}  # By source, the time of an ignored fix that broke the line.

    @classmethod
    def load(cls, data: dict[str, Any]) -> "Walk":
        walk = cls()
        walk._played.ends += data.get("played", ())
        walk._heard.ends += data.get("heard", ())
        walk._waiting.rows += data.get("lobby", ())
        walk._streams += map(Stream.load, data.get("strands", ()))
        walk._breaks.update(data.get("breaks", ()))
        return walk

    def dump(self) -> dict[str, Any]:
        # Stored walks use these keys, and so does the SQL that forgets their positions.
        parts = {
            "played": list(self._played.ends),
            "heard": list(self._heard.ends),
            "lobby": self._waiting.rows,
            "strands": [stream.dump() for stream in self._streams],
            "breaks": dict(self._breaks),
        }
        return {name: part for name, part in parts.items() if part}

    @property
    def waiting(self) -> int:
        """How many fixes have had no verdict yet."""
        return len(self._waiting.rows) + sum([stream.waiting for stream in self._streams if stream.doubts])

    @property
    def due(self) -> float | None:
        """When to call `advance` again although no fix has come."""
        if not self.waiting:
            return None
        moments = [stream.due for stream in self._unanswered()]
        if (due := self._waiting.due) is not None:
            moments.append(due)
        return min(moments, default=None)

    @property
    def settled_until(self) -> float:
        """Every fix from before this time has had its verdict."""
        owed = [one.doubts[one.answered].time for one in self._streams if one.doubts and one.waiting]
        return min([self._waiting.earliest, *owed])

    @property
    def riding(self) -> bool:
        return bool(self._streams) and max(self._streams, key=_TIME).seems_riding

    def advance(
        self, fixes: Sequence[Fix], now: float, limits: Limits, fences: Fences = UNFENCED
    ) -> Progress:
        """Take new fixes, in any order, and settle all that need wait no longer."""
        call = self._call(now, limits, fences)
        self._forget(call)
        self._settle_all(self._waiting.exchange(self._admit(fixes, call), now), call)
        for stream in self._unanswered():
            if now >= stream.due:
                stream.stop_waiting(call)
        return call.progress

    def stop(self, source: str | None, now: float, limits: Limits, fences: Fences = UNFENCED) -> Progress:
        """Settles all that waits of one source, or of every source that is no recording.

        That source's next fix is joined to its last only if the two are near.
        """

        def stops(name: str) -> bool:
            return not is_recording(name) if source is None else name == source

        call = self._call(now, limits, fences)
        self._settle_all(self._waiting.release(stops), call)
        for stream in self._streams:
            if stops(stream.source):
                stream.stop(call)
        self._streams = [stream for stream in self._streams if stream.line.marks]
        return call.progress

    def unplay(self, start: float, end: float) -> None:
        """Forgets that this stretch of time was played, so that its fixes count when they come again."""
        self._played.remove(start, end)
        self._heard.remove(start, end)
        self._streams = [each for each in self._streams if not (start <= each.time and each.way[0][2] <= end)]

    def forget_within(self, zone: Circle) -> None:
        """Drops every position inside a new quiet zone, and the line that ended there."""
        self._waiting.drop(lambda fix: zone.holds((fix.lat, fix.lng)))
        self._streams = [stream for stream in self._streams if not any(map(zone.holds, stream.places))]

    def _call(self, now: float, limits: Limits, fences: Fences) -> Call:
        numbers = {stream.line.number for stream in self._streams}
        return Call(now, limits, fences, self._played, Progress(), numbers)

    def _unanswered(self) -> list[Stream]:
        """The streams with doubts that no waiting fix will speak for."""
        streams = [stream for stream in self._streams if stream.doubts and stream.waiting]
        coming = self._waiting.newest() if streams else {}
        return [stream for stream in streams if stream.source not in coming]

    def _forget(self, call: Call) -> None:
        for stream in [each for each in self._streams if call.now >= each.heard + KEEP_POSITIONS_S]:
            self._retire(stream, call)
        if call.limits.max_age_s is not None:
            for spans in (self._played, self._heard):
                spans.drop_before(call.now - call.limits.max_age_s - 1)

    def _retire(self, stream: Stream, call: Call) -> None:
        stream.stop_waiting(call)
        self._streams.remove(stream)

    def _admit(self, fixes: Sequence[Fix], call: Call) -> list[Fix]:
        """The fixes that are not to be ignored on sight."""
        limits, seen, admitted = call.limits, self._waiting.keys(), []
        for fix in fixes:
            if fix.time > call.now + CLOCK_SKEW_S:
                verdict = FUTURE
            elif limits.max_age_s is not None and call.now - fix.time > limits.max_age_s:
                verdict = TOO_OLD
            elif _is_past_season(fix, limits):
                verdict = PAST_SEASON
            elif fix.accuracy is not None and fix.accuracy > limits.max_accuracy_m:
                verdict = INACCURATE
                if fix.breaks:
                    self._break_at(fix)
            elif (fix.source, fix.time) in seen or self._played.holds(fix.time):
                verdict = DUPLICATE
            elif call.fences.is_quiet((fix.lat, fix.lng)):
                verdict = QUIET
                admitted.append(Fix(0, 0, fix.time, None, fix.source, fix.patience, blank=True))
            elif call.fences.is_outside((fix.lat, fix.lng)):
                # It breaks no line: a phone on the boundary road drifts over it all the time.
                verdict = OUTSIDE
            else:
                seen.add((fix.source, fix.time))
                admitted.append(fix)
                continue
            call.progress.verdicts.append((fix, verdict))
        return admitted

    def _break_at(self, fix: Fix) -> None:
        self._breaks[fix.source] = fix.time
        if len(self._breaks) > MAX_STREAMS:
            del self._breaks[min(self._breaks, key=self._breaks.__getitem__)]

    def _settle_all(self, ready: list[Fix], call: Call) -> None:
        newest = {fix.source: fix.time for fix in ready} | self._waiting.newest()
        for fix in ready:
            self._settle(fix, newest, call)

    def _settle(self, fix: Fix, newest: dict[str, float], call: Call) -> None:
        own = other = None  # The latest streams before the fix: of its source, and of any other.
        overtaken = False
        for stream in self._streams:
            if stream.time >= fix.time:
                overtaken |= stream.source == fix.source
            elif stream.source == fix.source:
                own = stream if own is None or stream.time > own.time else own
            elif not stream.echo and (other is None or stream.time > other.time):
                other = stream
        if fix.blank:
            # One that is sent again must not break a line that has gone on since.
            if own or not overtaken:
                self._break_at(fix)
            return
        give_ms = 0 if own and not own.echo else ROUNDING_MS
        heard = self._heard.holds(fix.time, give_ms)
        if _is_past_season(fix, call.limits):
            call.progress.verdicts.append((fix, PAST_SEASON))
        elif (
            self._played.holds(fix.time, give_ms)
            or (heard and overtaken)
            or (other and not heard and handover.repeats(other, own, fix))
        ):
            call.progress.verdicts.append((fix, DUPLICATE))
        else:
            goes_on = other is not None and newest.get(other.source, 0) > fix.time
            self._take(fix, self._stream_for(fix, own, other, heard or goes_on, call), heard, call)

    def _stream_for(
        self, fix: Fix, own: Stream | None, other: Stream | None, goes_on: bool, call: Call
    ) -> Stream:
        """The stream that is to take the fix, out of the list."""
        if other and handover.hands_over(other, own, fix, goes_on):
            if own:
                self._retire(own, call)
            heir = handover.heir(other, own, fix, call.limits)
            if not other.line.marks:
                self._streams.remove(other)
            return heir
        if own:
            self._streams.remove(own)
            return own
        # Joining a second device to the nearest trail would draw a line to the first one.
        beside = other is not None and fix.time - other.time <= call.limits.join_s
        return Stream(fix.source, Line(), call.now, fix.time, beside=beside)

    def _take(self, fix: Fix, stream: Stream, heard: bool, call: Call) -> None:
        if self._breaks and fix.time >= self._breaks.get(fix.source, fix.time + 1):
            del self._breaks[fix.source]
            fix = replace(fix, breaks=True)
        afresh = False
        if heard:
            # Another source has been heard at this time, and lay still. Only one under way goes on at once.
            behind = self._played.meets(stream.time, fix.time)
            if behind or stream.opening or stream.stopped or not stream.line.number:
                afresh, stream.echo = behind or not stream.opening, True
        else:
            stream.echo = False
        unbroken = fix.time - stream.time <= call.limits.join_s and not (stream.stopped or fix.breaks)
        self._heard.add(stream.time if unbroken else fix.time, fix.time)
        stream.take(fix, call, afresh)
        self._streams.append(stream)
        if len(self._streams) > MAX_STREAMS:
            self._retire(min(self._streams[:-1], key=lambda each: bool(each.line.marks)), call)


def _is_past_season(fix: Fix, limits: Limits) -> bool:
    return limits.season_began is not None and fix.time < limits.season_began
