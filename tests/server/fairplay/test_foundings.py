from datetime import timedelta

import pytest
from django.utils import timezone

from territory.moderation.models import Report
from territory.rules.sphere import distance_m
from tests.support.playing import PARK, moved, square
from trails.fairplay.foundings import read_foundings

from .conftest import change

FAR = moved(PARK, 30_000)


def reported():
    read_foundings()
    return list(Report.objects.values_list("kind", flat=True))


@pytest.mark.parametrize(("minutes", "expected"), [(2, ["teleport"]), (25, [])])
def test_a_founding_far_from_the_outing_before_it_is_a_teleport(ana, world, minutes, expected):
    ana.goes_out(world, square(PARK, 200), ending=timezone.now() - timedelta(minutes=minutes))
    ana.does(world, "found", FAR)
    assert reported() == reported() == expected
    for report in Report.objects.all():
        assert distance_m(report.track[-1][:2], FAR) < 50


def test_a_founding_far_from_the_outing_after_it_is_a_teleport(ana, world, later):
    ana.does(world, "found", FAR)
    later(minutes=6)
    ana.goes_out(world, square(PARK, 200))
    assert reported() == ["teleport"]


def test_foundings_far_apart_are_a_teleport_without_any_fix(ana, world):
    change(world, found_every_hours=None)
    ana.does(world, "found", PARK)
    ana.does(world, "found", FAR)
    assert reported() == ["teleport"]


def test_a_tracker_left_at_home_does_not_make_a_founding_a_teleport(ana, world):
    ana.run(world, [PARK, moved(PARK, 20)], speed=0.05, spacing=2)
    ana.does(world, "found", FAR)
    assert reported() == []
