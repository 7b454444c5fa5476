"""Clean walks, the faults of real receivers to plant in them, and drives through a town."""

import math
from dataclasses import replace

from tests.support.strolls import LAT, METRES_PER_DEGREE, START, at


def moved(fix, metres, bearing):
    east = metres * math.sin(bearing) / math.cos(math.radians(LAT))
    return replace(
        fix,
        lat=fix.lat + metres * math.cos(bearing) / METRES_PER_DEGREE,
        lng=fix.lng + east / METRES_PER_DEGREE,
    )


def clean_walk(random, every, seconds=600, speed=None, noise=1.5):
    speed = speed or random.uniform(1.1, 4.2)
    east, north, heading, fixes = 0, 0, random.uniform(0, math.tau), []
    for step in range(int(seconds / every)):
        fixes.append(at(random.gauss(east, noise), random.gauss(north, noise), step * every))
        heading += random.gauss(0, 0.04 * math.sqrt(every))
        east, north = east + speed * every * math.cos(heading), north + speed * every * math.sin(heading)
    return fixes


def _far(random, every):
    """From just beyond a runner's reach to another country."""
    return (60 + 11 * every) * random.choice([1, 1.5, 3, 10, 3000]), random.uniform(0, math.tau)


# Each fault gives the fixes as they are sent, and those of them that are to be believed.


def burst(random, fixes, every):
    count = random.randint(1, int(60 / every) + 1)
    start = random.randrange(2, len(fixes) - count - 1)
    true, (metres, bearing) = fixes[start : start + count], _far(random, every)
    mast = moved(true[0], metres + 4.2 * 60, bearing)
    wrong = random.choice(
        [
            [replace(mast, time=fix.time) for fix in true],
            [
                moved(replace(mast, time=fix.time), random.uniform(0, 20), random.uniform(0, 7))
                for fix in true
            ],
            [moved(fix, metres, bearing) for fix in true],
            # A place that a runner could have reached meanwhile would pass for the way back.
            [moved(fix, metres + 11 * 70, random.uniform(0, math.tau)) for fix in true],
        ]
    )
    return fixes[:start] + wrong + fixes[start + count :], fixes[:start] + fixes[start + count :]


def freeze(random, fixes, every):
    count = max(1, int(random.uniform(10, 170) / every))
    start = random.randrange(2, len(fixes) - count)
    frozen = [replace(fixes[start - 1], time=fix.time) for fix in fixes[start : start + count]]
    return fixes[:start] + frozen + fixes[start + count :], fixes[:start] + fixes[start + count :]


def stale_first(random, fixes, every):
    stale = moved(fixes[0], *_far(random, 3 * every))
    return [replace(stale, time=START - n * every) for n in range(random.randint(1, 3), 0, -1)] + fixes, fixes


def early_first(random, fixes, every):
    stray = moved(fixes[0], random.choice([0, 15, 700]), 1)
    return [replace(stray, time=START - random.choice([1_000, 3_600, 5 * 86_400])), *fixes], fixes


def stray_last(random, fixes, every):
    return [*fixes, replace(moved(fixes[-1], *_far(random, every)), time=fixes[-1].time + every)], fixes


def late_last(random, fixes, every):
    stray = moved(fixes[-1], random.choice([0, 15, 700]), 1)
    return [*fixes, replace(stray, time=stray.time + random.choice([1_000, 3_600, 86_400]))], fixes


FAULTS = [burst, freeze, stale_first, early_first, stray_last, late_last]


def town_drive(random, every, blocks=14, noise=None):
    """From corner to corner, with a stop at each."""
    top, block = random.uniform(38, 55) / 3.6, random.uniform(160, 350)
    noise = random.choice([0, 1.5]) if noise is None else noise
    east, north, heading, places = 0.0, 0.0, 0.0, []
    for _ in range(blocks):
        left, speed = block, 0.0
        while left > 0.5:
            speed = min(top, speed + 2, math.sqrt(2 * 2 * left), left)
            east, north, left = (
                east + speed * math.cos(heading),
                north + speed * math.sin(heading),
                left - speed,
            )
            places.append((east, north))
        places += [(east, north)] * random.randint(5, 60)
        heading += random.choice([-1, 0, 0, 1]) * math.pi / 2
    return [
        at(random.gauss(east, noise), random.gauss(north, noise), second)
        for second, (east, north) in list(enumerate(places))[::every]
    ]
