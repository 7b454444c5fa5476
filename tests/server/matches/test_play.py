"""A match from its start to the deletion of its guests."""

import csv
from datetime import timedelta

import pytest
from django.utils import timezone
from rest_framework.test import APIClient

from players.models import Player
from territory.models import Doorstep, LandChange, PlayedCommand, Trail, World
from territory.rankings.models import Distance
from territory.verify.comparing import examine
from tests.server.privacy.conftest import do_chores, tables_holding
from tests.support.matches import Game
from tests.support.playing import PARK, moved, play_queued, square, track
from trails.models import StoredFix
from trails.outings.models import Outing

WEST, EAST = moved(PARK, -200), moved(PARK, 200)


@pytest.fixture
def game(ana, monkeypatch):
    """Red's base is to the west and Blue's to the east."""
    monkeypatch.setattr("territory.rules.matches.field.Field.fair_bases", lambda *_: ([WEST, EAST], 1))
    return Game(ana.api)


def reasons(receipt):
    return {one["reason"] for one in receipt["ignored"]}


def test_only_what_is_walked_while_the_clock_runs_counts(game, later):
    aki, start = game.guest(0, "Aki"), game.areas
    assert start[0] == pytest.approx(start[1], rel=0.001)
    assert start[0] > 1500
    assert [team["rank"] for team in game.read()["teams"]] == [1, 1]
    assert reasons(aki.run(game.world, square(WEST, 100))) == {"not_running"}

    later()  # From here the clock moves only when told.
    at = timezone.now() + timedelta(minutes=10)
    assert game.does("start", at=at.isoformat())["state"] == "lobby"
    later(minutes=10, seconds=1)
    assert game.read()["state"] == "running"
    aki.run(game.world, square(WEST, 100), ending=timezone.now() - timedelta(seconds=2))
    assert game.areas == start

    later(minutes=5)
    aki.run(game.world, square(WEST, 100))
    won = game.areas
    assert won[0] > start[0] + 9000

    left = game.does("pause")["seconds_left"]
    later(minutes=40)
    assert reasons(aki.run(game.world, square(WEST, -100))) == {"not_running"}
    assert game.does("resume")["seconds_left"] == left == pytest.approx(1499, abs=1)
    assert game.does("extend", minutes=5)["seconds_left"] == pytest.approx(left + 300)

    later(minutes=30, seconds=20)
    assert (game.read()["state"], game.read()["final"], game.areas) == ("finished", False, won)
    in_time = timezone.now() - timedelta(seconds=30)
    aki.run(game.world, square(WEST, -100), ending=in_time)
    last = game.areas
    assert last[0] > won[0] + 9000

    later(minutes=1)
    too_late = aki.run(game.world, square(WEST, 150), ending=in_time - timedelta(minutes=10))
    assert (reasons(too_late), game.read()["final"], game.areas) == ({"not_running"}, True, last)
    assert [team["rank"] for team in game.read()["teams"]] == [1, 2]
    assert not examine(game.world).differences


@pytest.mark.parametrize("up_until_s", [-120, 5])
def test_after_an_outage_across_the_end_the_phones_still_have_their_minute(game, later, up_until_s):
    aki, start = game.guest(0, "Aki"), game.areas
    later()
    game.does("start")
    in_time = timezone.now() + timedelta(minutes=30, seconds=-1)
    later(minutes=30, seconds=up_until_s)
    later(minutes=20, down=True)
    later(seconds=59)
    assert (game.read()["state"], game.read()["final"]) == ("finished", False)
    aki.run(game.world, square(WEST, 100), ending=in_time)
    won = game.areas
    assert won[0] > start[0] + 9000
    assert reasons(aki.run(game.world, square(WEST, -100))) == {"not_running"}
    later(seconds=2)
    assert (game.read()["final"], game.areas) == (True, won)


def test_the_way_walked_in_a_pause_lays_nothing_and_standing_still_loses_nothing(game, later):
    aki, bo = game.guest(0, "Aki"), game.guest(1, "Bo")
    game.does("start")
    later(minutes=2)
    aki.run(game.world, [WEST, moved(WEST, 0, 100)])
    bo.run(game.world, [EAST, moved(EAST, 0, 100)])
    laid = aki.me(game.world)["trail_cells"], bo.me(game.world)["trail_cells"]
    later(seconds=1)
    game.does("pause")
    later(minutes=5)
    game.does("resume")
    later(seconds=40)
    aki.run(game.world, [moved(WEST, 150, 100), moved(WEST, 150, 200)])
    bo.run(game.world, [moved(EAST, 0, 110), moved(EAST, 0, 200)])
    assert aki.me(game.world)["trail_cells"] == laid[0] > 0
    assert bo.me(game.world)["trail_cells"] >= laid[1] + 4


def test_a_base_outlasts_being_surrounded_and_a_whole_match_is_told(game, later):
    aki, bo = game.guest(0, "=1+1;@x"), game.guest(1, "Bo")
    base = game.areas[1]
    assert aki.move(game.world, "found", PARK).json()["reason"] == "no_founding"
    game.does("start")
    later(minutes=3)
    bo.run(game.world, square(EAST, 60))
    later(minutes=1)
    bo.run(game.world, [EAST, moved(EAST, 0, -150)])
    later(minutes=10)
    ring = [moved(PARK, east, north) for east, north in ((-200, -110), (300, -110), (300, 110), (-200, 110))]
    aki.run(game.world, [WEST, *ring, WEST], speed=5)
    assert game.areas[1] == base
    later(minutes=1)
    bo.run(game.world, [moved(EAST, 0, -150), EAST, moved(EAST, 60)])
    assert Trail.objects.filter(world=game.world).exists()
    assert APIClient().get(f"{game.path}/timelapse{game.watching}").status_code == 409
    game.does("finish")
    later(minutes=2)
    assert not Trail.objects.filter(world=game.world).exists()

    results = game.read("results")
    (red, blue), (his, _hers) = results["teams"], results["players"]
    assert red["taken_m2"] == blue["lost_m2"] == blue["gained_m2"] > 0
    assert (red["cuts"], red["captures"], his["cuts"], his["gained_m2"]) == (1, 1, 1, red["gained_m2"])
    assert his["metres"] == pytest.approx(1440, rel=0.03)
    rows = list(csv.reader(game.api.get(f"{game.path}/results.csv").content.decode("utf-8-sig").splitlines()))
    assert [row[:3] for row in rows[1:]] == [
        ["1", "Red", ""],
        ["", "Red", "'=1+1;'@x"],
        ["2", "Blue", ""],
        ["", "Blue", "Bo"],
    ]

    film = APIClient().get(f"{game.path}/timelapse{game.watching}").json()
    owners = {shape: team for frame in film["frames"] for shape, team in frame["land"]}
    assert (len(film["frames"]), len(film["frames"][0]["land"])) == (121, 14)
    assert film["frames"][-1]["scores"] == pytest.approx(game.areas, abs=1)
    assert list(owners.values()).count(red["id"]) == aki.me(game.world)["cells"]
    assert {trail["team"] for frame in film["frames"] for trail in frame["trails"]} == {red["id"], blue["id"]}
    assert not (Outing.objects.exists())
    assert not (Doorstep.objects.exists())
    assert not (Distance.objects.exists())

    walked = repr(StoredFix.objects.filter(player=aki.player).order_by("-lat")[0].lat)[:11]
    assert tables_holding(walked)
    later(days=6)
    do_chores()
    assert game.read("results") == results
    later(days=1)
    do_chores()
    do_chores()
    assert game.read("results") == results | {
        "teams": [team | {"players": 0} for team in (red, blue)],
        "players": [],
    }
    assert not tables_holding(walked, "=1+1", aki.player.username)
    assert not PlayedCommand.objects.filter(world=game.world).exists()
    assert list(Player.objects.values_list("username", flat=True)) == ["ana"]
    assert not any(frame["trails"] for frame in game.read("timelapse")["frames"])
    assert not examine(game.world).differences


def test_a_regular_plays_for_the_team_and_keeps_clan_land_and_doorsteps(game, ana, ben, hexes_world, later):
    ben.does(hexes_world, "found", moved(PARK, 3000))
    clan = ana.forms_clan_with(ben)
    Doorstep.objects.create(player=ben.player, key=1, lat=WEST[0], lng=WEST[1], used_at=timezone.now())
    before, start = ben.me(hexes_world), game.areas
    joined = game.scan(0, "Benny", ben.api).json()
    mate = game.guest(0, "Aki")
    assert (joined["token"], joined["me"]["guest"]) == (ben.token, False)
    game.does("start")
    later(minutes=5)
    ben.run(game.world, square(WEST, 100))
    assert game.areas[0] > start[0] + 9000
    assert mate.events(game.world)[0]["message"].startswith("Benny took")
    assert mate.api.get(f"/api/v1/worlds/{game.world.slug}/players/{ben.player.pk}").status_code == 404
    assert ben.me(game.world)["side"] == game.teams[0]["side"]
    assert game.world.slug not in [world["slug"] for world in ben.api.get("/api/v1/worlds").json()]

    walked = game.read("results")["teams"][0]["metres"]
    game.does(f"players/{joined['me']['id']}", "patch", team=game.teams[1]["id"])
    assert ben.me(game.world)["side"] == game.teams[1]["side"]
    assert [team["metres"] for team in game.read("results")["teams"]] == [walked, 0]
    game.does("finish")
    game.does("guests", "delete")
    assert mate.api.get(game.path).status_code == 401
    assert not StoredFix.objects.exists()
    do_chores()
    do_chores()
    assert not PlayedCommand.objects.filter(world=game.world).exists()
    assert (ben.me(hexes_world), ben.side) == (before, f"clan:{clan.pk}")
    assert not examine(game.world).differences


def test_a_match_of_triangles(ana, later):
    game = Game(ana.api, game="triangles", teams=["Red", "Blue", "Green"])
    aki, start = game.guest(0, "Aki"), game.areas
    assert [team["rank"] for team in game.read()["teams"]] == [1, 1, 1]
    game.does(f"teams/{game.teams[0]['id']}", "patch", base={"lat": PARK[0], "lng": PARK[1]})
    assert game.areas == pytest.approx(start, abs=1)
    assert aki.move(game.world, "p1", PARK).json()["reason"] == "not_started"
    game.does("start")
    for do, place in ("p1", PARK), ("p2", moved(PARK, 100)), ("p3", moved(PARK, 0, 100)), ("close", PARK):
        later(minutes=1)
        aki.does(game.world, do, place)
    assert aki.move(game.world, "p1", PARK, key="sent twice").status_code == 200
    game.does("pause")
    assert aki.move(game.world, "p1", PARK, key="sent twice").status_code == 200
    assert aki.move(game.world, "p2", moved(PARK, -50)).json()["reason"] == "paused"
    later(days=1)
    later(minutes=2)
    assert aki.move(game.world, "p2", moved(PARK, -50)).json()["reason"] == "finished"
    assert aki.me(game.world)["draft"] == []
    assert game.read("results")["players"][0]["gained_m2"] == pytest.approx(4700, rel=0.05)
    frames = game.read("timelapse")["frames"]
    assert [len(frames[0]["land"]), sum(len(frame["land"]) for frame in frames)] == [3, 4]
    assert not examine(game.world).differences


@pytest.mark.parametrize("kind", ["hexes", "triangles"])
def test_on_the_largest_field_all_teams_begin_level(ana, kind):
    game = Game(ana.api, game=kind, teams=list("ABCDEFGHIJKL"), lat=60, radius_m=5000)
    assert {team["rank"] for team in game.read()["teams"]} == {1}


def test_bases_move_and_no_go_areas_are_not_played(ana, later):
    game = Game(ana.api)
    red, start = f"{game.path}/teams/{game.teams[0]['id']}", game.areas
    for lat, lng in moved(PARK, 900), moved(game.bases[1], 40):
        assert ana.api.patch(red, {"base": {"lat": lat, "lng": lng}}).json()["reason"] == "bad_field"
    pond = square(moved(game.bases[0], -40, -40), 80)[:4]
    moved_to = game.does("", "patch", no_go=[pond])["teams"][0]["base"]
    assert moved_to != game.teams[0]["base"]
    assert game.areas == pytest.approx(start, rel=0.001)
    aki = game.guest(0, "Aki")
    game.does("start")
    assert ana.api.patch(red, {"base": moved_to}).json()["reason"] == "started"
    later(minutes=1)
    assert reasons(aki.run(game.world, [game.bases[0], moved(game.bases[0], 20)])) == {"outside"}
    assert not examine(game.world).differences


def test_the_organiser_sees_who_is_where(game, later):
    aki, bo, _cy = game.guest(0, "Aki"), game.guest(1, "Bo"), game.guest(1, "Cy")
    home = moved(PARK, 3000)

    def seen():
        rows = game.read("players")["players"]
        return [(one["gps"], one["position"] is not None, one["outside"], one["silent"]) for one in rows]

    aki.api.patch(f"{game.path}/me", {"ready": True})
    aki.send(game.world, track([WEST]))
    bo.send(game.world, [track([home])[0] | {"accuracy": 90}])
    assert seen() == [
        ("good", True, False, False),
        ("weak", False, True, False),
        ("waiting", False, False, False),
    ]
    assert bo.api.get(f"{game.path}/players").json()["players"][0] == {
        "id": aki.id,
        "nickname": "Aki",
        "team": game.teams[0]["id"],
        "ready": True,
        "guest": True,
        "gps": "good",
    }
    game.does("start")
    later(minutes=2)
    bo.send(game.world, track([home]))
    assert seen() == [
        ("silent", True, False, True),
        ("good", True, True, False),
        ("waiting", False, False, True),
    ]
    assert reasons(
        game.api.post(f"/api/v1/worlds/{game.world.slug}/fixes", {"fixes": track([WEST])}).json()
    ) == {"no_team"}


def test_play_again_keeps_codes_and_players_and_deleting_leaves_nothing(game, later):
    aki, gone_home = game.guest(0, "Aki"), game.guest(0, "Cy")
    assert game.api.post(f"{game.path}/again").status_code == 409
    game.does("finish")
    second = game.does("again")
    path = f"/api/v1/matches/{second['world']}"
    assert game.read()["next"] == game.does("again")["world"] == second["world"]
    assert game.scan(1, "Bo").json()["world"] == second["world"]
    assert APIClient().get(path + game.watching).json()["state"] == "lobby"
    assert gone_home.api.get(path).status_code == 200
    aki.api.patch(f"{path}/me", {"ready": True})
    game.does("guests", "delete")
    assert (aki.api.get(game.path).status_code, gone_home.api.get(path).status_code) == (404, 401)
    assert aki.api.get(path).json()["me"]["nickname"] == "Aki"

    for one in path, game.path:
        assert game.api.delete(one).status_code == 204
    play_queued()
    do_chores()
    do_chores()
    assert not (World.objects.filter(is_match=True).exists())
    assert not (LandChange.objects.exists())
    assert not tables_holding("Year 7", "team:", "guest-")
