"""However fixes travel, the legs are those of a clean stream."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from territory.rules.walking.spans import Spans
from tests.support.strolls import START, Player, at, eastward, from_tracker, ramble

seeds = pytest.mark.parametrize("seed", range(25))


@seeds
def test_batches_backlogs_and_resends_change_nothing(seed):
    random = Random(seed)
    fixes = ramble(random, 250)
    player, sent, done = Player(), [], 0
    while done < len(fixes):
        batch = fixes[done : done + random.choice([1, 1, 3, 40])]
        done += len(batch)
        batch += random.sample(fixes[:done], min(done, random.choice([0, 0, 5])))
        random.shuffle(batch)
        player.send(batch)
        sent += batch
    assert player.wait().lines == Player().stream(fixes).wait().lines
    assert Counter(fix for fix, _ in player.verdicts) == Counter(sent)
    before = player.lines
    assert player.send(fixes).wait().lines == before


@seeds
@pytest.mark.parametrize("backlog", [False, True])
def test_a_minute_of_disorder_from_a_tracker_changes_nothing(seed, backlog):
    random = Random(seed)
    fixes = ramble(random, 150)
    arrivals = sorted(
        ((fix.time + random.uniform(0, 60), fix) for fix in from_tracker(fixes)), key=lambda a: a[0]
    )
    player = Player()
    for moment, fix in arrivals:
        player.send([fix] * random.choice([1, 1, 2]), now=arrivals[-1][0] if backlog else moment)
    assert player.wait().lines == Player().stream(fixes).wait().lines
    assert player.walk.waiting == 0


def test_the_state_of_a_usual_walk_is_small():
    assert Player().stream(eastward(5, 600, 1, accuracy=5.0)).largest < 500
    assert Player().stream(from_tracker(eastward(5, 600, 10, accuracy=5.0))).largest < 1_100


def test_the_state_is_bounded_whatever_comes():
    random, player = Random(1), Player(max_age_s=None)
    for _ in range(60):
        wild = [at(random.uniform(0, 9e4), 0, random.uniform(-1e8, 0), breaks=True) for _ in range(30)]
        dense = [at(random.uniform(0, 90), 0, random.random(), patience=60) for _ in range(30)]
        player.send(
            [replace(fix, source=f"device:{random.randrange(20)}") for fix in wild + dense], START + 1
        )
    assert player.largest < 25_000
    assert len(player.wait().verdicts) == 3_600


@seeds
def test_spans_agree_with_a_plain_set(seed):
    random, spans, plain = Random(seed), Spans([]), set()
    for _ in range(30):
        start = random.randrange(200)
        end = start + random.choice([0, 0, 1, 9])
        spans.add(start, end)
        plain.update(range(2 * start, 2 * end + 1))
    assert {half for half in range(440) if spans.holds(half / 2)} == plain
