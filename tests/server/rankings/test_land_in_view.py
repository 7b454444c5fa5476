import pytest
import shapely
from shapely.affinity import translate

from territory.games import GAMES
from territory.rules.blocks import Box
from tests.support.playing import PARK, moved


def view_of(home, west, south, east, north):
    """A view whose edges are so many metres from a place."""
    (low, left), (high, right) = moved(home, west, south), moved(home, east, north)
    return Box(low, left, high, left + (right - left) % 360)


@pytest.mark.parametrize("home", [PARK, (-16.8, 179.996)])
def test_only_the_land_in_view_counts(world, settle, ana, ben, home):
    settle(ana, home, 1200)
    settle(ben, moved(home, 0, 200_000), 400)
    game, whole = GAMES[world.game], ana.me(world)["area_m2"]
    for reach in 2000, 100_000:
        seen = game.land_in(world, view_of(home, -reach, -reach, reach, reach))
        assert seen == {ana.side: pytest.approx(whole, abs=1)}
    assert game.land_in(world, Box(-90, -180, 90, 180))[ana.side] == pytest.approx(whole, abs=1)
    assert game.land_in(world, view_of(home, -900, -900, -500, -500)) == {}

    view = view_of(home, 200, -500, 700, 800)
    land = shapely.union_all([shape for _, shape in game.shapes(world, ana.side)])
    box = shapely.box(view.west, view.south, view.east, view.north)
    share = land.intersection(box.union(translate(box, -360))).area / land.area
    assert 0.1 < share < 0.6
    assert game.land_in(world, view) == {ana.side: pytest.approx(whole * share, rel=0.04)}


@pytest.mark.parametrize("world", ["practice-triangles"], indirect=True)
def test_too_many_triangles_to_cut_are_counted(world, settle, ana, monkeypatch):
    settle(ana, PARK, 1200)
    monkeypatch.setattr("territory.games.triangles.measuring.MAX_CUT", 0)
    me, seen = ana.me(world), GAMES[world.game].land_in(world, view_of(PARK, 500, 0, 600, 100))
    assert seen == {ana.side: pytest.approx(me["area_m2"] / me["triangles"], abs=1)}
