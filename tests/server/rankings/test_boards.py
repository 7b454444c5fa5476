from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from clans import charter, joining, members
from clans.models import Side
from territory.models import Standing, World
from territory.rankings import boards
from territory.rankings.models import Distance, Growth
from territory.rankings.totals import publish_distances
from territory.seasons.ending import queue_endings
from tests.support.people import HOSTILE, browser_of, refusal
from tests.support.playing import PARK, Person, moved, play_queued, track
from trails.models import StoredFix
from trails.outings.doorsteps import note_founding
from trails.privacy.erasure import close_account, finish_erasures

FAR = moved(PARK, 30_000)
NEAR_PARK = "35.0,135.75,35.03,135.79"


def board(reader, world, **query):
    response = getattr(reader, "api", reader).get(f"/api/v1/worlds/{world.slug}/leaderboards", query)
    assert response.status_code == 200, response.json()
    return response.json()


def figures(reader, world, **query):
    return [(entry["name"], entry["value"]) for entry in board(reader, world, **query)["entries"]]


def walk(person, world, metres, hours_ago=0):
    ending = timezone.now() - timedelta(hours=hours_ago)
    ends = [moved(PARK, 0, -3000), moved(PARK, metres, -3000)]
    # With a base at each end there is no doorstep to leave out.
    for place in ends:
        note_founding(world, person.player.pk, place)
    person.goes_out(world, ends, ending=ending)
    publish_distances()


def about(metres):
    return pytest.approx(metres, abs=2)


@pytest.fixture
def next_week(monkeypatch):
    later = timezone.now() + timedelta(days=7)
    return lambda: monkeypatch.setattr(timezone, "now", lambda: later)


def test_players_and_clans_by_land(world, settle, client, ana, ben, cy):
    settle(ana, PARK, 400)
    settle(ben, FAR, 900)
    settle(cy, moved(PARK, 0, 900), 600)
    clan = cy.forms_clan_with()
    held = {one.player.username: one.me(world)["area_m2"] for one in (ana, ben, cy)}

    for scope in "world", "week":
        assert figures(client, world, scope=scope) == [("ben", held["ben"]), ("ana", held["ana"])]
        assert figures(client, world, scope=scope, who="clans") == [(str(clan), held["cy"])]
    assert figures(ben, world, scope="view", view=NEAR_PARK) == [("ana", about(held["ana"]))]
    assert figures(ben, world, scope="view", view="35.0,495.75,35.03,495.79")[0][0] == "ana"
    assert board(ana, world)["own"]["rank"] == 2
    assert board(cy, world)["own"] is None
    assert board(cy, world, who="clans")["own"]["rank"] == 1


def test_a_new_week_counts_only_what_is_gained_in_it(world, settle, client, ana, ben, next_week):
    settle(ana, PARK, 400)
    settle(ben, FAR, 900)
    before = ana.me(world)["area_m2"]
    next_week()
    assert figures(client, world, scope="week") == []
    settle(ana, moved(PARK, 0, 1500), 500)
    assert figures(client, world, scope="week") == [("ana", about(ana.me(world)["area_m2"] - before))]


def test_a_new_season_starts_the_week_afresh(practice_world, client, ana, next_week):
    ana.does(practice_world, "found", PARK, FAR)
    next_week()
    World.objects.filter(pk=practice_world.pk).update(season_ends_at=timezone.now())
    queue_endings()
    play_queued()
    ana.does(practice_world, "found", PARK)
    assert figures(client, practice_world, scope="week") == [("ana", ana.me(practice_world)["area_m2"])]


def test_lost_land_is_taken_off_the_week(practice_world, client, ana, ben):
    ana.does(practice_world, "found", PARK)
    ben.does(practice_world, "found", moved(PARK, 100))
    left = ana.me(practice_world)["area_m2"]
    assert left < ben.me(practice_world)["area_m2"]
    assert dict(figures(client, practice_world, scope="week"))["ana"] == left


@pytest.mark.parametrize("slug", ["hexes", "triangles"])
def test_distance_outlives_fixes_and_weeks(slug, client, ana, ben, next_week):
    world = World.objects.get(slug=slug)
    walk(ana, world, 600)
    walk(ben, world, 900)
    assert figures(ana, world, by="distance") == [("ben", about(900)), ("ana", about(600))]
    StoredFix.objects.all().delete()
    next_week()
    walk(ana, world, 450)
    assert figures(ana, world, by="distance") == [("ana", about(1050)), ("ben", about(900))]
    assert figures(client, world, by="distance", scope="week") == [("ana", about(450))]


def test_a_ride_is_no_distance(hexes_world, ana):
    ana.run(hexes_world, [PARK, moved(PARK, 5000)], speed=20, spacing=100)
    ana.finish(hexes_world)
    publish_distances()
    assert figures(ana, hexes_world, by="distance") == []


def test_a_clan_has_what_members_walked_while_they_belonged(hexes_world, client, ana, ben):
    clan = ana.forms_clan_with()
    walk(ana, hexes_world, 250)
    walk(ben, hexes_world, 300, hours_ago=4)
    joining.join(ben.player, clan.pk)
    walk(ben, hexes_world, 600, hours_ago=2)
    members.leave(ben.player)
    walk(ben, hexes_world, 1200)
    assert figures(client, hexes_world, by="distance", who="clans") == [(str(clan), about(850))]
    assert figures(client, hexes_world, by="distance") == [("ben", about(2100)), ("ana", about(250))]


def test_a_view_needs_a_login(hexes_world, client):
    asked = {"scope": "view", "view": NEAR_PARK}
    assert client.get("/api/v1/worlds/hexes/leaderboards", asked).json()["reason"] == "not_authenticated"
    assert client.get("/play/hexes/leaderboards", asked)["Location"].startswith("/accounts/login/?next=")


def test_a_view_does_not_tell_where_somebody_walked(world, settle, client, ana, ben):
    settle(ana, PARK, 400)
    walk(ana, world, 300)
    ben.run(world, [moved(PARK, 0, 900), moved(PARK, 600, 900)])
    assert figures(ben, world, by="distance", scope="view", view=NEAR_PARK) == [("ana", about(300))]


def test_fixes_touch_no_table_of_rankings_or_push(hexes_world, ana):
    ana.does(hexes_world, "found", PARK)
    with CaptureQueriesContext(connection) as queries:
        ana.send(hexes_world, track([PARK, moved(PARK, 600)]))
        play_queued()
    assert ana.me(hexes_world)["trail_cells"]
    assert not [query for query in queries if "rankings_" in query["sql"] or "push_" in query["sql"]]


def test_a_long_board_has_pages_shared_ranks_and_is_kept(hexes_world, client, monkeypatch):
    monkeypatch.setattr(boards, "PAGE_SIZE", 2)
    monkeypatch.setattr(boards, "LONG", 3)
    people = [Person(f"p{number}") for number in range(5)]
    for person, area_m2 in zip(people, [90, 70, 70, 50, 10], strict=True):
        Standing.objects.create(world=hexes_world, side_id=person.side, pieces=1, area_m2=area_m2)
    pages = [board(people[3], hexes_world, page=page) for page in (1, 2, 3, 4)]
    assert [[entry["rank"] for entry in page["entries"]] for page in pages] == [[1, 2], [2, 4], [5], []]
    assert [page["next_page"] for page in pages] == [2, 3, None, None]
    assert {page["own"]["rank"] for page in pages} == {4}

    Standing.objects.update(area_m2=1)
    Side.objects.filter(pk=people[0].side).update(name="renamed")
    assert figures(client, hexes_world)[0] == ("renamed", 90)


def test_the_deleted_and_the_disbanded_are_gone(world, settle, client, ana, ben):
    settle(ana, PARK, 400)
    settle(ben, FAR, 400)
    clan = ben.forms_clan_with()
    for person in ana, ben:
        walk(person, world, 300)
    sides, player_id = [ana.side, ben.side], ana.player.pk
    close_account(ana.player)
    charter.disband(ben.player, clan.pk)
    assert figures(client, world) == []
    play_queued()
    finish_erasures()
    assert figures(client, world) == [("ben", ben.me(world)["area_m2"])]
    assert figures(client, world, by="distance") == [("ben", about(300))]
    assert figures(client, world, by="distance", who="clans") == []
    assert client.get(f"/play/{world.slug}/players/{player_id}").status_code == 404
    assert not Distance.objects.filter(side__in=sides).exists()
    assert not Growth.objects.filter(side=sides[0]).exists()


@pytest.mark.parametrize(
    "query",
    [
        "who=all",
        "by=%00",
        "page=0",
        "page=1e99",
        "scope=view",
        *(f"scope=view&view={view}" for view in ["1,2,3", "nan,0,1,1", "0,0,91,1", "0,5,1,4", "0,0,1,inf"]),
    ],
)
def test_a_bad_query_is_refused(hexes_world, ana, query):
    client = browser_of(ana.player)
    assert refusal(client.get(f"/api/v1/worlds/hexes/leaderboards?{query}")) == (400, "invalid")
    assert client.get(f"/play/hexes/leaderboards?{query}").status_code == 400


def test_names_stay_text(world, settle, ana, ben):
    settle(ana, PARK, 400)
    clan = charter.create(ana.player, name=HOSTILE, tag="BAD")
    play_queued()
    for page in "leaderboards?who=clans", f"players/{ana.player.pk}", f"clans/{clan.pk}":
        text = browser_of(ben.player).get(f"/play/{world.slug}/{page}").text
        assert "&lt;img src=x" in text
        assert HOSTILE not in text


def test_a_private_world_is_like_none_to_an_outsider(hexes_world, client, ana, ben):
    ana.does(hexes_world, "found", PARK)
    clan = ana.forms_clan_with()
    hexes_world.private = True
    hexes_world.save()
    hexes_world.members.add(ana.player)
    member, outsider = browser_of(ana.player), browser_of(ben.player)
    for page in "leaderboards", "feed", "profile", f"players/{ana.player.pk}", f"clans/{clan.pk}":
        for root in "/play", "/api/v1/worlds":
            assert member.get(f"{root}/hexes/{page}", follow=True).status_code == 200
            assert outsider.get(f"{root}/hexes/{page}").status_code == 404
            seen, missing = (client.get(f"{root}/{slug}/{page}").status_code for slug in ("hexes", "none"))
            assert seen == missing != 200
    assert refusal(ben.api.post("/api/v1/worlds/hexes/feed", {"seen": 1})) == (404, "no_such_world")
