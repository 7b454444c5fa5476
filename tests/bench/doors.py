"""How many runners' doors a watcher finds, with the protection on and off. `BENCH_RUNNERS` sizes it."""

import os

from . import Row
from .adversary.guesses import ALL_CLUES, SHARES_WITHIN_M, shares_found
from .adversary.runners import Runner
from .adversary.watching import watch

RUNNERS = int(os.environ.get("BENCH_RUNNERS", 200))
OUTINGS = 10
SEED = 7


def trial(runners, outings, protected):
    """The shares of doors found by each way of guessing, and the land gained in square kilometres."""
    seen, centres, land_m2 = watch(runners, outings, protected, SEED)
    known = [runner.town for runner in runners], [runner.door for runner in runners], centres
    rivals, visitors = (shares_found(days, *known) for days in seen)
    shares = {f"a rival, from {way}": found for way, found in rivals.items()}
    return shares | {f"a visitor, from {ALL_CLUES}": visitors[ALL_CLUES]}, land_m2 / 1e6


def rows():
    runners = [Runner(number, SEED) for number in range(RUNNERS)]
    outings = [[runner.outing() for _ in range(OUTINGS)] for runner in runners]
    (on, land), (off, all_land) = (trial(runners, outings, protected) for protected in (True, False))
    for index, metres in enumerate(SHARES_WITHIN_M):
        for way in on:
            work = f"Doors placed within {metres} m by {way}"
            yield Row(work, on[way][index], off[way][index], "unprotected", unit="%")
    most = max(found[0] for found in on.values())
    yield Row("Doors placed within 50 m by the best of these", most, 10, "the limit", at_most=0.999, unit="%")
    yield Row(f"Land of {RUNNERS} runners", land, all_land, "unprotected", at_least=0.9, unit="km²")
