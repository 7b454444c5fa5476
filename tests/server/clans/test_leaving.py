"""What becomes of a member's land and distance when they leave."""

from datetime import datetime
from itertools import combinations

import pytest

from clans import charter, joining, members
from clans.sides import clan_key, side_key
from config.lib.times import moment
from territory.games import GAMES
from territory.models import Standing, World
from territory.rankings.models import ALL_TIME, Distance
from territory.verify.comparing import verify
from tests.support import triangles
from tests.support.moderating import Moderator, around
from tests.support.people import end_cool_downs
from tests.support.playing import PARK, Person, moved, play_queued, square

FAR = moved(PARK, 3000)


@pytest.fixture(params=["practice", "practice-triangles"])
def world(request, db):
    world = World.objects.get(slug=request.param)
    yield world
    assert verify() == []
    if world.game == "triangles":
        shapes = combinations(GAMES[world.game].shapes(world), 2)
        assert not [1 for (one, a), (other, b) in shapes if one != other and a.intersects(b)]


def take(person, world, home, metres):
    """Takes land to the north-east of own land."""
    if world.game == "triangles":
        triangles.claim(person, world, home, moved(home, metres), moved(home, 0, metres))
    else:
        person.does(world, "jump", home)
        person.does(world, "walk", *square(home, metres))


def settle(person, world, home):
    person.does(world, "found", home)
    take(person, world, home, 400)
    return area(person, world)


def area(person, world):
    return person.me(world)["area_m2"]


def leave(person):
    members.leave(person.player)
    play_queued()


def test_an_expelled_member_gets_their_land_back_and_is_told_why(world, ana, ben):
    own = [settle(ana, world, PARK), settle(ben, world, FAR)]
    clan = ana.forms_clan_with(ben)
    members.expel(ana.player, clan.pk, ben.player.pk)
    play_queued()
    assert [area(ana, world), area(ben, world)] == pytest.approx(own, abs=1)
    assert ben.events(world)[-1]["message"].startswith(f"You were expelled from {clan}. The ")
    assert ana.events(world)[-1]["message"].startswith("ben is no longer in the clan")


def test_what_was_captured_for_the_clan_stays_even_round_what_was_brought(world, ana, ben):
    brought = settle(ben, world, PARK)
    ana.forms_clan_with(ben)
    take(ben, world, PARK, 900)
    held = area(ana, world)
    leave(ben)
    assert area(ben, world) == pytest.approx(brought, abs=1)
    assert area(ana, world) == pytest.approx(held - brought, rel=0.005)


def test_land_follows_its_owner_through_several_clans(world, ana, ben):
    brought, cy = settle(ben, world, PARK), Person("cy")
    for leader in ana, cy:
        end_cool_downs()
        leader.forms_clan_with(ben)
        assert area(leader, world) == pytest.approx(brought, abs=1)
        leave(ben)
        assert [area(leader, world), area(ben, world)] == pytest.approx([0, brought], abs=1)


def test_disbanding_returns_what_was_brought_and_frees_the_rest(world, ana, ben):
    own = [settle(ana, world, PARK), settle(ben, world, FAR)]
    clan = ana.forms_clan_with(ben)
    take(ben, world, FAR, 900)
    charter.disband(ana.player, clan.pk)
    play_queued()
    assert [area(ana, world), area(ben, world)] == pytest.approx(own, abs=1)
    assert set(Standing.objects.filter(pieces__gt=0).values_list("side", flat=True)) == {ana.side, ben.side}


def test_what_the_clan_has_lost_does_not_come_back(world, ana, ben):
    brought = settle(ben, world, PARK)
    ana.forms_clan_with(ben)
    Moderator().edits(world, "clear", outline=around(moved(PARK, 150, 150), 60))
    left = area(ana, world)
    leave(ben)
    assert 0 < area(ben, world) == pytest.approx(left, abs=1)
    assert (left < brought, area(ana, world)) == (True, 0)


def test_a_rollback_of_a_leaver_takes_all_their_land_from_both_sides(world, ana, ben):
    honest = settle(ana, world, FAR)
    settle(ben, world, PARK)
    ana.forms_clan_with(ben)
    take(ben, world, PARK, 900)
    leave(ben)
    Moderator().edits(world, "roll_back", player=ben.player.pk)
    assert [area(ana, world), area(ben, world)] == pytest.approx([honest, 0], abs=1)


@pytest.mark.parametrize("slug", ["hexes", "triangles"])
def test_whoever_is_left_without_land_is_told_when_they_can_found(slug, ana, ben):
    world, clan = World.objects.get(slug=slug), ana.forms_clan_with(ben)
    ben.does(world, "found", PARK)
    members.expel(ana.player, clan.pk, ben.player.pk)
    play_queued()
    time = moment(datetime.fromisoformat(ben.me(world)["found_after"]))
    assert ben.events(world)[-1]["message"] == (
        f"You were expelled from {clan}. It held no land here that you had brought. "
        f"You can found a base again on {time}."
    )


def test_the_newcomers_shield_comes_back_with_the_land(hexes_world, ana, ben):
    hexes_world.found_loss_percent = None
    hexes_world.save()
    ben.does(hexes_world, "found", PARK)
    ana.forms_clan_with(ben)
    leave(ben)
    assert ana.move(hexes_world, "found", PARK).json()["reason"] == "protected"
    assert verify() == []


@pytest.mark.parametrize("slug", ["hexes", "triangles"])
def test_distance_goes_to_the_clan_for_which_it_was_walked(slug, ana, ben):
    world, cy = World.objects.get(slug=slug), Person("cy")
    first, second = ana.forms_clan_with(ben), cy.forms_clan_with()
    ben.run(world, square(PARK, 1200))
    leave(ben)
    end_cool_downs()
    joining.join(ben.player, second.pk)
    ben.finish(world)
    walked = dict(Distance.objects.filter(since=ALL_TIME).values_list("side", "metres"))
    assert walked == dict.fromkeys([side_key(ben.player.pk), clan_key(first.pk)], walked[clan_key(first.pk)])


def test_a_walk_from_before_joining_counts_for_no_clan(hexes_world, ana, ben):
    ben.run(hexes_world, square(PARK, 1200))
    ana.forms_clan_with(ben)
    ben.finish(hexes_world)
    assert set(Distance.objects.values_list("side", flat=True)) == {side_key(ben.player.pk)}
