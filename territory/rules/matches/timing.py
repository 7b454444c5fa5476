"""A match's clock. It is a few moments, not a process, so a restart cannot put it wrong."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

LOBBY, RUNNING, FINISHED = "lobby", "running", "finished"


@dataclass(frozen=True)
class Clock:
    """`pauses` are those that are over. In the one since `paused_at`, `ends_at` has not been put off yet."""

    starts_at: float | None = None
    ends_at: float | None = None
    paused_at: float | None = None
    pauses: Sequence[Sequence[float]] = ()

    def state(self, now: float) -> str:
        if self.starts_at is None or self.ends_at is None or now < self.starts_at:
            return LOBBY
        return RUNNING if self.paused_at is not None or now < self.ends_at else FINISHED

    def ticks(self, now: float) -> bool:
        return self.paused_at is None and self.state(now) == RUNNING

    def seconds_left(self, now: float) -> float | None:
        if self.starts_at is None or self.ends_at is None:
            return None
        return max(0.0, self.ends_at - max(self.starts_at, now if self.paused_at is None else self.paused_at))

    def played(self, time: float) -> float:
        """Seconds of play up to that time."""
        if self.starts_at is None or self.ends_at is None:
            return 0.0
        time = min(time, self.ends_at if self.paused_at is None else self.paused_at)
        return max(0.0, time - self.starts_at - sum(min(time, b) - a for a, b in self.pauses if a < time))

    def spell_of(self, time: float, now: float) -> int | None:
        """How many pauses came before a fix, or None if it does not count.

        A phone whose clock is ahead gets no early start: no fix was made later than it came.
        """
        time = min(time, now)
        if self.starts_at is None or self.ends_at is None:
            return None
        until = self.ends_at if self.paused_at is None else self.paused_at
        if not self.starts_at <= time < until or any(a <= time < b for a, b in self.pauses):
            return None
        return sum(b <= time for _a, b in self.pauses)

    def paused(self, now: float) -> "Clock":
        return replace(self, paused_at=now)

    def resumed(self, now: float) -> "Clock":
        if self.paused_at is None or self.ends_at is None:
            return self
        pauses = [*self.pauses, [self.paused_at, now]]
        return Clock(self.starts_at, self.ends_at + now - self.paused_at, None, pauses)

    def extended(self, seconds: float) -> "Clock":
        return self if self.ends_at is None else replace(self, ends_at=self.ends_at + seconds)

    def finished(self, now: float) -> "Clock":
        return Clock(now, now) if self.state(now) == LOBBY else replace(self.resumed(now), ends_at=now)
