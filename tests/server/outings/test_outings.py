"""From a first run to its land, through the API."""

from datetime import timedelta

import pytest
from django.utils import timezone

from territory.models import LandChange, World
from territory.rankings.models import ALL_TIME, Distance
from territory.shards.signals import rolled_back
from territory.verify.comparing import examine
from tests.support.playing import PARK, moved, play_queued, square, track
from trails.logbook import deleting
from trails.models import StoredFix
from trails.outings.models import Outing

LOOP = square(PARK, 1200)


def ago(**time):
    return timezone.now() - timedelta(**time)


def walked(side):
    return sum(Distance.objects.filter(side_id=side, since=ALL_TIME).values_list("metres", flat=True))


def test_a_first_run_wins_land_with_no_base(ana, hexes_world):
    ana.run(hexes_world, LOOP)
    assert ana.me(hexes_world)["cells"] == 0
    outing = ana.finish(hexes_world)
    me = ana.me(hexes_world)
    assert 1.3e6 < outing["gained_m2"] < 1.6e6
    assert (me["area_m2"], me["pending"], me["trail_cells"]) == (outing["gained_m2"], 0, 0)
    assert (outing["metres"], outing["why"], outing["taken_m2"]) == (pytest.approx(4800, abs=5), None, 0)
    assert (len(outing["route"]), len(outing["bridges"]), len(outing["doorsteps"])) == (1, 1, 1)
    assert outing["land"]["type"] == "Polygon"
    assert [row["id"] for row in ana.outings(hexes_world)] == [outing["id"]]
    assert examine(hexes_world).differences == []


def test_pending_counts_a_stake_from_the_moment_that_it_is_sure(ana, hexes_world, later):
    ana.run(hexes_world, LOOP, ending=ago(hours=1))
    assert (ana.me(hexes_world)["pending"], ana.outings(hexes_world)) == (1, [])
    later(seconds=6)
    me = ana.me(hexes_world)
    assert (me["pending"], me["area_m2"]) == (0, ana.outings(hexes_world)[0]["gained_m2"])
    assert me["cells"] > 600


def test_finishing_twice_gives_the_same_outing_and_one_distance(ana, hexes_world):
    outing = ana.goes_out(hexes_world, LOOP)
    distance = walked(ana.side)
    assert (ana.finish(hexes_world), walked(ana.side)) == (outing, distance)


def test_a_short_walk_is_told_why_it_is_no_outing(ana, hexes_world):
    ana.goes_out(hexes_world, LOOP, ending=ago(minutes=5))
    ana.run(hexes_world, [PARK, moved(PARK, 150)])
    ended = ana.api.post("/api/v1/worlds/hexes/outings/end").json()
    assert (ended["outing"], ended["why"]["reason"], len(ana.outings(hexes_world))) == (None, "too_short", 1)


def test_the_page_is_told_what_finishing_now_would_gain(ana, hexes_world):
    def now():
        return ana.api.get("/api/v1/worlds/hexes/outings/open").json()["outing"]

    fixes = track(LOOP)
    assert now() is None
    ana.send(hexes_world, fixes[:-100])
    halfway = now()
    ana.send(hexes_world, fixes[-100:])
    play_queued()
    whole = now()
    assert 0 < halfway["gain_m2"] < whole["gain_m2"] / 5
    assert (whole["in_doorstep"], whole["why"], whole["metres"]) == (True, None, pytest.approx(4800, abs=5))
    assert ana.me(hexes_world)["cells"] == 0
    assert (ana.finish(hexes_world)["gained_m2"], now()) == (whole["gain_m2"], None)


def test_the_same_loop_again_renews_and_says_so(ana, hexes_world):
    first = ana.goes_out(hexes_world, LOOP, ending=ago(hours=2))
    ana.goes_out(hexes_world, LOOP, ending=ago(hours=1))
    third = ana.goes_out(hexes_world, LOOP)
    assert (third["gained_m2"], third["why"]["reason"]) == (0, "already_yours")
    assert third["renewed_m2"] == pytest.approx(ana.me(hexes_world)["area_m2"], abs=2)
    assert first["renewed_m2"] == 0


def test_a_rivals_ground_is_left_and_the_runner_is_told_what_would_work(ana, ben, hexes_world):
    ben.goes_out(hexes_world, square(moved(PARK, -900, -900), 3000))
    outing = ana.goes_out(hexes_world, LOOP)
    assert (outing["gained_m2"], outing["why"]["reason"]) == (0, "rival")


@pytest.mark.parametrize(("days", "takes"), [(0, True), (2, False)])
def test_only_a_fresh_outing_can_stake_a_rivals_land(ana, ben, hexes_world, days, takes):
    hexes_world.stake = World.Stake.ANY
    hexes_world.save()
    ben.goes_out(hexes_world, square(moved(PARK, 600, -900), 3000))
    outing = ana.goes_out(hexes_world, LOOP, ending=ago(days=days))
    assert (outing["taken_m2"] > 0, outing["gained_m2"] > outing["taken_m2"]) == (takes, True)


def test_where_stakes_are_off_or_the_game_has_none_an_outing_has_its_figures(ana, hexes_world):
    hexes_world.stake = World.Stake.OFF
    hexes_world.save()
    told = [ana.goes_out(world, LOOP) for world in (hexes_world, World.objects.get(slug="triangles"))]
    assert [(round(one["metres"], -2), one["gained_m2"], one["why"]["reason"]) for one in told] == [
        (4800, 0, "trails_only"),
        (4800, 0, "no_triangle"),
    ]
    assert len(ana.doorsteps()) == 1


def test_a_run_that_ends_far_off_takes_its_path_and_says_why_no_more(ana, hexes_world):
    outing = ana.goes_out(hexes_world, LOOP[:4])
    assert 0 < outing["gained_m2"] < 2e5
    assert [note["reason"] for note in outing["notes"]] == ["open_ends"]
    assert "1200 m" in outing["notes"][0]["message"]


def test_an_outing_that_reopens_is_one_outing_with_the_whole_land(ana, ben, hexes_world, later):
    fixes = track(LOOP, ending=ago(minutes=10))
    ana.send(hexes_world, fixes[:130])
    later(seconds=6)
    (early,) = ana.outings(hexes_world)
    ana.send(hexes_world, fixes[130:])
    whole = ana.finish(hexes_world)
    assert (whole["id"], len(ana.outings(hexes_world)), len(ana.doorsteps())) == (early["id"], 1, 1)
    assert whole["gained_m2"] == ana.me(hexes_world)["area_m2"] > 1.3e6
    assert walked(ana.side) == pytest.approx(Outing.objects.get().public_metres)


def test_distance_is_public_only_at_the_end_and_without_doorsteps(ana, ben, hexes_world):
    clan = ana.forms_clan_with(ben)
    ana.run(hexes_world, LOOP)
    assert not Distance.objects.exists()
    ana.finish(hexes_world)
    assert 4800 - 1030 < walked(f"player:{ana.player.pk}") == walked(f"clan:{clan.pk}") < 4800 - 200


def test_deleting_an_outing_takes_its_route_and_distance_and_leaves_the_land(ana, ben, hexes_world):
    fixes = track(LOOP)
    ana.send(hexes_world, fixes)
    outing = ana.finish(hexes_world)
    address = f"/api/v1/worlds/hexes/outings/{outing['id']}"
    assert (ben.api.get(address).status_code, ben.api.delete(address).status_code) == (404, 404)
    assert ana.api.delete(address).status_code == 204
    assert not any(model.objects.exists() for model in (Outing, StoredFix, Distance))
    assert ana.me(hexes_world)["area_m2"] == outing["gained_m2"]
    assert [one["reason"] for one in ana.send(hexes_world, fixes).json()["ignored"]] == ["duplicate"]


def test_what_gained_nothing_can_be_released_and_played_again(ana, hexes_world):
    fixes = track(LOOP)
    World.objects.update(stake="off")
    ana.send(hexes_world, fixes)
    assert ana.finish(hexes_world)["gained_m2"] == 0
    deleting.release(hexes_world, ana.player.pk, "api")
    World.objects.update(stake="neutral")
    ana.send(hexes_world, fixes)
    assert ana.finish(hexes_world)["gained_m2"] > 1.3e6
    deleting.release(hexes_world, ana.player.pk, "api")
    assert walked(ana.side) == Outing.objects.get().public_metres


def test_a_rollback_takes_back_distances_and_the_open_outing(ana, hexes_world):
    done = ana.goes_out(hexes_world, LOOP, ending=ago(hours=1))
    ana.run(hexes_world, square(moved(PARK, 5000), 1200))
    rolled_back.send(None, world_id=hexes_world.pk, player_id=ana.player.pk, since=ago(minutes=1))
    changes = LandChange.objects.count()
    assert (ana.finish(hexes_world), LandChange.objects.count(), walked(ana.side)) == (None, changes, 0)
    assert ana.outing(hexes_world, done["id"])["why"]["reason"] == "taken_back"


def test_the_list_is_paged_newest_first(ana, hexes_world, monkeypatch):
    monkeypatch.setattr("trails.logbook.api.PAGE", 2)
    keys = [ana.goes_out(hexes_world, [PARK, moved(PARK, 300)], ending=ago(hours=n))["id"] for n in (3, 2, 1)]
    first = ana.api.get("/api/v1/worlds/hexes/outings").json()
    second = ana.api.get(first["next"]).json()
    assert ([row["id"] for row in first["outings"] + second["outings"]], second["next"]) == (keys[::-1], None)
