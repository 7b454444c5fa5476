"""The line of the fixes that were believed: which of them are joined, and which were ridden."""

from dataclasses import dataclass, field

from territory.rules.walking import pace
from territory.rules.walking.fences import Fences
from territory.rules.walking.fixes import PLAYED, QUIET, RIDING, Fix, Leg, Limits, Progress
from territory.rules.walking.rests import Rest
from territory.rules.walking.spans import Spans

# Seconds without haste that end a ride: for one who keeps going, and for one who does not.
WALKED_OFF_S = 40.0
PARKED_S = 180.0
# Sparse fixes blur a car's dash into its stop, so it takes this many calm ones too.
CALM_HOPS = 6


@dataclass(slots=True)
class Call:
    """What one call of `Walk.advance` works with and writes to."""

    now: float
    limits: Limits
    fences: Fences
    played: Spans
    progress: Progress
    numbers: set[int]  # Those of the walk's streams.


@dataclass(slots=True)
class Line:
    """On foot, a position that is repeated exactly keeps its first time, so catching up is no sprint."""

    marks: list[pace.Mark] = field(default_factory=list)
    riding: bool = False
    number: int = 0  # 0 until its next leg, which begins a new stream.
    gap: str = ""
    rushed: float = 0.0  # When a rider was last fast.
    rest: Rest | None = None

    def begin(self, fix: Fix, first: bool, call: Call) -> None:
        """Jumps to the fix."""
        self.marks, self.rest = [pace.mark_of(fix)], Rest(fix.lat, fix.lng, fix.time)
        # The line from the nearest own land might run through the zone.
        first = first and not call.fences.is_quiet((fix.lat, fix.lng), call.limits.near_m)
        self._lay(None, fix, 0.0, first, call)

    def mount(self, fix: Fix, until: float) -> None:
        """Makes it a ride, from this fix if it has no other, and at least until the time given."""
        self.marks = self.marks or [pace.mark_of(fix)]
        self.riding, self.gap, self.rushed = True, RIDING, until

    def resume(self, fix: Fix, stopped: bool, broken: bool, call: Call) -> str:
        """Goes on after a Stop, a break or a long pause."""
        limits, last = call.limits, self.marks[-1]
        self.marks = [last]
        if pace.leaps(last, pace.mark_of(fix), limits):
            self.gap, broken = RIDING, True
        if broken or (stopped and pace.apart_m(last, fix) > limits.near_m):
            self._jump(fix, stopped, call)
            return PLAYED
        # The pause is left open: a watch may have recorded a run between two fixes at one's door.
        self.rest = Rest(fix.lat, fix.lng, fix.time)
        return self.extend(fix, call, forgiven=True)

    def extend(self, fix: Fix, call: Call, forgiven: bool = False) -> str:
        """Goes on to the fix and gives its verdict. A hop that is `forgiven` counts toward no speed."""
        limits, last, rode = call.limits, self.marks[-1], self.riding
        metres, seconds = pace.apart_m(last, fix), fix.time - last[2]
        if not forgiven:
            self._judge_speed(fix, limits)
        start, end = (last[0], last[1]), (fix.lat, fix.lng)
        if not self.riding and (
            not limits.joins(metres, seconds)
            or call.fences.part(start, end)
            or (rode and (fix.breaks or metres > limits.near_m or not self.number))
        ):
            self._jump(fix, False, call)
            return PLAYED
        self.rest = self.rest or Rest(last[0], last[1], last[2])
        self.rest.follow(last, fix, call.played)
        if forgiven:
            self.marks = [pace.mark_of(fix)]
        elif start != end or self.riding:
            self.marks = pace.marked(self.marks, fix, limits)
        if self.riding:
            self.gap = RIDING
            return RIDING
        self._lay(start, fix, metres, False, call)
        return PLAYED

    def _judge_speed(self, fix: Fix, limits: Limits) -> None:
        too_fast = pace.too_fast(self.marks, fix, limits)
        if not self.riding:
            if too_fast:
                self.mount(fix, fix.time)
            return
        if pace.hasty(self.marks[-2:], fix, limits):
            self.rushed = max(self.rushed, fix.time)
        calm, needed = fix.time - self.rushed, max(WALKED_OFF_S, CALM_HOPS * (fix.time - self.marks[-1][2]))
        self.riding = too_fast or not (
            calm >= PARKED_S or (calm >= needed and pace.keeps_going(self.marks, fix, limits))
        )

    def _jump(self, fix: Fix, first: bool, call: Call) -> None:
        lat, lng, time = self.marks[-1]
        if not self.gap and any(zone.meets((lat, lng), (fix.lat, fix.lng)) for zone in call.fences.zones):
            self.gap = QUIET
        self.begin(fix, first or fix.time - time > call.limits.join_s, call)

    def _lay(
        self, start: tuple[float, float] | None, fix: Fix, metres: float, first: bool, call: Call
    ) -> None:
        if not self.number:
            self.number = round(fix.time * 1000)
            while self.number in call.numbers:
                self.number += 1
            call.numbers.add(self.number)
        cuts = call.limits.cuts(metres, call.now - fix.time)
        end = (fix.lat, fix.lng)
        call.progress.legs.append(Leg(start, end, fix.time, cuts, first, metres, fix, self.number, self.gap))
        self.gap = ""
