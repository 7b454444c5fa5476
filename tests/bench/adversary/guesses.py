"""From clues to a guess at each door.

No weight is set by hand. A watcher can invent runners too, so the clues' weights are learnt from runners
whose doors are known, and tried only on others.
"""

import numpy as np

from territory.rules.outings.doorsteps import SHIFT_M

from .clues import SEARCHED_M, Case, apart, lattice

FOLDS = 4
SHARES_WITHIN_M = (50, 100)
ALL_CLUES = "all clues together"


def chances(clues, weights):
    scores = clues @ weights
    odds = np.exp(scores - scores.max())
    return odds / odds.sum()


def learn(examples):
    """The weights under which the true places are likeliest: a conditional logit, by Newton's method."""
    count = examples[0][0].shape[1]
    weights = np.zeros(count)

    def loss(weights):
        return weights @ weights / 2 - sum(np.log(chances(c, weights)[true] + 1e-300) for c, true in examples)

    least = loss(weights)
    for _ in range(20):
        slope, bend = -weights, np.eye(count)
        for clues, true in examples:
            chance = chances(clues, weights)
            usual = chance @ clues
            slope += clues[true] - usual
            bend += (clues.T * chance) @ clues - np.outer(usual, usual)
        step = np.linalg.solve(bend, slope)
        if step @ slope < 0.1:
            break
        while (tried := loss(weights + step)) > least:
            step /= 2
        weights, least = weights + step, tried
    return weights


def beliefs(clues, places, truths):
    """For each runner, the chance of each of their places, by weights learnt without that runner."""
    clues = [np.column_stack(its).astype(float) for its in clues]
    misses = [np.hypot(*(its - truth).T) for its, truth in zip(places, truths, strict=True)]
    weights = [
        learn(
            [
                (its, miss.argmin())
                for number, (its, miss) in enumerate(zip(clues, misses, strict=True))
                if number % FOLDS != fold and miss.min() < 50
            ]
        )
        for fold in range(FOLDS)
    ]
    return [chances(its, weights[number % FOLDS]) for number, its in enumerate(clues)]


def circle_clues(cases, centres):
    """First the doorstep is placed. The door is then anywhere within the shift of its centre."""
    places = [lattice(case.middle, SEARCHED_M, 35) for case in cases]
    clues = [
        [*case.whereabouts(its), *case.circle(its), *case.meeting(its)]
        for case, its in zip(cases, places, strict=True)
    ]
    for case, its, belief in zip(cases, places, beliefs(clues, places, centres), strict=True):
        away = apart(case.addresses, its)
        yield [np.log(1e-3 + (away < reach) @ belief) for reach in (SHIFT_M / 2, SHIFT_M, SHIFT_M + 40)]


def shares_found(seen, towns, doors, centres):
    """For each way of guessing, the percentage of doors within each of SHARES_WITHIN_M of its guess."""
    cases = list(map(Case, seen, towns))
    places = [case.addresses for case in cases]
    ways = {
        "dead ends": [case.dead_ends(case.addresses) for case in cases],
        "where the gains meet": [case.meeting(case.addresses) for case in cases],
        "circle fitting": list(circle_clues(cases, centres)),
        "timing": [case.timing(case.addresses) for case in cases],
        "distances": [case.distances(case.addresses) for case in cases],
    }
    ways[ALL_CLUES] = [[clue for some in its for clue in some] for its in zip(*ways.values(), strict=True)]
    roughly = [case.whereabouts(case.addresses) for case in cases]
    believed = [
        beliefs([rough + its for rough, its in zip(roughly, clues, strict=True)], places, doors)
        for clues in ways.values()
    ]
    found = []
    for its, door, *belief in zip(places, doors, *believed, strict=True):
        between = apart(its, its)
        # For each distance, the guess is the place that has the most chance within it.
        guesses = [its[((between < m) @ np.float32(belief).T).argmax(axis=0)] for m in SHARES_WITHIN_M]
        found.append(
            [np.hypot(*(guess - door).T) <= m for guess, m in zip(guesses, SHARES_WITHIN_M, strict=True)]
        )
    return dict(zip(ways, 100 * np.mean(found, axis=0).T, strict=True))
