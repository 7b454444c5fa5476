import pytest

from territory.models import PlayedCommand, World
from territory.rules.sphere import distance_m
from territory.seasons import fading
from territory.seasons.models import LastVisit
from territory.verify.comparing import verify
from tests.support.playing import PARK, moved, play_queued
from tests.support.triangles import claim

from .conftest import change, pieces, warnings

FAR = moved(PARK, 20_000)


def stroll(person, world, place, **options):
    person.run(world, [place, moved(place, 40)], **options)


@pytest.mark.parametrize("home", [PARK, (-16.8, 179.99995)], ids=["inland", "antimeridian"])
def test_land_fades_where_nobody_goes_a_week_after_the_warning(ana, world, later, home):
    change(world, found_every_hours=None)
    kept, left = home, moved(home, 0, 20_000)
    ana.does(world, "found", kept, left)
    both = pieces(world, ana.side)
    later(days=34)
    stroll(ana, world, moved(kept, 900))
    later(hours=23)
    assert "fading" not in ana.news(world)
    later(hours=1)
    (warning,) = [event for event in ana.events(world) if event["kind"] == "fading"]
    assert distance_m((warning["lat"], warning["lng"]), left) < 150
    assert "7" in warning["message"]
    later(days=4)
    (standing,) = warnings(ana, world)
    assert (standing["lng"], standing["message"][-18:]) == (warning["lng"], "Time left: 3\xa0days.")
    later(days=3)
    assert pieces(world, ana.side) == both
    later(hours=1)
    assert pieces(world, ana.side) == both / 2
    assert distance_m(tuple(ana.me(world)["home"].values()), kept) < 1100
    assert [ana.news(world).count(kind) for kind in ("fading", "faded")] == [1, 1]
    assert warnings(ana, world) == []
    assert verify() == []


def test_a_clanmates_visit_saves_land_and_a_rivals_or_a_drive_does_not(ana, ben, world, later):
    change(world, found_every_hours=None)
    ana.does(world, "found", PARK, FAR)
    both = pieces(world, ana.side)
    later(days=35)
    stroll(ben, world, moved(FAR, 500))
    ana.run(world, [moved(FAR, 600, -9000), moved(FAR, 600, 9000)], speed=15, spacing=100)
    later(days=1)
    assert LastVisit.objects.filter(warned_at=None).count() == 0
    ana.forms_clan_with(ben)
    later(days=41)
    stroll(ben, world, moved(PARK, 500))
    later(days=8)
    assert pieces(world, ana.side) == both / 2
    assert verify() == []


def test_a_visit_at_the_last_minute_counts_and_the_page_says_what_is_at_stake(ana, world, later, client):
    ana.does(world, "found", PARK)
    later(days=35)
    client.force_login(ana.player)
    assert f"/play/{world.slug}#15/35.01" in client.get(f"/play/{world.slug}/seasons").text
    later(days=6, hours=23, minutes=59)
    stroll(ana, world, moved(PARK, 500))
    later(days=20)
    assert pieces(world, ana.side)
    assert warnings(ana, world) == []
    client.force_login(ana.player)
    assert "None of your land is about to fade." in client.get(f"/play/{world.slug}/seasons").text


def test_after_a_long_outage_the_warning_still_comes_first(ana, world, later):
    ana.does(world, "found", PARK)
    later(days=200)
    later(days=6)
    assert ana.news(world) == ["founded", "fading"]
    later(days=2)
    assert pieces(world, ana.side) == 0


def test_switching_fading_off_voids_its_warnings(ana, world, later):
    ana.does(world, "found", PARK)
    later(days=36)
    change(world, fade_days=None)
    later(days=100)
    change(world, fade_days=42)
    later(hours=1)
    assert ana.news(world) == ["founded", "fading", "fading"]


def test_nobody_is_warned_of_land_already_lost(ana, ben, hexes_world, later):
    change(hexes_world, found_loss_percent=None)
    ana.does(hexes_world, "found", PARK)
    later(days=10)
    ben.does(hexes_world, "found", PARK)
    later(days=26)
    assert ana.news(hexes_world) == ["founded", "land_lost"]
    assert set(LastVisit.objects.values_list("side_id", flat=True)) == {ben.side}


def test_a_triangle_move_is_a_visit_and_overlaps_fade_one_command_at_a_time(ana, later, monkeypatch):
    world = World.objects.get(slug="triangles")
    change(world, max_speed_kmh=None)
    ana.does(world, "found", PARK)
    for east, north in ((400, 300), (300, 400)):
        claim(ana, world, PARK, moved(PARK, east), moved(PARK, 0, north))
    later(days=41)
    ana.does(world, "p1", PARK)
    later(days=35)
    assert pieces(world, ana.side) == 3
    monkeypatch.setattr(fading, "LOTS_AT_ONCE", 2)
    area_m2 = ana.me(world)["area_m2"]
    later(days=8)
    lost = [event["data"]["area_m2"] for event in ana.events(world) if event["kind"] == "faded"]
    assert (pieces(world, ana.side), sum(lost)) == (0, pytest.approx(area_m2, abs=2))
    assert verify() == []


def test_commands_queued_twice_warn_once(ana, world, later):
    ana.does(world, "found", PARK)
    change(world, fade_days=None)
    later(days=36)
    change(world, fade_days=42)
    fading.queue_fading()
    fading.queue_fading()
    play_queued()
    assert PlayedCommand.objects.filter(kind=fading.WARN, result="played").count() == 2
    assert ana.news(world) == ["founded", "fading"]


def test_practice_land_never_fades(ana, practice_world, later):
    ana.does(practice_world, "found", PARK)
    later(days=100)
    later(days=100)
    assert ana.news(practice_world) == ["founded"]
