"""One source's run of fixes, in order of time: joining, outliers and riding."""

from dataclasses import dataclass, field, replace

from territory.rules.walking import pace
from territory.rules.walking.fences import Fences
from territory.rules.walking.fixes import OUTLIER, PLAYED, QUIET, RIDING, Fix, Leg, Limits, Progress, Row
from territory.rules.walking.spans import Spans

DOUBT_WAIT_S = 8.0
MAX_DOUBTS = 40


@dataclass(slots=True)
class Turn:
    """What one call of `Walk.advance` works with and writes to."""

    now: float
    limits: Limits
    fences: Fences
    played: Spans
    progress: Progress


@dataclass(slots=True, eq=False)
class Strand:
    """The head of a run of fixes.

    A hasty fix becomes a doubt until later ones show what it was. If none comes soon it gets its verdict
    but stays a doubt, so the legs depend on the fixes alone and never on when they arrived.
    """

    source: str
    marks: list[pace.Mark]
    heard: float
    riding: bool = False
    doubts: list[Fix] = field(default_factory=list)
    answered: int = 0  # How many of the doubts have had their verdict.
    number: int = 0
    gap: str = ""
    stopped: bool = False

    @classmethod
    def load(cls, row: Row) -> "Strand":
        source, marks, heard, riding, doubts, answered, *rest = row
        return cls(source, marks, heard, riding, [Fix(*doubt) for doubt in doubts], answered, *rest)

    def dump(self) -> Row:
        doubts = [doubt.row() for doubt in self.doubts]
        return [
            self.source,
            self.marks,
            self.heard,
            self.riding,
            doubts,
            self.answered,
            self.number,
            self.gap,
            self.stopped,
        ]

    @classmethod
    def begin(cls, fix: Fix, first: bool, turn: Turn) -> "Strand":
        strand = cls(fix.source, [], turn.now, number=round(fix.time * 1000))
        strand._jump(fix, first, turn)
        turn.progress.verdicts.append((fix, PLAYED))
        return strand

    @property
    def time(self) -> float:
        """The time of the last fix that was accepted."""
        return self.marks[-1][2]

    @property
    def waiting(self) -> int:
        return len(self.doubts) - self.answered

    def take(self, fix: Fix, turn: Turn) -> None:
        """Go on with a fix that is later than every one before."""
        self.heard = turn.now
        if self.stopped and pace.apart_m(self.marks[-1], fix) > turn.limits.near_m:
            fix = replace(fix, breaks=True)
        self.stopped = False
        if self.doubts:
            fix = self._weigh_last_doubt(fix, turn)
        if not pace.hasty(self.marks, fix, turn.limits):
            self._accept_doubts(turn, riding=False)
            turn.progress.verdicts.append((fix, self._accept(fix, turn, riding=False)))
        elif self.riding:
            turn.progress.verdicts.append((fix, self._accept(fix, turn, riding=True)))
        else:
            self.doubts.append(fix)
            proven = len(self.doubts) > 1 and all(
                pace.too_fast(self.marks, doubt, turn.limits) for doubt in self.doubts[-2:]
            )
            if proven or len(self.doubts) > MAX_DOUBTS:
                self._accept_doubts(turn, riding=proven)

    def stop(self, turn: Turn) -> None:
        """No later fix will speak for the doubts, so they are dropped."""
        self.stop_waiting(turn)
        for doubt in self.doubts:
            turn.played.add(doubt.time, doubt.time)
        self.doubts, self.answered, self.stopped = [], 0, True

    def stop_waiting(self, turn: Turn) -> None:
        verdict = OUTLIER if len(self.doubts) == 1 else RIDING
        turn.progress.verdicts.extend((doubt, verdict) for doubt in self.doubts[self.answered :])
        self.answered = len(self.doubts)

    def _weigh_last_doubt(self, fix: Fix, turn: Turn) -> Fix:
        """Drop whichever is alone: the last doubt, or a first fix made before the phone found itself."""
        doubt, limits = self.doubts[-1], turn.limits
        before = pace.mark_of(self.doubts[-2]) if len(self.doubts) > 1 else self.marks[-1]
        if not pace.leaps(before, doubt, limits):
            return fix
        if pace.apart_m(before, fix) < pace.apart_m(pace.mark_of(doubt), fix):
            if self.waiting:
                turn.progress.verdicts.append((doubt, OUTLIER))
            self.doubts.pop()
            self.answered = min(self.answered, len(self.doubts))
            turn.played.add(doubt.time, doubt.time)
            return replace(fix, breaks=True) if doubt.breaks else fix
        if (
            len(self.marks) == len(self.doubts) == 1
            and doubt.time - self.time < limits.speed_window_s
            and pace.too_fast(self.marks, doubt, limits)
            and not pace.leaps(pace.mark_of(doubt), fix, limits)
        ):
            if self.waiting:
                turn.progress.verdicts.append((doubt, PLAYED))
            self._jump(doubt, not doubt.breaks, turn)
            self.doubts, self.answered = [], 0
        return fix

    def _accept_doubts(self, turn: Turn, riding: bool) -> None:
        for index, doubt in enumerate(self.doubts):
            verdict = self._accept(doubt, turn, riding)
            if index >= self.answered:
                turn.progress.verdicts.append((doubt, verdict))
        self.doubts, self.answered = [], 0

    def _accept(self, fix: Fix, turn: Turn, riding: bool) -> str:
        limits, last = turn.limits, self.marks[-1]
        metres, seconds = pace.apart_m(last, fix), fix.time - last[2]
        self.riding = riding or pace.too_fast(self.marks, fix, limits)
        start, end = (last[0], last[1]), (fix.lat, fix.lng)
        if not self.riding and (
            fix.breaks or not limits.joins(metres, seconds) or turn.fences.part(start, end)
        ):
            if not self.gap and any(zone.meets(start, end) for zone in turn.fences.zones):
                self.gap = QUIET
            self._jump(fix, seconds > limits.join_s, turn)
            return PLAYED
        # A long pause is left open: a watch may have recorded a run between two fixes at one's door.
        turn.played.add(last[2] if seconds <= limits.join_s else fix.time, fix.time)
        self.marks = pace.marked(self.marks, fix, limits)
        if self.riding:
            self.gap = RIDING
            return RIDING
        cuts = limits.cuts(metres, turn.now - fix.time)
        turn.progress.legs.append(Leg(start, end, fix.time, cuts, False, metres, fix, self.number, self.gap))
        self.gap = ""
        return PLAYED

    def _jump(self, fix: Fix, first: bool, turn: Turn) -> None:
        self.marks = [pace.mark_of(fix)]
        turn.played.add(fix.time, fix.time)
        cuts = turn.limits.cuts(0, turn.now - fix.time)
        # The line from the nearest own land might run through the zone.
        first = first and not turn.fences.is_quiet((fix.lat, fix.lng), turn.limits.near_m)
        leg = Leg(None, (fix.lat, fix.lng), fix.time, cuts, first, 0.0, fix, self.number, self.gap)
        turn.progress.legs.append(leg)
        self.gap = ""
