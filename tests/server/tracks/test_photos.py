from dataclasses import replace

import pytest
from django.utils import timezone

from territory.models import Doorstep, World
from territory.rules.walking import Fix
from tests.support.people import browser_of
from tests.support.playing import PARK, moved
from tests.support.samples import QUIRKS, gpx, heic, jpeg
from trails.sources.recordings.models import Part, Upload

from .conftest import upload

CORNERS = [PARK, moved(PARK, 400), moved(PARK, 0, 400), moved(PARK, 5)]


@pytest.fixture
def world(ana):
    world = World.objects.get(slug="triangles")
    ana.does(world, "found", PARK)
    return world


def shots(apart=600, ago=3_600):
    start = int(timezone.now().timestamp()) - ago
    return [Fix(*corner, start + apart * index) for index, corner in enumerate(CORNERS)]


def test_four_photos_in_any_order_make_a_triangle_and_no_picture_is_kept(ana, world):
    first, second, third, last = shots()
    result = upload(ana, world, jpeg(third), heic(first), jpeg(last), heic(second))
    assert (result["state"], result["reason"], ana.me(world)["triangles"]) == ("done", None, 2)
    assert result["gained"]["area_m2"] == pytest.approx(80_000, rel=0.02)
    assert not Part.objects.exists()


def test_the_result_draws_each_photo_from_the_last_that_was_played(ana):
    world, home = World.objects.get(slug="triangles"), (-16.8, 179.999)
    ana.does(world, "found", home)
    start = int(timezone.now().timestamp()) - 3_600
    too_fast, beyond = (-16.797, 179.999), (-16.8, -179.998)
    photos = [Fix(*home, start), Fix(*beyond, start + 600), Fix(*too_fast, start + 601)]
    page = browser_of(ana.player).get(upload(ana, world, *map(jpeg, photos))["page"])
    route = page.context["drawing"]["route"]
    assert [line["played"] for line in route] == [True, True, False]
    assert [lng for line in route for _, lng in line["points"]] == pytest.approx(
        [179.999, 179.999, 179.999, 180.002, 180.002, 179.999], abs=1e-5
    )


def test_one_photo_is_the_next_point_and_counts_once(ana, world):
    photos = [jpeg(shot) for shot in shots()]
    for count, photo in enumerate(photos[:3], 1):
        upload(ana, world, photo)
        assert len(ana.me(world)["draft"]) == count
    assert upload(ana, world, photos[0])["reason"] == "duplicate"
    assert upload(ana, world, photos[3])["gained"]["area_m2"] > 70_000


@pytest.mark.parametrize("ago", [3_600, 1_810])
def test_a_photo_at_the_last_point_is_that_point(ana, world, ago):
    ana.does(world, "p1", PARK)
    first, second, third, last = shots(ago=ago)
    result = upload(ana, world, jpeg(replace(last, time=first.time)), jpeg(second))
    assert (result["reason"], len(ana.me(world)["draft"])) == (None, 2)
    assert ana.me(world)["draft"][0] == pytest.approx({"lat": PARK[0], "lng": PARK[1]}, abs=2e-6)
    assert upload(ana, world, jpeg(second))["reason"] is None
    result = upload(ana, world, jpeg(third), jpeg(replace(third, time=third.time + 3)), jpeg(last))
    assert result["gained"]["area_m2"] == pytest.approx(80_000, rel=0.02)


def test_a_cancelled_photo_can_be_used_again_but_not_one_that_made_a_triangle(ana, world):
    photos = [jpeg(shot) for shot in shots()]
    upload(ana, world, *photos[:3])
    ana.does(world, "cancel_p2", PARK)
    assert upload(ana, world, photos[0], do="p2")["reason"] == "duplicate"
    assert upload(ana, world, *photos[1:3])["reason"] is None
    ana.does(world, "cancel_p1", PARK)
    assert upload(ana, world, *photos)["gained"]["pieces"] == 1
    ana.does(world, "p1", PARK)
    ana.does(world, "cancel_p1", PARK)
    assert [upload(ana, world, photo)["reason"] for photo in photos] == ["duplicate"] * 4


def test_the_page_is_asked_before_a_photo_shows_a_doorstep(ana, world):
    lat, lng = moved(PARK, 500)
    Doorstep.objects.create(player=ana.player, key=1, lat=lat, lng=lng, used_at=timezone.now())
    photos = [jpeg(shot) for shot in shots()]
    assert upload(ana, world, *photos, ask=True)["reason"] == "doorstep"
    assert upload(ana, world, photos[0], ask=True)["reason"] is None
    assert upload(ana, world, *photos[1:])["gained"]["pieces"] == 1


def test_speed_is_judged_by_the_times_of_the_photos(ana, world):
    assert upload(ana, world, *map(jpeg, shots(apart=40)))["reason"] == "too_fast"
    assert len(ana.me(world)["draft"]) == 1


def test_a_photo_whose_move_was_refused_can_be_sent_again(ana):
    world, photo = World.objects.get(slug="triangles"), jpeg(shots()[0])
    assert upload(ana, world, photo)["reason"] == "not_own_land"
    assert upload(ana, world, photo, do="found")["gained"]["pieces"] == 1
    assert upload(ana, world, photo)["reason"] is None


def test_the_practice_world_founds_at_an_old_photo(ana, client):
    world = World.objects.get(slug="practice-triangles")
    result = upload(ana, world, *map(jpeg, shots(ago=10**8)))
    assert ana.me(world)["triangles"] == 2
    client.force_login(ana.player)
    assert (
        client.get(result["page"]).status_code == client.get(f"/play/{world.slug}/uploads").status_code == 200
    )


def test_three_photos_say_that_the_triangle_is_still_open(ana):
    world, browser = World.objects.get(slug="practice-triangles"), browser_of(ana.player)
    result = upload(ana, world, *map(jpeg, shots()[:3]))
    assert "founded a base" in result["summary"]
    assert "triangle open" in result["summary"]
    for path in result["page"], f"/play/{world.slug}/uploads":
        page = browser.get(path).text
        assert (result["summary"] in page, "3 of 3" in page, 'id="gained"' in page) == (True, True, False)
    assert ana.api.delete(result["url"]).json()["reason"] == "photos_kept"


def test_refusals_change_nothing(ana, world):
    shot = shots()[0]
    assert upload(ana, world, (QUIRKS / "android-stripped-gps.jpg").read_bytes())["reason"] == "no_location"
    assert upload(ana, world, jpeg(shots(ago=90_000)[0]))["reason"] == "too_old"
    assert upload(ana, world, jpeg(replace(shot, time=shot.time + 7_200)))["reason"] == "future"
    assert (
        upload(ana, world, *map(jpeg, [*shots(), replace(shots()[1], time=shot.time + 2_400)]))["reason"]
        == "too_many_photos"
    )
    assert upload(ana, world, gpx(shots()))["reason"] == "wrong_game"
    World.objects.update(photos=False)
    assert upload(ana, world, jpeg(shot))["reason"] == "photos_off"
    assert (Upload.objects.count(), ana.me(world)["draft"]) == (0, [])


def test_triangles_are_exported_too(ana, world):
    upload(ana, world, *map(jpeg, shots()))
    (piece,) = ana.api.get("/api/v1/worlds/triangles/land.geojson").json()["features"]
    assert piece["geometry"]["type"] == "Polygon"
