"""Undos and rollbacks in any order, and the traces that they leave: none."""

from datetime import timedelta
from importlib import import_module
from itertools import permutations

import pytest
from django.apps import apps
from django.db.models import F
from django.utils import timezone

from clans import joining, members
from territory.games import GAMES
from territory.games.base import Unlocked
from territory.models import Event, LandChange, World
from territory.moderation.models import Edit
from territory.rankings.models import Distance, Growth
from territory.rankings.profiles import history
from tests.support.moderating import around
from tests.support.playing import PARK, Person, moved, play_queued, square
from tests.support.triangles import claim, draw, settle

FAR = moved(PARK, 5000)


@pytest.fixture
def cy(db):
    return Person("cy")


def land(world):
    return GAMES[world.game].open(world.pk, Unlocked()).dump()["land"]


def credits(person, clan):
    worlds = person.api.get(f"/api/v1/clans/{clan.pk}").json()["land"]
    return {one["player"]: round(one["area_m2"]) for world in worlds for one in world["contributions"]}


def loop(person, world, corner, metres):
    person.does(world, "found", corner)
    person.does(world, "walk", *square(corner, metres))


def roll_back(mod, world, person, **more):
    return mod.edits(world, "roll_back", player=person.player.pk, **more)


def make_old(days=10):
    LandChange.objects.update(at=F("at") - timedelta(days=days))
    Growth.objects.update(hour=F("hour") - timedelta(days=days))


@pytest.mark.parametrize("order", ["".join(one) for one in permutations("abg")])
def test_two_cheats_and_a_gift_are_taken_back_in_any_order(order, practice_world, mod, ana, ben, cy):
    world = practice_world
    loop(ana, world, PARK, 400)
    honest = land(world)
    loop(ben, world, moved(PARK, -200, -200), 500)
    gift = mod.edits(world, "give", outline=around(moved(PARK, 250, 250), 120), to=cy.side)
    loop(cy, world, moved(PARK, -400, 100), 600)
    for step in order:
        mod.undoes(world, gift) if step == "g" else roll_back(mod, world, {"a": ben, "b": cy}[step])
    assert land(world) == honest


@pytest.mark.parametrize("order", [1, -1])
def test_stakes_are_rolled_back_in_any_order_and_that_is_undone(order, hexes_world, mod, ana, ben, cy):
    world = hexes_world
    world.stake = World.Stake.ANY
    world.save()
    ana.goes_out(world, square(PARK, 800))
    honest = land(world)
    ben.goes_out(world, square(moved(PARK, -400, -400), 1000))
    cy.goes_out(world, square(moved(PARK, -600, 200), 1000))
    robbed = land(world)
    assert LandChange.objects.filter(kind="stake", before=ben.side, after=cy.side).exists()
    rollbacks = [roll_back(mod, world, cheat) for cheat in [ben, cy][::order]]
    assert land(world) == honest
    for rollback in rollbacks:
        mod.undoes(world, rollback)
    assert land(world) == robbed


@pytest.mark.parametrize("order", [1, -1])
def test_a_triangle_that_two_cheats_swallowed_comes_back_in_any_order(order, triangles, mod, ana, ben, cy):
    settle(ana, triangles, PARK)
    ana.forms_clan_with(ben, cy)
    honest = land(triangles)
    for cheat, metres in (ben, 800), (cy, 1600):
        claim(cheat, triangles, PARK, moved(PARK, metres), moved(PARK, 0, metres))
    for cheat in [ben, cy][::order]:
        roll_back(mod, triangles, cheat)
    assert land(triangles) == honest


def test_a_skipped_triangle_comes_back_once_the_rival_in_its_way_is_rolled_back(triangles, mod, ana, ben):
    settle(ana, triangles, PARK)
    honest = land(triangles)
    cleared = mod.edits(triangles, "clear", outline=around(PARK, 500))
    ben.does(triangles, "found", moved(PARK, 150, 150))
    mod.undoes(triangles, cleared)
    assert land(triangles) != honest
    roll_back(mod, triangles, ben)
    assert land(triangles) == honest


def test_stolen_land_follows_a_victim_who_has_left_their_clan(practice_world, mod, ana, ben, cy):
    world = practice_world
    loop(ana, world, PARK, 400)
    honest = land(world)
    cy.forms_clan_with(ana)
    loop(ben, world, moved(PARK, -200, -200), 500)
    members.leave(ana.player)
    play_queued()
    roll_back(mod, world, ben)
    assert land(world) == honest


def test_a_rollback_leaves_no_trail_distance_credit_or_news(hexes_world, mod, ana, ben, cy):
    world, now = hexes_world, timezone.now()
    world.stake = World.Stake.ANY
    world.save()
    cy.goes_out(world, square(moved(PARK, 400, 400), 800))
    ana.does(world, "found", FAR)
    clan = ana.forms_clan_with()
    ana.run(world, [FAR, moved(FAR, 900)])
    make_old()

    def seen():
        charts = [[area for _time, area in history(world, one.side)] for one in (ana, cy)]
        return (
            land(world),
            ana.me(world)["trail_cells"],
            credits(cy, clan),
            [(max(chart), chart[-1]) for chart in charts],
            set(Distance.objects.values_list("side", "since", "metres")),
            cy.news(world).count("land_lost"),
        )

    before = seen()
    ben.does(world, "found", PARK)
    ben.goes_out(world, square(PARK, 900), ending=now - timedelta(hours=2))
    joining.join(ben.player, clan.pk)
    ben.goes_out(world, square(PARK, 1400), ending=now - timedelta(hours=1))
    ben.run(world, [PARK, moved(PARK, -900)])
    assert before[1] > 0
    assert all(old != new for old, new in zip(before, seen(), strict=True))
    for recent in LandChange.objects.filter(player=ben.player), Event.objects.all():
        recent.update(at=F("at") - timedelta(days=2))
    Growth.objects.filter(hour__gt=now - timedelta(days=1)).update(hour=F("hour") - timedelta(days=2))
    roll_back(mod, world, ben, days=7)
    assert seen() == before
    assert (ben.finish(world), "rolled_back" in ben.news(world)) == (None, True)


def test_a_rollback_in_triangles_takes_the_draft_and_the_distance(mod, ana):
    world = World.objects.get(slug="triangles")
    ana.does(world, "found", PARK)
    ana.goes_out(world, square(PARK, 1200))
    draw(ana, world, PARK)
    assert Distance.objects.exists()
    roll_back(mod, world, ana)
    assert (ana.me(world)["draft"], land(world), Distance.objects.exists()) == ([], {}, False)


@pytest.mark.parametrize("slug", ["hexes", "triangles"])
def test_an_undone_gift_leaves_the_clans_page_as_it_was(slug, mod, ana, ben):
    world = World.objects.get(slug=slug)
    ana.does(world, "found", PARK)
    ben.does(world, "found", FAR)
    clan = ana.forms_clan_with()
    before = credits(ben, clan)
    gift = mod.edits(world, "give", outline=around(FAR, 200), to=ana.side)
    given = credits(ben, clan)
    undo = mod.undoes(world, gift)
    assert credits(ben, clan) == before != given
    mod.undoes(world, undo)
    assert credits(ben, clan) == given


def test_undos_and_rollbacks_from_before_the_upgrade_count_too(practice_world, mod, ana, ben, cy):
    world = practice_world
    loop(ana, world, PARK, 400)
    honest = land(world)
    loop(ben, world, moved(PARK, -200, -200), 500)
    loop(cy, world, moved(PARK, -400, 100), 600)
    roll_back(mod, world, cy)
    mod.undoes(world, mod.edits(world, "clear", outline=around(PARK, 200)))
    void = set(LandChange.objects.filter(void=True))
    LandChange.objects.update(void=False)
    for edit in Edit.objects.all():
        edit.outcome.pop("takes_back", None)
        edit.save()
    import_module("territory.moderation.migrations.0002_taken_back").note_what_was_taken_back(apps, None)
    assert set(LandChange.objects.filter(void=True)) == void
    roll_back(mod, world, ben)
    assert land(world) == honest
