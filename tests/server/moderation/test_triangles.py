from datetime import timedelta
from itertools import combinations

import pytest
from django.db.models import F

from territory.games import GAMES
from territory.games.base import Unlocked
from territory.models import LandChange
from tests.support.moderating import around, end_the_season
from tests.support.playing import PARK, moved
from tests.support.triangles import claim, draw, refused, settle

FAR = moved(PARK, 1000)
INSIDE = moved(PARK, 150, 150)


@pytest.fixture
def world(triangles, ana, ben):
    settle(ana, triangles, PARK)
    settle(ben, triangles, FAR)
    yield triangles
    shapes = list(GAMES[triangles.game].shapes(triangles))
    assert not [1 for (one, a), (other, b) in combinations(shapes, 2) if one != other and a.intersects(b)]


def state(world):
    return GAMES[world.game].open(world.pk, Unlocked()).dump()


def held(world, *people):
    return [one.me(world)["triangles"] for one in people]


def test_reassigning_takes_the_triangles_that_touch_along(world, mod, ana, ben):
    before, (anas, bens) = state(world), held(world, ana, ben)
    area = ana.me(world)["area_m2"]
    assert anas > 1
    edit = mod.edits(world, "give", outline=around(INSIDE, 10), to=ben.side)
    assert held(world, ana, ben) == [0, anas + bens]
    assert ben.me(world)["area_m2"] == pytest.approx(2 * area, rel=1e-3)
    mod.undoes(world, edit)
    assert state(world) == before


def test_deleting_takes_only_what_the_area_touches(world, mod, ana):
    before, (anas,) = state(world), held(world, ana)
    edit = mod.edits(world, "clear", outline=around(INSIDE, 10))
    assert held(world, ana) == [anas - 1]
    assert [one["title"] for one in mod.history(world, INSIDE)["history"]] == [
        "Clear land",
        "Triangle closed",
    ]
    mod.undoes(world, edit)
    assert state(world) == before


def test_reshaping_stops_short_of_a_rival(world, mod, ana):
    before, area = state(world), ana.me(world)["area_m2"]
    piece = mod.history(world, INSIDE)["handles"][0]["piece"]

    def reaching(metres):
        return {"piece": piece, "outline": [PARK, moved(PARK, metres), moved(PARK, 0, 400)]}

    assert mod.refused(world, "reshape", **reaching(1100)) == "meets_rival"
    assert mod.refused(world, "reshape", piece=piece, outline=around(PARK, 50)) == "bad_outline"
    assert mod.refused(world, "reshape", **reaching(600) | {"piece": "abcd"}) == "required"
    edit = mod.edits(world, "reshape", **reaching(600))
    assert ana.me(world)["area_m2"] == pytest.approx(area + 200 * 400 / 2, rel=0.01)
    assert mod.refused(world, "reshape", **reaching(700)) == "gone"
    mod.undoes(world, edit)
    assert state(world) == before


def test_undo_skips_a_triangle_where_a_rival_has_built_since(world, mod, ana, ben):
    (anas,) = held(world, ana)
    edit = mod.edits(world, "clear", outline=around(PARK, 500))
    claim(ben, world, FAR, moved(PARK, 200, 50), moved(PARK, 200, 150))
    preview = mod.preview(world, "undo", target=edit["id"])
    assert preview["summary"]["notes"][0] == "Skipped, as changed since: 1 (triangles)."
    mod.undoes(world, edit)
    assert held(world, ana) == [anas - 1]


def test_drafts_are_cleared_and_put_back(world, mod, ana):
    draw(ana, world, PARK, moved(PARK, -300))
    before = state(world)
    edit = mod.edits(world, "sweep", outline=around(moved(PARK, -200), 20))
    assert not ana.me(world)["draft"]
    mod.undoes(world, edit)
    assert state(world) == before


def test_no_triangle_may_touch_a_zone_until_it_is_removed(world, mod, ana):
    zone = mod.edits(world, "protect", outline=around(moved(PARK, -200), 20))
    draw(ana, world, PARK)
    assert refused(ana, world, "p2", moved(PARK, -300)) == "protected"
    mod.edits(world, "unprotect", target=zone["id"])
    ana.does(world, "p2", moved(PARK, -300))
    assert mod.refused(world, "undo", target=zone["id"]) == "all_changed"


def test_a_rollback_removes_one_players_triangles_and_is_undone(world, mod, ana, ben):
    before, (anas,) = state(world), held(world, ana)
    rollback = mod.edits(world, "roll_back", player=ben.player.pk)
    assert held(world, ana, ben) == [anas, 0]
    mod.undoes(world, rollback)
    assert state(world) == before


def test_a_rollback_stops_at_the_start_of_the_season(world, mod, ana):
    """Or it would put back the small triangles that one of last season's had swallowed."""
    LandChange.objects.update(at=F("at") - timedelta(days=10))
    claim(ana, world, PARK, moved(PARK, 800), moved(PARK, 0, 800))
    assert LandChange.objects.filter(before=ana.side).exists()
    end_the_season(world)
    assert mod.edits(world, "roll_back", player=ana.player.pk, days=7)["summary"]["rows"] == []
    assert held(world, ana) == [0]
