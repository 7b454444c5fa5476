"""Invitations, a world's area, and a server whose sign-up is closed."""

from datetime import timedelta

import pytest
from django.contrib.gis.geos import Polygon
from django.utils import timezone

from territory.models import PlayedCommand, World
from territory.rules import hexes
from territory.rules.sphere import distance_m
from territory.verify.comparing import verify
from territory.worlds.models import WorldInvitation
from tests.support.people import browser_of, person, refusal
from tests.support.playing import PARK, Person, moved
from trails.models import StoredFix

ADD = "/admin/privacy/worldinvitation/add/"


@pytest.fixture
def link(db):
    world = World.objects.create(slug="school", name="School Cup", private=True)
    return WorldInvitation.objects.create(world=world, max_uses=2)


def accept(guest, link):
    return guest.api.post(f"/api/v1/world-invitations/{link.code}")


def test_a_link_admits_only_when_it_is_accepted(link, ana, client):
    assert "School Cup" in client.post(link.path).text
    browser = browser_of(ana.player)
    assert "Enter this world" in browser.get(link.path).text
    assert browser.get("/play/school").status_code == 404
    assert browser.post(link.path).url == browser.get(link.path).url == "/play/school"
    ana.does(link.world, "found", PARK)


def test_a_link_runs_out(link, ana, ben):
    cy = Person("cy")
    answers = [accept(guest, link).status_code for guest in (ana, ana, ben, cy, ana)]
    assert answers == [200, 200, 200, 404, 200]
    old = WorldInvitation.objects.create(world=link.world, created_at=timezone.now() - timedelta(days=14))
    assert refusal(accept(cy, old)) == (404, "bad_invitation")
    assert "School Cup" not in browser_of(cy.player).get(old.path).text
    assert set(link.world.members.all()) == {ana.player, ben.player}


def test_a_removed_member_needs_a_new_link(link, ana):
    accept(ana, link)
    link.world.members.remove(ana.player)
    assert refusal(accept(ana, link)) == (404, "bad_invitation")
    assert accept(ana, WorldInvitation.objects.create(world=link.world)).json()["slug"] == "school"


def test_only_those_who_may_change_a_world_invite(link, ana):
    accept(ana, link)
    ana.forms_clan_with()
    form = {"world": link.world_id, "days": 3, "max_uses": 30}
    assert browser_of(ana.player).post(ADD, form).status_code == 403
    host = browser_of(person("host", is_superuser=True))
    listed = host.post(ADD, form, follow=True).text
    assert [one.path in listed for one in WorldInvitation.objects.all()] == [True, True]
    host.post(f"/admin/privacy/worldinvitation/{link.pk}/delete/", {"post": "yes"})
    assert (WorldInvitation.objects.get().max_uses, link.world.members.get()) == (30, ana.player)


def bounded(game, centre):
    """A square kilometre. At the antimeridian its longitudes run on past 180°."""
    (lat, lng), high, wide = centre, moved((0, 0), 0, 500)[0], moved((centre[0], 0), 500)[1]
    bounds = Polygon.from_bbox((lng - wide, lat - high, lng + wide, lat + high))
    return World.objects.create(slug="yard", name="Yard", game=game, bounds=bounds)


@pytest.mark.parametrize("centre", [PARK, (-16.8, 179.999)])
def test_a_loop_that_leaves_the_area_is_cut_short_at_its_edge(ana, centre):
    world = bounded("hexes", centre)
    assert refusal(ana.move(world, "found", moved(centre, 520))) == (409, "outside")
    ana.does(world, "found", centre)
    loop = [centre, moved(centre, 700), moved(centre, 700, 300), moved(centre, 0, 300), centre]
    assert [one["reason"] for one in ana.run(world, loop)["ignored"]] == ["outside"]

    def east(place):
        return distance_m(moved(centre, -1000), (centre[0], place[1])) - 1000

    assert 480 < max(map(east, StoredFix.objects.values_list("lat", "lng"))) < 501
    walked = [cell for one in PlayedCommand.objects.filter(kind="steps") for cell in one.payload["cells"]]
    assert 460 < max(east(hexes.centre(cell)) for cell in walked) < 535
    assert (ana.me(world)["cells"] > 90, verify()) == (True, [])


def test_a_triangles_points_lie_in_the_area(ana):
    world = bounded("triangles", centre := (48.2, 16.37))
    start = ana.api.get("/api/v1/worlds/yard").json()["start"]
    assert (start["lat"], start["lng"]) == pytest.approx(centre)
    ana.does(world, "found", centre)
    ana.does(world, "p1", centre)
    assert refusal(ana.move(world, "p2", moved(centre, 0, 510))) == (409, "outside")
    assert len(ana.me(world)["draft"]) == 1


def test_no_page_offers_a_sign_up_that_is_closed(link, client, settings):
    pages = ["/", "/play/hexes", "/accounts/login/", link.path]
    assert all("/accounts/signup/" in client.get(path).text for path in pages)
    settings.SIGNUP_OPEN = False
    assert [path for path in pages if "/accounts/signup/" in client.get(path).text] == []
