"""The quick look beside its slow twin, `suspicions`."""

from collections import Counter
from random import Random

import numpy as np

from territory.rules.walking import Fix, suspicions
from territory.rules.walking.screening import may_be_forged

METRE = 1 / 111_195
BEFORE = 10


def wandering(random):
    """Stretches of every steadiness and rate of fixes, with now and then a leap."""
    fixes, north, time = [], 0.0, 0.0
    for _ in range(4):
        speed, every = random.uniform(0.7, 6), random.choice([1, 3, 8, 9, 30, 120])
        spread = random.choice([0, 0.01, 0.02, 0.05, 0.3, 0.6])
        north += random.choice([0] * 7 + [1500])
        for _ in range(random.randint(3, 90)):
            north += speed * every * random.uniform(1 - spread, 1 + spread)
            time += every
            fixes.append(Fix(north * METRE, 0, time))
    return fixes


def found(fixes):
    return {(one.kind, one.start) for one in suspicions(fixes)}


def test_nothing_that_would_be_reported_is_ruled_out():
    random, cases = Random(1), Counter()
    for _ in range(400):
        fixes = wandering(random)
        read = random.randrange(len(fixes))
        stored = min(len(fixes), read + random.choice([1, 3, 20, 100]))
        seen = np.array([(fix.lat, fix.lng, fix.time) for fix in fixes[max(0, read - BEFORE) : stored]])
        cases[bool(found(fixes[:stored]) - found(fixes[:read])), may_be_forged(*seen.T)] += 1
    assert cases[True, False] == 0
    assert min(cases[True, True], cases[False, False]) > 30
