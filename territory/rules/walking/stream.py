"""One source's run of fixes, in order of time: which of them to believe, and which to hold back."""

from dataclasses import dataclass, field, replace
from itertools import product

from territory.rules.walking import doubts, pace
from territory.rules.walking.fixes import DUPLICATE, OUTLIER, PLAYED, RIDING, Fix, Limits, Row
from territory.rules.walking.line import Call, Line
from territory.rules.walking.rests import AWAY_M, Rest

# How long a doubt waits for its verdict when no fix comes: longer for a source that sends seldom.
DOUBT_WAIT_S = 8.0
LONGEST_WAIT_S = 100.0
# Of doubts closer in time than this only the first is kept, which bounds their number.
CLOSE_S = 0.9
# An echo's first fix is replaced when it is this old.
ECHO_S = 300.0

# A stream's seven flags are stored as a string of ones and zeros.
_SPELLED = {flags: "".join(str(int(flag)) for flag in flags) for flags in product((False, True), repeat=7)}
_FLAGS = {spelled: flags for flags, spelled in _SPELLED.items()}


@dataclass(slots=True, eq=False)
class Stream:
    """The head of a run of fixes.

    A first fix, and a hasty one, is a doubt until later ones show what it was. If none comes soon it gets
    its verdict but stays a doubt, so the legs depend on the fixes alone and never on when they arrived.
    """

    source: str
    line: Line
    heard: float
    time: float  # Of its latest fix.
    doubts: list[Fix] = field(default_factory=list)
    answered: int = 0  # How many of the doubts have had their verdict.
    began: float = 0.0
    opening: bool = False  # The first doubt is a first fix.
    stopped: bool = False
    broken: bool = False
    beside: bool = False  # Another source was under way when it began.
    sparse: bool = False  # Its last fix but one had no other near it in time.
    driving: bool = False  # The doubts have been answered as a ride.
    echo: bool = False  # Another source lay still at this time. It counts only once it goes somewhere.

    @classmethod
    def load(cls, row: Row) -> "Stream":
        source, marks, heard, riding, held, answered, *more = row
        fixes = [Fix(*doubt) for doubt in held]
        if len(more) < 7:  # As the first release stored it.
            time = fixes[-1].time if fixes else marks[-1][2]
            return cls(source, Line(marks, riding, rushed=time), heard, time, fixes, answered)
        number, gap, rushed, rest, time, began, flags = more
        line = Line(marks, riding, number, gap, rushed, Rest(*rest) if rest else None)
        return cls(source, line, heard, time, fixes, answered, began, *_FLAGS[flags])

    def dump(self) -> Row:
        line, rest = self.line, self.line.rest
        flags = (self.opening, self.stopped, self.broken, self.beside, self.sparse, self.driving, self.echo)
        held = [doubt.row() for doubt in self.doubts]
        return [
            self.source,
            line.marks,
            self.heard,
            line.riding,
            held,
            self.answered,
            line.number,
            line.gap,
            line.rushed,
            rest and [rest.lat, rest.lng, rest.since, rest.came],
            self.time,
            self.began,
            _SPELLED[flags],
        ]

    @property
    def waiting(self) -> int:
        return len(self.doubts) - self.answered

    @property
    def seems_riding(self) -> bool:
        return self.line.riding or (self.driving and len(self.doubts) > 1)

    @property
    def due(self) -> float:
        """When its doubts get their verdicts, unless another fix comes."""
        way = self.way
        interval = way[-1][2] - way[-2][2] if len(way) > 1 else 0
        wait = min(max(DOUBT_WAIT_S, 1.5 * interval), LONGEST_WAIT_S)
        # A tracker's fix has spent its patience before it came here.
        return self.heard + max(0, wait - self.doubts[-1].patience)

    @property
    def way(self) -> list[pace.Mark]:
        """The doubts, after the position that they are judged from."""
        return [*([] if self.opening else self.line.marks[-1:]), *map(pace.mark_of, self.doubts)]

    @property
    def places(self) -> list[tuple[float, float]]:
        """Every position that it keeps."""
        rest = self.line.rest
        return [(mark[0], mark[1]) for mark in self.line.marks + self.way] + (
            [(rest.lat, rest.lng)] if rest else []
        )

    def hand_to(self, source: str) -> "Stream":
        """A stream that carries this one on. If this one goes on too, it does so under a new number."""
        line = self.line
        heir = replace(self, source=source, line=replace(line, rest=line.rest and replace(line.rest)))
        self.doubts, self.answered, self.opening, line.number = [], 0, False, 0
        return heir

    def take(self, fix: Fix, call: Call, afresh: bool = False) -> None:
        """Go on with a fix that is later than every one before. With `afresh` it is a first fix."""
        late = fix.time - self.time > call.limits.join_s
        self.heard, self.time = call.now, fix.time
        if self.doubts and not afresh:
            if not (late or fix.breaks) and self._passes_over(fix, call):
                return
            self._drop_burst(fix, call)
        if late or afresh or (fix.breaks and not self.line.riding):
            self._close(call, going_on=not afresh)
            self._hold_first(fix, call)
        elif not self.doubts and (self.stopped or not self.line.marks):
            self._hold_first(fix, call)
        else:
            self._go_on(fix, call)

    def stop(self, call: Call) -> None:
        self._close(call, going_on=False)
        self.stopped, self.sparse, self.line.riding = True, False, False

    def stop_waiting(self, call: Call) -> None:
        """Gives each doubt the verdict that is likeliest."""
        if not self.waiting:
            return
        way, limits = self.way, call.limits
        skipped = len(way) - len(self.doubts)
        verdicts = [PLAYED] * len(way)
        if self.seems_riding or doubts.driven_until(way, limits):
            verdicts = [RIDING] * len(way)
        elif self.opening and (strays := doubts.stray_head(way, limits)):
            verdicts[:strays] = [OUTLIER] * strays
        else:
            start = doubts.stray_tail(way, limits)
            verdicts[start:] = [OUTLIER] * (len(way) - start)
        call.progress.verdicts += list(zip(self.doubts, verdicts[skipped:], strict=True))[self.answered :]
        self.answered = len(self.doubts)

    def _passes_over(self, fix: Fix, call: Call) -> bool:
        """Gives a verdict to a fix that adds nothing to the last doubt."""
        last, alone = self.doubts[-1], self.opening and len(self.doubts) == 1
        if alone and self.echo and pace.apart_m(pace.mark_of(last), fix) <= AWAY_M:
            verdict, keeps = DUPLICATE, ECHO_S
        elif (fix.lat, fix.lng) == (last.lat, last.lng):
            verdict, keeps = PLAYED if alone else self._verdict_beside_doubts(call.limits), call.limits.join_s
        else:
            return False
        if fix.time - last.time <= keeps:
            call.progress.verdicts.append((fix, verdict))
        elif alone:
            self._answer(self._pop_first(), verdict, call)
            self._hold_first(fix, call)
        else:
            return False
        return True

    def _verdict_beside_doubts(self, limits: Limits) -> str:
        way = self.way
        if self.seems_riding or doubts.driven_until(way, limits):
            return RIDING
        return OUTLIER if doubts.stray_tail(way, limits) < len(way) and not self.opening else PLAYED

    def _hold_first(self, fix: Fix, call: Call) -> None:
        self.doubts, self.answered, self.opening, self.line.riding = [fix], 0, True, False
        self.broken |= fix.breaks
        if self.echo:
            call.progress.verdicts.append((fix, DUPLICATE))
            self.answered = 1
        elif call.limits.max_speed_kmh is None:  # Nothing could show it to be a stray.
            self._open(call)

    def _go_on(self, fix: Fix, call: Call) -> None:
        limits = call.limits
        hasty = pace.hasty(self.way[:1] if self.opening else self.line.marks, fix, limits)
        if not self.doubts and (self.line.riding or not hasty):
            call.progress.verdicts.append((fix, self.line.extend(fix, call)))
            return
        if len(self.doubts) > 2 and fix.time - self.doubts[-1].time < CLOSE_S:
            call.progress.verdicts.append((fix, self._verdict_beside_doubts(limits)))
            return
        self.doubts.append(fix)
        way = self.way
        if not hasty and doubts.is_noise(way, limits):
            self._accept(call)
        elif doubts.is_overdue(way, limits):
            self._decide(call, last=False)
        else:
            self.driving = len(way) > 2 and (self.driving or doubts.is_plainly_driven(way, limits))
            if self.driving:
                self.stop_waiting(call)

    def _drop_burst(self, fix: Fix, call: Call) -> None:
        way = self.way
        if len(way) > 1 and (start := doubts.burst(way, pace.mark_of(fix), call.limits)):
            self._drop_last(len(way) - start, call)

    def _close(self, call: Call, going_on: bool) -> None:
        """Decides every doubt, since no later fix will speak for it."""
        while len(self.doubts) > self.opening:
            self._decide(call, last=True)
        if not self.doubts:
            return
        # One fix far in time from all others is a stray. Several are a source that sends seldom.
        lone, marks = self.doubts[0], self.line.marks
        near = bool(marks) and not self.stopped and pace.apart_m(marks[-1], lone) <= call.limits.near_m
        if going_on and not self.echo and (self.sparse or near):
            self._open(call)
        else:
            self._drop_last(1, call)
        self.opening, self.sparse = False, going_on

    def _decide(self, call: Call, last: bool) -> None:
        way, limits = self.way, call.limits
        strays = doubts.stray_head(way, limits)
        young = way[0][2] - self.began <= doubts.BURST_S
        if self.opening and strays:
            self._start_again(strays, call)
        elif young and strays == 1 and pace.between_m(way[0], way[1]) > limits.near_m:
            # The phone had not found itself yet. What it laid is left behind as a stream of its own.
            self.line = Line()
            self._start_again(0, call)
        elif until := doubts.driven_until(way, limits):
            self._ride(until, call)
        else:
            if last:
                self._drop_last(len(way) - doubts.stray_tail(way, limits), call)
            if len(self.doubts) > self.opening:
                self._accept(call)

    def _start_again(self, strays: int, call: Call) -> None:
        """Drops the first few doubts, and takes the others anew as a walk's first fixes."""
        for _ in range(strays):
            self._answer(self._pop_first(), OUTLIER, call)
        again, told = self.doubts, set(map(id, self.doubts[: self.answered]))
        verdicts = call.progress.verdicts
        before = len(verdicts)
        self._hold_first(again[0], call)
        for fix in again[1:]:
            self.take(fix, call)
        verdicts[before:] = [each for each in verdicts[before:] if id(each[0]) not in told]
        self.answered = max(self.answered, sum(id(doubt) in told for doubt in self.doubts))

    def _ride(self, until: float, call: Call) -> None:
        if self.opening:
            self.line.marks, self.line.rest = [], None
        self.line.mount(self.doubts[0], until)
        if self.opening:
            self._answer(self._pop_first(), RIDING, call)
            self.opening = self.stopped = self.broken = self.echo = False
        self._accept(call)

    def _accept(self, call: Call) -> None:
        limits, way = call.limits, self.way
        # One leap that stays is a receiver that corrects itself, if a runner could have made the whole way.
        leap = doubts.first_leap(way, limits)
        corrects = (
            leap is not None
            and way[leap][2] - way[leap - 1][2] < limits.speed_window_s / 2
            and pace.between_m(way[leap - 1], way[leap]) <= limits.near_m
            and pace.excess_m(way[0], way[-1], limits) <= 0
        )
        if self.opening:
            self._open(call)
        for index in range(1, len(way)):
            forgiven = corrects and index == leap and not self.line.riding
            verdict = self.line.extend(self.doubts[0], call, forgiven)
            self._answer(self._pop_first(), verdict, call)

    def _open(self, call: Call) -> None:
        fix, marks = self.doubts[0], self.line.marks
        if not marks or self.stopped or fix.time - marks[-1][2] > call.limits.join_s:
            self.began = fix.time
        if marks:
            self.line.resume(fix, self.stopped, self.broken, call)
        else:
            self.line.begin(fix, not self.beside, call)
        self._answer(self._pop_first(), PLAYED, call)
        self.opening = self.stopped = self.broken = self.sparse = self.echo = False

    def _pop_first(self) -> Fix | None:
        """Takes the first doubt away, and returns it if it is still owed a verdict."""
        fix, owed = self.doubts.pop(0), not self.answered
        self.answered = max(0, self.answered - 1)
        return fix if owed else None

    def _drop_last(self, count: int, call: Call) -> None:
        kept = len(self.doubts) - count
        call.progress.verdicts += [(doubt, OUTLIER) for doubt in self.doubts[max(kept, self.answered) :]]
        del self.doubts[kept:]
        self.answered = min(self.answered, kept)

    @staticmethod
    def _answer(fix: Fix | None, verdict: str, call: Call) -> None:
        if fix:
            call.progress.verdicts.append((fix, verdict))
