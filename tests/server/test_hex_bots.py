from random import Random

from territory.bots.playing import move_bots
from territory.models import PlayedCommand, Standing
from tests.support.playing import PARK, moved, play_queued


def watch(world, seconds, district="here", place=PARK):
    random = Random(1)
    for _ in range(seconds):
        move_bots(world.pk, district, place, random)
        play_queued()


def test_bots_found_and_capture_by_ordinary_moves(practice_world):
    watch(practice_world, 40)
    assert [standing.pieces > 19 for standing in Standing.objects.all()] == [True] * 3
    assert set(PlayedCommand.objects.values_list("kind", flat=True)) == {"found", "abandon", "jump", "walk"}


def test_two_districts_have_different_bots(practice_world):
    watch(practice_world, 1)
    watch(practice_world, 1, "there", moved(PARK, 9000))
    assert Standing.objects.count() == 6


def test_bots_leave_a_beginner_alone(ana, practice_world):
    ana.does(practice_world, "found", moved(PARK, -600))
    ana.does(practice_world, "walk", moved(PARK, 600))
    before = ana.me(practice_world)
    watch(practice_world, 60)
    assert ana.me(practice_world) == before
