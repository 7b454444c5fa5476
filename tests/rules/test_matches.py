"""A match's clock and field."""

from itertools import combinations
from random import Random

import numpy as np
import pytest
import shapely

from territory.rules import hexes
from territory.rules.matches.field import BadField, Field, Plane, base_spacing_m, circle, round_field
from territory.rules.matches.timing import Clock
from territory.rules.sphere import distance_m

PARK = (35.0116, 135.7681)


def ring(*corners, at=PARK):
    return [Plane(at).place(*corner) for corner in corners]


def test_a_pause_puts_off_the_end_and_counts_for_nothing():
    paused = Clock(100, 700).paused(400)
    assert [paused.state(now) for now in (400, 5000)] == ["running", "running"]
    assert paused.seconds_left(5000) == 300
    assert [paused.spell_of(time, 5000) for time in (99, 100, 399, 400)] == [None, 0, 0, None]

    clock = paused.resumed(1000).extended(60)
    assert [clock.state(now) for now in (99, 100, 1359, 1360)] == ["lobby", "running", "running", "finished"]
    assert [clock.spell_of(time, 1420) for time in (399, 999, 1000, 1359, 1360)] == [0, None, 1, 1, None]
    assert [clock.played(time) for time in (0, 400, 700, 1100, 9999)] == [0, 300, 300, 400, 660]


def test_a_phone_whose_clock_is_ahead_gets_no_early_start():
    assert Clock(100, 700).spell_of(110, now=90) is None


def test_finishing_in_a_pause_or_in_the_lobby():
    over = Clock(100, 700).paused(400).finished(450)
    assert (over.state(450), over.played(450), over.spell_of(420, 455)) == ("finished", 300, None)
    unplayed = Clock(100, 700).finished(50)
    assert (unplayed.state(50), unplayed.spell_of(110, 110)) == ("finished", None)


FIELDS = {
    "circle": (circle(PARK, 300), []),
    "strip": (ring((0, 0), (1200, 0), (1200, 300), (0, 300)), []),
    "corner": (ring((0, 0), (900, 0), (900, 300), (300, 300), (300, 900), (0, 900)), []),
    "lake": (circle(PARK, 400), [ring((50, -100), (300, -100), (300, 150), (50, 150))]),
    "antimeridian": (circle((-16.8, 180), 2500), []),
}


@pytest.mark.parametrize("name", FIELDS)
@pytest.mark.parametrize("teams", [2, 3, 5, 12])
def test_every_base_is_nearest_to_about_as_much_ground(name, teams):
    field, random = Field(*FIELDS[name]), np.random.default_rng(1)
    bases, home_radius = field.fair_bases(teams)
    field.check_bases(bases, home_radius)
    west, south, east, north = field.bounds.bounds
    lat, lng = random.uniform(south, north, 60_000), random.uniform(west, east, 60_000)
    inside, across = shapely.intersects_xy(field.bounds, lng, lat), np.cos(np.radians(south))
    away = [np.hypot(lat - base[0], ((lng - base[1] + 180) % 360 - 180) * across)[inside] for base in bases]
    shares = np.bincount(np.argmin(away, axis=0), minlength=teams)
    assert shares.min() / shares.max() > 0.8


@pytest.mark.parametrize("teams", [2, 7, 12])
def test_in_a_round_field_all_bases_are_alike(teams):
    bases, _ = Field(circle(PARK, 300)).fair_bases(teams)
    assert [distance_m(PARK, base) for base in bases] == pytest.approx([180] * teams, abs=2)
    gaps = [distance_m(a, b) for a, b in zip(bases, [*bases[1:], bases[0]], strict=True)]
    assert max(gaps) - min(gaps) < 2


def test_bases_at_the_least_spacing_share_no_cell_anywhere():
    random = Random(2)
    for _ in range(600):
        middle = random.uniform(-80, 80), random.uniform(-180, 180)
        resolution, radius = random.choice([10, 11, 12]), random.choice([0, 1])
        bases = circle(middle, base_spacing_m(resolution, radius), corners=6)
        disks = [set(hexes.disk(hexes.cell_at(*base, resolution), radius)) for base in (middle, *bases)]
        assert not any(a & b for a, b in combinations(disks, 2))


def test_cells_suit_the_field():
    radii = (50, 750, 900, 2000, 5000)
    assert [Field(round_field(PARK, radius)).resolution for radius in radii] == [12, 12, 11, 11, 10]


@pytest.mark.parametrize(
    ("fault", "make"),
    [
        ("size", lambda: round_field(PARK, 49)),
        ("size", lambda: round_field(PARK, float("nan"))),
        ("size", lambda: Field([PARK, PARK, PARK])),
        ("size", lambda: Field(ring((0, 0), (11_000, 0), (0, 500)))),
        ("polar", lambda: Field(round_field((90, 0), 300))),
        ("crossed", lambda: Field(ring((0, 0), (300, 300), (300, 0), (0, 300)))),
        ("split", lambda: Field(circle(PARK, 300), [ring((-10, -400), (10, -400), (10, 400), (-10, 400))])),
        ("split", lambda: Field(circle(PARK, 300), [circle(PARK, 400)])),
        ("crowded", lambda: Field(circle(PARK, 50)).fair_bases(12)),
        ("crowded", lambda: Field(ring((0, 0), (500, 0), (500, 1))).fair_bases(2)),
    ],
)
def test_a_field_that_cannot_be_played_on(fault, make):
    with pytest.raises(BadField, match=fault):
        make()
