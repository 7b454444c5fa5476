"""Where fixes wait for earlier ones that may still be on their way."""

from collections.abc import Callable, Sequence
from math import inf

from territory.rules.walking.fixes import Fix, Row

MAX_WAITING = 150

# A row is the moment at which a fix stops waiting, then the fix.
_DUE, _TIME, _SOURCE, _PATIENCE = 0, 3, 5, 6


class WaitingFixes:
    """Waiting fixes in order of time. They stay JSON rows, since most calls only pass them on."""

    __slots__ = ("rows",)

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows

    @property
    def due(self) -> float | None:
        return min((row[_DUE] for row in self.rows), default=None)

    @property
    def earliest(self) -> float:
        return self.rows[0][_TIME] if self.rows else inf

    def keys(self) -> set[tuple[str, float]]:
        return {(row[_SOURCE], row[_TIME]) for row in self.rows}

    def newest(self) -> dict[str, float]:
        """The time of each source's latest waiting fix."""
        return {row[_SOURCE]: row[_TIME] for row in self.rows}

    def drop(self, unwanted: Callable[[Fix], bool]) -> None:
        self.rows = [row for row in self.rows if not unwanted(Fix(*row[1:]))]

    def release(self, wanted: Callable[[str], bool]) -> list[Fix]:
        """Gives out all fixes of these sources, in order of time."""
        ready = [Fix(*row[1:]) for row in self.rows if wanted(row[_SOURCE])]
        self.rows = [row for row in self.rows if not wanted(row[_SOURCE])]
        return ready

    def exchange(self, fixes: Sequence[Fix], now: float) -> list[Fix]:
        """Take fixes in, and give out in order of time those that have waited enough and all before them.

        Patience runs out by the server's clock, or by the source's own when it sends a backlog.
        """
        if not self.rows and not any(fix.patience for fix in fixes):
            return sorted(fixes, key=lambda fix: fix.time)
        rows = self.rows = self.rows + [[now + fix.patience, *fix.row()] for fix in fixes]
        rows.sort(key=lambda row: row[_TIME])
        newest = self.newest()
        ready = max(0, len(rows) - MAX_WAITING)
        for index in range(len(rows), ready, -1):
            row = rows[index - 1]
            if row[_DUE] <= now or newest[row[_SOURCE]] - row[_TIME] > row[_PATIENCE]:
                ready = index
                break
        self.rows = rows[ready:]
        return [Fix(*row[1:]) for row in rows[:ready]]
