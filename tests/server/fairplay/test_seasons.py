from datetime import timedelta

import pytest
from django.utils import timezone
from shapely.geometry import Point, shape

from clans.models import Side
from territory.games import GAMES
from territory.games.base import Unlocked
from territory.models import Guard, PlayedCommand, World
from territory.moderation.models import Report
from territory.seasons import past_maps
from territory.seasons.ending import queue_endings
from territory.seasons.models import LastVisit, PastLand, Season
from territory.verify.comparing import verify
from tests.support.playing import PARK, Person, moved, play_queued, square, track
from tests.support.triangles import refused
from trails.fairplay.models import Watch
from trails.privacy.erasure import close_account, finish_erasures

from .conftest import change, pieces, warnings

# In other blocks, and so on other shards.
LISBON, TAVEUNI = (38.72, -9.14), (-16.8, 179.99995)


def paths(world):
    page = f"/play/{world.slug}/seasons"
    return page, f"{page}/1", f"/api/v1/worlds/{world.slug}/seasons/1/land.geojson"


def end(world, later):
    change(world, season_ends_at=timezone.now() + timedelta(minutes=1))
    later(minutes=1)


def is_empty(world):
    return not any(GAMES[world.game].open(world.pk, Unlocked()).dump().values())


def standings(world):
    return list(Season.objects.get(world=world).placings.values_list("side_id", "area_m2"))


def test_eight_weeks_of_hexes(ana, ben, hexes_world, later):
    world, cy, inside = hexes_world, Person("cy"), moved(PARK, 400, 400)
    change(world, has_doorsteps=False, season_ends_at=timezone.now() + timedelta(weeks=8))
    ana.does(world, "found", inside)
    ben.does(world, "found", PARK)
    cy.does(world, "found", LISBON)
    cy.run(world, square(LISBON, 1500))
    giant = pieces(world, cy.side)

    # The shield keeps Ana's base inside Ben's loop, but only for three days.
    later(days=1)
    ben.run(world, square(PARK, 800))
    assert pieces(world, ana.side) == 19
    later(days=3)
    assert not Guard.objects.exists()
    ben.run(world, [moved(PARK, 400, 100), moved(PARK, 400, 700)])
    assert pieces(world, ana.side) < 19

    # Her new trail is never closed.
    later(days=4)
    ana.does(world, "found", moved(PARK, 3000))
    ana.run(world, [moved(PARK, 3000), moved(PARK, 3600)])
    later(hours=71)
    assert ana.me(world)["trail_cells"] > 5
    later(hours=1)
    assert ana.me(world)["trail_cells"] == 0

    # Ana and Ben go out every week. Cy, who leads, has stopped.
    for week in range(2, 8):
        ben.run(world, square(PARK, 200))
        ana.run(world, [moved(PARK, 3000), moved(PARK, 3030)])
        later(days=7)
        assert ("fading" in cy.news(world), pieces(world, cy.side)) == (week >= 5, giant if week < 7 else 0)
    assert giant > pieces(world, ben.side) > pieces(world, ana.side) > 0
    assert verify() == []

    ben.run(world, [PARK, moved(PARK, -500)])
    final = [(one.side, one.me(world)["area_m2"]) for one in (ben, ana)]
    later(days=2)
    assert not Season.objects.exists()
    later(days=1)
    assert standings(world) == final
    assert is_empty(world)
    assert ana.events(world)[-1]["data"] == {"number": 1, "rank": 2}
    ana.does(world, "found", PARK)
    assert pieces(world, ana.side) == 19
    assert verify() == []


def test_eight_weeks_of_triangles(ana, ben, later):
    world = World.objects.get(slug="triangles")
    change(world, season_ends_at=timezone.now() + timedelta(weeks=8))

    def walk(person, home, metres):
        for do, place in zip(("p1", "p2", "p3", "close"), [*square(home, metres)[:3], home], strict=True):
            later(minutes=10)
            person.does(world, do, place)

    for person, home, metres in ((ana, PARK, 300), (ben, LISBON, 1500)):
        person.does(world, "found", home)
        walk(person, home, metres)
    assert refused(ana, world, "found", moved(PARK, 5000)) == "cool_down"
    ana.does(world, "p1", PARK)
    assert refused(ana, world, "p2", moved(PARK, 2000)) == "too_fast"
    later(days=1)
    assert (ana.me(world)["draft"], ana.news(world)[-1]) == ([], "draft_expired")

    for week in range(1, 8):
        ana.run(world, [PARK, moved(PARK, 100)])
        later(days=7)
        assert ("fading" in ben.news(world), pieces(world, ben.side)) == (week >= 5, 2 if week < 7 else 0)
    later(days=5, hours=12)
    ana.does(world, "p1", PARK)
    final = [(ana.side, ana.me(world)["area_m2"])]
    later(hours=12)
    assert standings(world) == final
    assert is_empty(world)
    assert verify() == []


def test_the_archive_shows_the_map_as_it_stood(ana, ben, world, later, client, monkeypatch):
    monkeypatch.setattr(past_maps, "DRAWN_AT_ONCE", 1)
    ana.does(world, "found", PARK)
    ben.does(world, "found", TAVEUNI)
    stood = {ana.side: 0, ben.side: 0}
    for side, land in GAMES[world.game].shapes(world):
        stood[side] += land.area
    end(world, later)
    ana.forms_clan_with()
    later(hours=1)
    ana.does(world, "found", TAVEUNI)
    listing, page, land = paths(world)
    assert "Season 2" in client.get(listing).text
    assert all(f">{name}</a>" in client.get(page).text for name in ("ana", "ben"))

    for name, (lat, lng) in (("ana", PARK), ("ben", TAVEUNI)):
        view = {"south": lat - 0.01, "north": lat + 0.01, "west": lng + 359.99, "east": lng + 360.01}
        (feature,) = client.get(land, view).json()["features"]
        drawn = shape(feature["geometry"])
        assert feature["properties"]["name"] == name
        assert drawn.area == pytest.approx(stood[feature["properties"]["side"]], rel=0.02)
        assert any(part.contains(Point(lng, lat)) for part in drawn.geoms)
    assert len(client.get(land).json()["features"]) == 2


def test_a_private_worlds_seasons_are_for_its_members(ana, ben, hexes_world, later, client):
    ana.does(hexes_world, "found", PARK)
    end(hexes_world, later)
    change(hexes_world, private=True)
    hexes_world.members.add(ana.player)
    for person, status in ((None, 404), (ben, 404), (ana, 200)):
        if person:
            client.force_login(person.player)
        assert [client.get(path).status_code for path in paths(hexes_world)] == [status] * 3
    assert [one.api.get("/api/v1/worlds/hexes/warnings").status_code for one in (ben, ana)] == [404, 200]


def test_the_archive_follows_names_and_forgets_a_deleted_player(ana, hexes_world, later, client):
    ana.does(hexes_world, "found", PARK)
    end(hexes_world, later)
    Side.objects.filter(pk=ana.side).update(name="<b>Anabel")
    assert all("&lt;b&gt;Anabel" in client.get(path).text for path in paths(hexes_world)[:2])
    ana.player.delete()
    play_queued()
    assert not PastLand.objects.exists()
    Season.objects.update(drawn_to=0)
    later(seconds=10)
    assert client.get(paths(hexes_world)[2]).json()["features"] == []
    for path in paths(hexes_world)[:2]:
        text = client.get(path).text
        assert ("Anabel" in text, "A former player" in text) == (False, True)


def test_deleting_an_account_leaves_none_of_its_places(ana, world, later):
    ana.does(world, "found", PARK)
    end(world, later)
    later(hours=1)
    ana.does(world, "found", PARK)
    ana.send(world, [fix | {"mock": True} for fix in track(square(PARK, 150))])
    later(minutes=1)
    tables = (PastLand, LastVisit, Watch, Report)
    assert all(table.objects.exists() for table in tables)
    close_account(ana.player)
    later(minutes=10)
    finish_erasures()
    assert [table.objects.count() for table in tables] == [0] * 4


def test_the_last_week_of_a_season_is_announced(ana, hexes_world, later):
    change(hexes_world, season_ends_at=timezone.now() + timedelta(days=9, minutes=30))
    assert warnings(ana, hexes_world) == []
    later(days=3)
    (warning,) = warnings(ana, hexes_world)
    assert (warning["kind"], warning["message"][-18:]) == ("season_ending", "Time left: 6\xa0days.")
    later(days=7)
    assert warnings(ana, hexes_world) == []


def test_an_end_that_was_put_off_or_is_long_past_ends_nothing(ana, world, later):
    ana.does(world, "found", PARK)
    first = timezone.now()
    change(world, season_ends_at=first)
    queue_endings()
    queue_endings()
    change(world, season_ends_at=first + timedelta(days=1))
    play_queued()
    assert (PlayedCommand.objects.filter(kind="end_season").count(), is_empty(world)) == (1, False)
    later(days=1)
    ana.does(world, "found", PARK)
    change(world, season_ends_at=first + timedelta(days=1))
    later(minutes=1)
    world.refresh_from_db()
    assert (world.seasons.count(), world.season_ends_at, is_empty(world)) == (1, None, False)
    assert verify() == []


def test_equal_areas_share_a_rank_and_an_empty_season_has_a_page(ana, ben, hexes_world, later, client):
    ana.does(hexes_world, "found", PARK)
    ben.does(hexes_world, "found", moved(PARK, 300))
    end(hexes_world, later)
    end(hexes_world, later)
    assert [list(one.placings.values_list("rank", flat=True)) for one in Season.objects.all()] == [[], [1, 1]]
    assert "Nobody held land" in client.get("/play/hexes/seasons/2").text


@pytest.mark.parametrize("view", ["south=nan", "west=nan", "east=inf", "south=5&north=4", "west=x"])
def test_a_faulty_view_is_refused(hexes_world, later, client, view):
    end(hexes_world, later)
    assert client.get(f"{paths(hexes_world)[2]}?{view}").status_code == 400
    assert client.get(f"/play/hexes/seasons/{10**30}").status_code == 404
