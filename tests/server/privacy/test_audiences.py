"""Who sees which trail, draft and shield, and what the news says of places."""

import json
from importlib import import_module
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.db import connection

from territory.models import Draft, Event, Trail, World
from territory.rules.cover import roughly
from territory.rules.sphere import distance_m
from territory.verify.comparing import verify
from tests.support.people import browser_of
from tests.support.playing import PARK, Person, moved, play_queued, square
from tests.support.triangles import claim, draw, settle
from tests.support.watching import metres_north, seen_by
from trails.models import QuietZone
from trails.privacy.retention import forget_news_within

FAR = moved(PARK, north=1500)


def reach(person, world, kind="trail"):
    return max(metres_north(seen_by(person, world, kind)), default=None)


def about(metres):
    return pytest.approx(metres, abs=50)


@pytest.fixture
def cy(db):
    return Person("cy")


def test_a_rival_sees_a_trail_as_it_was_and_a_clanmate_as_it_is(ana, ben, cy, hexes_world, wait):
    ana.forms_clan_with(cy)
    ana.does(hexes_world, "found", PARK)
    ana.run(hexes_world, [PARK, moved(PARK, north=400)])
    assert [reach(one, hexes_world) for one in (None, ben, cy, ana)] == [None, None, about(400), about(400)]
    wait(10.1)
    ana.run(hexes_world, [moved(PARK, north=420), FAR])
    assert [reach(one, hexes_world) for one in (None, ben, cy)] == [None, about(400), about(1500)]
    assert {item["delay_s"] for item in seen_by(ben, hexes_world, "trail")} == {600}
    assert not any("delay_s" in item for item in seen_by(cy, hexes_world, "trail"))


def test_a_trail_stops_short_of_a_resting_player_and_then_of_her_doorstep(ana, ben, cy, hexes_world, wait):
    ana.forms_clan_with(cy)
    ana.does(hexes_world, "found", PARK)
    ana.run(hexes_world, [PARK, FAR])
    wait(12)
    assert reach(ben, hexes_world) == about(1000)
    ana.finish(hexes_world)
    (doorstep,) = ana.doorsteps()
    for other in ben, cy:
        places = [place for item in seen_by(other, hexes_world, "trail") for place in item["places"]]
        assert 300 < min(distance_m(place, (doorstep["lat"], doorstep["lng"])) for place in places) < 360
    assert cy.me(hexes_world)["trail_cells"] == len(places) < ana.me(hexes_world)["trail_cells"]
    assert reach(ana, hexes_world) == about(1500)


@pytest.mark.parametrize(
    ("private", "delay", "seen"), [(True, None, True), (True, 60, False), (False, 0, True)]
)
def test_a_private_world_is_live_unless_its_host_sets_a_delay(ana, ben, private, delay, seen):
    world = World.objects.create(slug="club", name="Club", private=private, trail_delay=delay)
    world.members.add(ana.player, ben.player)
    ana.does(world, "found", PARK)
    ana.run(world, [PARK, FAR])
    assert reach(ben, world) == (about(1500) if seen else None)
    assert reach(None, world) is None


def test_in_practice_only_what_was_tapped_is_shown(ana, ben, practice_world, wait):
    ana.does(practice_world, "found", PARK)
    ana.does(practice_world, "walk", moved(PARK, north=-400))
    ana.run(practice_world, [PARK, FAR])
    wait(60)
    for other in ben, None:
        metres = metres_north(seen_by(other, practice_world, "trail"))
        assert (metres[0], metres[-1] < 0) == (about(-400), True)


def test_a_cut_acts_on_the_trail_that_is_not_shown_and_is_told_roughly(ana, ben, hexes_world):
    ana.does(hexes_world, "found", PARK)
    ana.run(hexes_world, [PARK, FAR])
    start = moved(PARK, -400, 910)
    ben.does(hexes_world, "found", start)
    assert {item["side"] for item in seen_by(ben, hexes_world, "trail")} == set()
    ben.run(hexes_world, [start, moved(start, 500)])
    assert ana.me(hexes_world)["trail_cells"] == 0
    (hers,) = [event for event in ana.events(hexes_world) if event["kind"] == "trail_cut"]
    (his,) = [event for event in ben.events(hexes_world) if event["kind"] == "cut_rival"]
    assert "cells" not in his["data"]
    place = hers["lat"], hers["lng"]
    assert place == (his["lat"], his["lng"]) == roughly(place)
    assert distance_m(place, moved(PARK, north=910)) < 220


def test_clanmates_learn_who_cut_and_not_where(ana, ben, hexes_world):
    cy = Person("cy")
    ben.forms_clan_with(cy)
    ana.does(hexes_world, "found", PARK)
    ana.run(hexes_world, [PARK, FAR])
    start = moved(PARK, -400, 910)
    ben.does(hexes_world, "found", start)
    ben.run(hexes_world, [start, moved(start, 500)])
    (told,) = [event for event in cy.events(hexes_world) if event["kind"] == "cut_rival"]
    assert (told["message"], told["lat"], told["lng"]) == ("ben cut the trail of ana.", None, None)
    for reader, is_placed in (cy, False), (ben, True):
        news = json.loads(ZipFile(BytesIO(reader.api.get("/api/v1/me/data").content)).read("news.json"))
        assert [row["lat"] is not None for row in news if row["kind"] == "cut_rival"] == [is_placed]


def test_the_news_of_a_capture_is_the_same_whichever_way_it_was_run(ana, ben):
    def place(person, slug, corners):
        world = World.objects.create(slug=slug, name=slug)
        person.does(world, "found", PARK)
        person.run(world, corners)
        (event,) = [one for one in person.events(world) if one["kind"] == "captured"]
        return event["lat"], event["lng"]

    east, north = place(ana, "one", square(PARK, 600)), place(ben, "other", square(PARK, 600)[::-1])
    assert distance_m(east, north) < 100 < distance_m(east, PARK)


def test_a_shield_shows_to_its_side_and_to_a_rival_only_when_it_stops_him(ana, ben, cy, hexes_world):
    ana.forms_clan_with(cy)
    ana.does(hexes_world, "found", PARK)
    assert [bool(seen_by(one, hexes_world, "shield")) for one in (None, ben, cy)] == [False, False, True]
    corner = moved(PARK, -300, -300)
    ben.does(hexes_world, "found", corner)
    ben.run(hexes_world, square(corner, 600))
    assert "shielded" in ben.news(hexes_world)


def test_a_rival_sees_and_previews_a_draft_only_as_it_was(ana, ben, triangles_world, wait):
    def cuts():
        lat, lng = moved(PARK, 300, 500)
        return ben.api.get("/api/v1/worlds/triangles/outlook", {"lat": lat, "lng": lng}).json()["next"][
            "cuts"
        ]

    base = moved(PARK, -300, 500)
    for person, home in (ana, PARK), (ben, base):
        person.does(triangles_world, "found", home)
        draw(person, triangles_world, home)
    wait(11)
    ana.does(triangles_world, "p2", moved(PARK, north=900))
    (hers,) = [item for item in seen_by(ben, triangles_world, "draft") if item["side"] == ana.side]
    assert (len(hers["points"]), hers["delay_s"], cuts()) == (1, 600, [])
    wait(11)
    assert (reach(ben, triangles_world, "draft"), len(cuts())) == (about(900), 1)
    assert seen_by(None, triangles_world, "draft") == []


def zone_at(person, place, radius_m):
    return QuietZone.objects.create(player=person.player, lat=place[0], lng=place[1], radius_m=radius_m)


def test_a_later_zone_hides_trails_drafts_and_places_in_news(ana, ben, hexes_world, triangles_world, wait):
    for world in hexes_world, triangles_world:
        ana.does(world, "found", PARK)
    ana.run(hexes_world, [PARK, FAR])
    draw(ana, triangles_world, PARK)
    ben.does(hexes_world, "found", moved(PARK, -900))
    about_her = {"kind": "cut_rival", "data": {"rival": ana.side}, "lat": PARK[0], "lng": PARK[1]}
    Event.objects.create(world=hexes_world, side_id=ben.side, at=Event.objects.first().at, **about_her)
    wait(11)
    assert metres_north(seen_by(ben, hexes_world, "trail"))[0] < 200
    assert seen_by(ben, triangles_world, "draft")

    forget_news_within(ana.player.pk, zone_at(ana, PARK, 400).circle)
    assert metres_north(seen_by(ben, hexes_world, "trail"))[0] > 390
    assert seen_by(ben, triangles_world, "draft") == []
    assert [event["lat"] for event in ana.events(hexes_world) + ana.events(triangles_world)] == [None, None]
    assert [event["lat"] is None for event in ben.events(hexes_world)] == [False, True]


def test_a_new_zone_offers_to_give_up_the_land_in_it(ana, hexes_world):
    desk = World.objects.get(slug="practice-triangles")
    ana.does(hexes_world, "found", PARK)
    ana.run(hexes_world, square(PARK, 800))
    settle(ana, desk, PARK, 900)
    claim(ana, desk, moved(PARK, 850, 10), moved(PARK, 1500), moved(PARK, 1500, 500))
    before, browser = ana.me(hexes_world)["area_m2"], browser_of(ana.player)

    offer = browser.post("/account/privacy", {"lat": PARK[0], "lng": PARK[1], "radius_m": 300})["Location"]
    assert "Give up this land" in browser.get(offer).text
    assert ana.events(hexes_world)[0]["lat"] is None
    zone = QuietZone.objects.get()
    offered = {
        one["world"]: one["area_m2"] for one in ana.api.get(f"/api/v1/me/quiet-zones/{zone.pk}/land").json()
    }
    assert (set(offered), ana.me(hexes_world)["area_m2"]) == ({"hexes", desk.slug}, before)

    browser.post(offer)
    play_queued()
    assert 0 < ana.me(hexes_world)["area_m2"] == pytest.approx(before - offered["hexes"], abs=2)
    assert not any(
        zone.circle.holds(at) for item in seen_by(None, hexes_world, "land") for at in item["places"]
    )
    assert ana.me(desk)["triangles"] == 1
    assert "Give up this land" not in browser.get(offer).text
    assert verify() == []


def test_a_member_gives_up_only_what_she_gained_or_brought(ana, ben, hexes_world):
    ana.does(hexes_world, "found", PARK)
    ben.forms_clan_with(ana)
    ben.does(hexes_world, "found", moved(PARK, 400))
    assert ana.api.delete(f"/api/v1/me/quiet-zones/{zone_at(ana, PARK, 1000).pk}/land").status_code == 202
    play_queued()
    assert ben.me(hexes_world)["cells"] == 19


def test_older_trails_drafts_and_news_are_hidden_too(ana, ben, cy, hexes_world, triangles_world, wait):
    ana.forms_clan_with(cy)
    for world in hexes_world, triangles_world:
        ana.does(world, "found", PARK)
    ana.goes_out(hexes_world, [*square(PARK, 300), FAR])
    draw(ana, triangles_world, PARK)
    Trail.objects.update(signs=[])
    Draft.objects.update(area="0-0-0")

    migration = import_module("territory.migrations.0006_hidden_trails")
    with connection.schema_editor() as editor:
        migration.hide_places(apps, editor)
        migration.move_drafts(apps, editor)
    wait(11)
    assert 900 < reach(ben, hexes_world) == reach(cy, hexes_world) < 1400
    assert seen_by(ben, triangles_world, "draft")
    assert {event["lat"] for event in ana.events(hexes_world) if event["kind"] == "captured"} == {None}
