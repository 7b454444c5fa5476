"""Signs that a stretch of fixes was not walked. They are for a moderator to judge and punish nobody."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from territory.rules.sphere import distance_m
from territory.rules.walking.doubts import BY_ROAD
from territory.rules.walking.fixes import Fix
from territory.rules.walking.pace import NOISE_M, STROLL

TELEPORT = "teleport"
MOCK = "mock"
STEADY = "steady"

# Speeds are in metres a second.
ON_FOOT = 25 / 3.6
BY_AIR = 1_000 / 3.6
BOARDING_S = 600
TELEPORT_M = 1_000

STEADY_SPREAD = 0.02
STEADY_M = 800
STEADY_HOPS = 8
# A drawn route's times are whole seconds. Over shorter hops that much slack would let anything pass.
ROUNDED_HOP_S = 8


@dataclass(frozen=True)
class Suspicion:
    """What looks wrong, between the fixes at which two times, and over what distance."""

    kind: str
    source: str
    start: float
    end: float
    metres: float


class _Hop(NamedTuple):
    start: float
    end: float
    metres: float

    @property
    def seconds(self) -> float:
        return self.end - self.start

    @property
    def on_foot(self) -> bool:
        return self.metres <= NOISE_M + ON_FOOT * self.seconds

    @property
    def beyond_any_vehicle(self) -> bool:
        reach = self.seconds * (BY_AIR if self.seconds > BOARDING_S else BY_ROAD)
        return self.metres > max(TELEPORT_M, reach)


def suspicions(fixes: Iterable[Fix]) -> list[Suspicion]:
    """All that looks wrong in these fixes, in order of time. Each source is judged by itself."""
    found: list[Suspicion] = []
    ordered = sorted(fixes, key=lambda fix: (fix.source, fix.time))
    for source, group in groupby(ordered, key=lambda fix: fix.source):
        track = list(group)
        hops = _hops(track)
        found += (Suspicion(TELEPORT, source, *hop) for hop in _teleports(hops))
        found += (Suspicion(STEADY, source, *stretch) for stretch in _steady_stretches(hops))
        if mocked := [fix for fix in track if fix.mock]:
            metres = sum(hop.metres for hop in _hops(mocked))
            found.append(Suspicion(MOCK, source, mocked[0].time, mocked[-1].time, metres))
    return sorted(found, key=lambda suspicion: suspicion.start)


def teleports_between(points: Sequence[Fix]) -> list[Suspicion]:
    """For the places of moves, from one source and in order of time. None of them passes as an outlier."""
    return [Suspicion(TELEPORT, points[0].source, *hop) for hop in _hops(points) if hop.beyond_any_vehicle]


def _hops(track: Sequence[Fix]) -> list[_Hop]:
    return [
        _Hop(a.time, b.time, distance_m((a.lat, a.lng), (b.lat, b.lng)))
        for a, b in pairwise(track)
        if b.time > a.time
    ]


def _teleports(hops: Sequence[_Hop]) -> Iterator[_Hop]:
    """Hops from one walk to another that no vehicle makes. A lone outlier has no walk at its far end."""
    for before, hop, after in zip(hops, hops[1:], hops[2:], strict=False):
        if hop.beyond_any_vehicle and before.on_foot and after.on_foot:
            yield hop


def _steady_stretches(hops: Sequence[_Hop]) -> Iterator[_Hop]:
    """Long runs of hops at one walking or running speed, which neither legs nor receivers keep up."""
    runs: list[tuple[_Hop, int]] = []
    for hop in hops:
        if runs and _keeps_pace(runs[-1][0], hop):
            run, count = runs[-1]
            runs[-1] = _Hop(run.start, hop.end, run.metres + hop.metres), count + 1
        else:
            runs.append((hop, 1))
    for run, count in runs:
        if count >= STEADY_HOPS and run.metres >= STEADY_M and STROLL <= run.metres / run.seconds <= ON_FOOT:
            yield run


def _keeps_pace(run: _Hop, hop: _Hop) -> bool:
    speed = run.metres / run.seconds
    slack_s = STEADY_SPREAD * hop.seconds + (1 if hop.seconds > ROUNDED_HOP_S else 0)
    return abs(hop.metres - speed * hop.seconds) <= speed * slack_s
