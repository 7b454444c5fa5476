"""The cool-down, the daily loss to foundings, the newcomer's shield and the life of a trail."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from territory.models import Guard, World
from territory.verify.comparing import verify
from territory.worlds.expiry import queue_expiries
from tests.support.playing import PARK, Person, moved, play_queued, square

FAR = moved(PARK, 5000)


@pytest.fixture
def later(monkeypatch):
    """Moves the clock on, and plays what then falls due."""

    def wait(**length):
        then = timezone.now() + timedelta(**length)
        monkeypatch.setattr(timezone, "now", lambda: then)
        queue_expiries()
        play_queued()

    return wait


def test_founding_again_waits_a_week(ana, hexes_world, later):
    ana.does(hexes_world, "found", PARK)
    later(days=6)
    refusal = ana.move(hexes_world, "found", FAR)
    assert (refusal.status_code, refusal.json()["reason"], refusal.json()["hours"]) == (409, "cool_down", 24)
    assert ana.me(hexes_world)["found_after"]
    later(days=1)
    assert ana.me(hexes_world)["found_after"] is None
    ana.does(hexes_world, "found", FAR)


def test_without_land_the_wait_is_an_hour(ana, ben, hexes_world, later):
    hexes_world.shield_hours = hexes_world.found_loss_percent = None
    hexes_world.save()
    ana.does(hexes_world, "found", PARK)
    ben.does(hexes_world, "found", PARK)
    assert ana.move(hexes_world, "found", FAR).json()["reason"] == "cool_down"
    later(hours=1)
    ana.does(hexes_world, "found", FAR)


def test_practice_has_no_cool_down_and_no_shield(ana, practice_world):
    ana.does(practice_world, "found", PARK, FAR)
    assert (ana.me(practice_world)["cells"], Guard.objects.count()) == (38, 0)


def test_new_accounts_take_a_twentieth_of_a_holding_in_a_day(ana, hexes_world, later):
    ana.goes_out(hexes_world, square(PARK, 1500))
    held = ana.me(hexes_world)["cells"]

    def raid(day, north):
        places = [moved(PARK, east, north) for east in range(250, 1300, 250)]
        return [Person(f"new{day}_{n}").move(hexes_world, "found", place) for n, place in enumerate(places)]

    answers = raid(1, 400)
    left = held - held // 20
    assert (answers[0].status_code, answers[-1].json()["reason"]) == (200, "protected")
    assert ana.me(hexes_world)["cells"] == left
    later(hours=23)
    assert {answer.status_code for answer in raid(2, 750)} == {409}
    later(hours=1)
    raid(3, 1100)
    assert ana.me(hexes_world)["cells"] == left - left // 20
    assert verify() == []


def test_a_founding_beside_a_small_holding_takes_the_free_ground_alone(ana, ben, hexes_world):
    hexes_world.shield_hours = None
    hexes_world.save()
    ana.does(hexes_world, "found", PARK)
    ben.does(hexes_world, "found", moved(PARK, 100))
    assert 0 < ben.me(hexes_world)["cells"] < ana.me(hexes_world)["cells"] == 19


def test_practice_has_no_limit_on_losses(ana, ben, practice_world):
    ana.does(practice_world, "found", PARK)
    ben.does(practice_world, "found", PARK)
    assert ana.me(practice_world)["cells"] == 0


def test_a_shield_keeps_a_first_base_for_three_days(ana, ben, hexes_world, later):
    hexes_world.found_loss_percent = None
    hexes_world.save()
    ana.does(hexes_world, "found", moved(PARK, 400, 400))
    assert ben.move(hexes_world, "found", moved(PARK, 400, 400)).json()["reason"] == "protected"
    ben.does(hexes_world, "found", PARK)
    ben.run(hexes_world, square(PARK, 800))
    assert ana.me(hexes_world)["cells"] == 19
    later(hours=72)
    assert not Guard.objects.exists()
    later(days=4)
    ben.does(hexes_world, "found", moved(PARK, 400, 400))
    assert ana.me(hexes_world)["cells"] == 0


def test_a_shield_covers_only_what_was_neutral(ana, ben, hexes_world):
    ben.does(hexes_world, "found", PARK)
    ben.run(hexes_world, square(PARK, 1000))
    ana.does(hexes_world, "found", moved(PARK, 400, 400))
    assert ana.me(hexes_world)["cells"] == 19
    assert not Guard.objects.filter(side_id=ana.side).exists()


def test_cutting_lifts_the_shield(ana, ben, hexes_world):
    ana.does(hexes_world, "found", PARK)
    ben.does(hexes_world, "found", moved(PARK, 0, 400_000))
    ana.run(hexes_world, [PARK, moved(PARK, 600)])
    ben.run(hexes_world, [moved(PARK, 400, -700), moved(PARK, 400, 200)])  # from beyond his doorstep
    assert set(Guard.objects.values_list("side_id", flat=True)) == {ana.side}
    assert "shield_lifted" in ben.news(hexes_world)


def test_a_branch_lasts_72_hours_after_it_last_grew(ana, hexes_world, later):
    ana.does(hexes_world, "found", PARK)
    ana.run(hexes_world, [PARK, moved(PARK, 3000)])
    later(hours=48)
    ana.run(hexes_world, [moved(PARK, 3000), moved(PARK, 3300)])
    laid = ana.me(hexes_world)["trail_cells"]
    later(hours=71)
    assert ana.me(hexes_world)["trail_cells"] == laid > 60
    later(hours=1)
    assert ana.me(hexes_world)["trail_cells"] == 0
    assert ana.news(hexes_world).count("trail_expired") == 1


def test_an_upgraded_world_gets_the_limit_on_losses(hexes_world):
    hexes_world.found_loss_percent = None
    hexes_world.save()
    World.objects.update(found_loss_percent=5)
    import_module("territory.migrations.0007_void_changes").limit_foundings(apps, None)
    worlds = World.objects.filter(game="hexes")
    assert [(one.found_loss_percent, one.settings.found_loss_percent) for one in worlds] == [
        (5, 5),
        (None, None),
    ]
