"""Benchmarks, each beside a baseline measured in the same run: `python -m tests.bench [names]`.

A benchmark is a module of this package with a function `rows()` that yields `Row`s. Its name is the module's.
"""

import gc
import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median


@dataclass(frozen=True)
class Row:
    """`ours` and `baseline` are in `unit`; seconds are printed in a fitting size.

    Set one target: `faster` (baseline / ours is at least this), `at_most` (ours / baseline is at most this)
    or `at_least` (ours / baseline is at least this, for rates). A fixed bound can stand as the baseline.
    """

    work: str
    ours: float
    baseline: float
    against: str
    faster: float | None = None
    at_most: float | None = None
    at_least: float | None = None
    unit: str = "s"

    @property
    def ratio(self) -> float:
        over, under = (self.baseline, self.ours) if self.faster else (self.ours, self.baseline)
        return over / under if under else float("inf")

    @property
    def met(self) -> bool | None:
        if floor := self.faster or self.at_least:
            return self.ratio >= floor
        return None if self.at_most is None else self.ratio <= self.at_most


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def typical(*trials: Callable[[], float], runs: int = 9) -> list[float]:
    """The median of each trial's own timing, after one warm-up. They take turns, so noise hits all alike."""
    gc.collect()
    timings = [[trial() for trial in trials] for _ in range(runs + 1)]
    return [median(column) for column in zip(*timings[1:], strict=True)]
