from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F
from django.utils import timezone

from territory.models import Guard, Parcel, PlayedCommand, PlayerState, Standing, Trail, World
from territory.models.triangles import Draft, Triangle
from territory.verify.checkpoints import checkpoint_and_prune, checkpoint_if_due
from territory.verify.comparing import examine, verify
from territory.verify.models import Checkpoint
from tests.support.playing import PARK, moved, square
from tests.support.triangles import draw, settle


@pytest.fixture
def world(hexes_world, ana, ben):
    """Has land, a trail, shields, seats, scores and a refusal."""
    ana.does(hexes_world, "found", PARK)
    ben.does(hexes_world, "found", moved(PARK, -900))
    ana.run(hexes_world, [*square(PARK, 400), moved(PARK, 0, -500)])
    assert ben.move(hexes_world, "found", moved(PARK, -2000), key="again").status_code == 409
    return hexes_world


def age_log(**by):
    PlayedCommand.objects.update(played_at=F("played_at") - timedelta(**by))


def sections():
    return {difference.section for difference in verify()}


def test_an_honest_world_is_clean(world, capsys):
    call_command("verify")
    assert f"hexes: replayed {PlayedCommand.objects.count()} commands" in capsys.readouterr().out


PLANTED = {
    "land changed": (lambda: Parcel.objects.update(cells=b"\x01"), {"land"}),
    "land gone": (lambda: Parcel.objects.first().delete(), {"land"}),
    "trail gone": (lambda: Trail.objects.all().delete(), {"trails", "layers"}),
    "shield longer": (lambda: Guard.objects.update(until=F("until") + 1), {"guards"}),
    "player moved": (lambda: PlayerState.objects.update(state={"cell": 1}), {"seats"}),
    "a cell too many": (lambda: Standing.objects.update(pieces=F("pieces") + 1), {"scores"}),
    "a square metre too many": (lambda: Standing.objects.update(area_m2=F("area_m2") + 1), {"scores"}),
    "another refusal": (lambda: PlayedCommand.objects.exclude(reason="").update(reason="x"), {"command"}),
    "a fact not logged": (
        lambda: PlayedCommand.objects.filter(key="again").update(payload={"cell": 1}),
        {"command"},
    ),
    "commands lost": (
        lambda: PlayedCommand.objects.filter(kind="steps").delete(),
        {"land", "trails", "layers", "seats", "scores"},
    ),
}


@pytest.mark.parametrize("name", PLANTED)
def test_a_planted_difference_is_found(world, name, capsys):
    plant, expected = PLANTED[name]
    plant()
    assert sections() == expected
    with pytest.raises(CommandError):
        call_command("verify")
    said = capsys.readouterr().out
    assert f"hexes: {min(expected)} " in said
    assert "8b2e" not in said  # how the cells of the park begin


def test_planted_differences_are_found_among_triangles_too_behind_a_checkpoint(ana):
    desk = World.objects.get(slug="practice-triangles")
    settle(ana, desk, PARK)
    draw(ana, desk, PARK, moved(PARK, -300))
    assert checkpoint_and_prune(keep=timedelta(0)) == []
    assert not PlayedCommand.objects.exists()
    assert sections() == set()
    Draft.objects.update(points=Draft.objects.get().points[:2])
    assert sections() == {"drafts"}
    Triangle.objects.first().delete()
    assert sections() == {"drafts", "land"}
    Standing.objects.update(area_m2=F("area_m2") + 1)
    assert sections() == {"drafts", "land", "scores"}


def test_an_adopted_world_is_replayed_as_it_was_stored(world, ana):
    Trail.objects.all().delete()
    call_command("verify", "--adopt", world.slug)
    assert ana.move(world, "abandon").json()["reason"] == "no_trail"
    assert verify() == []


def test_replay_starts_from_the_checkpoint(world, ana):
    assert checkpoint_and_prune(keep=timedelta()) == []
    assert list(PlayedCommand.objects.values_list("key", flat=True)) == ["again"]
    ana.does(world, "abandon")
    assert examine(world)[:2] == (1, [])
    Guard.objects.all().delete()
    assert sections() == {"guards"}


def test_commands_stay_a_week_and_failed_ones_four(world):
    count = PlayedCommand.objects.count()
    PlayedCommand.objects.filter(key="again").update(result="failed")
    for days, left in [(6, count), (2, 1), (21, 0)]:
        age_log(days=days)
        checkpoint_and_prune()
        assert PlayedCommand.objects.count() == left
    assert verify() == []


def test_a_world_that_differs_keeps_its_log_while_it_may_and_its_difference_after(world):
    Trail.objects.all().delete()
    age_log(days=10)
    assert checkpoint_and_prune()
    assert not Checkpoint.objects.filter(world=world).exists()
    assert PlayedCommand.objects.exists()
    age_log(days=19)
    checkpoint_and_prune()
    assert not PlayedCommand.objects.exists()
    assert sections() == {"trails", "layers"}
    call_command("verify", adopt="hexes")
    assert verify() == []


def test_the_chore_checkpoints_once_a_day(world, ana):
    checkpoint_if_due()
    ana.does(world, "abandon")
    checkpoint_if_due()
    assert examine(world).commands == 1
    Checkpoint.objects.update(made_at=timezone.now() - timedelta(hours=25))
    checkpoint_if_due()
    assert examine(world).commands == 0


def test_a_checkpoint_of_another_format_is_not_guessed_at(world):
    checkpoint_and_prune()
    Checkpoint.objects.filter(world=world).update(format=0)
    assert sections() == {"checkpoint"}
