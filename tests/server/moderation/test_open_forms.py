"""An admin form that was left open saves only what was edited in it."""

import json
from datetime import timedelta
from html.parser import HTMLParser

import pytest
from django.contrib.gis.geos import Polygon
from django.utils import timezone

from clans import charter
from territory.models import World
from tests.support.people import browser_of, person


class OpenForm(HTMLParser):
    """A page's fields, as a browser would send them back."""

    def __init__(self, client, url):
        super().__init__()
        self.client, self.url, self.values, self._inside = client, url, {}, None
        self._read(client.get(url))

    def _read(self, response):
        self.values = {}
        self.feed(response.text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if "disabled" in attrs:
            return
        if tag in ("select", "textarea"):
            self._inside = tag, self.values.setdefault(attrs["name"], [])
        elif tag == "option" and "selected" in attrs:
            self._inside[1].append(attrs["value"])
        elif tag == "input" and "name" in attrs and attrs["type"] != "submit":
            if attrs["type"] != "checkbox":
                self.values[attrs["name"]] = [attrs.get("value") or ""]
            elif "checked" in attrs:
                self.values[attrs["name"]] = ["on"]

    def handle_data(self, data):
        if self._inside and self._inside[0] == "textarea":
            self._inside[1].append(data.removeprefix("\n"))

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._inside = None

    def save(self, **edits):
        sent = {name: [one.replace("\n", "\r\n") for one in many] for name, many in self.values.items()}
        response = self.client.post(self.url, sent | edits)
        if response.status_code == 200:
            self._read(response)
        return response


@pytest.fixture
def root(db):
    return browser_of(person("root", is_superuser=True))


@pytest.fixture
def world(ana):
    world = World.objects.create(
        slug="school",
        name="School",
        private=True,
        bounds=Polygon.from_bbox((10, 50, 10.123456789, 51)),
        season_ends_at=timezone.now() + timedelta(days=3),
    )
    world.members.add(ana.player)
    return world


def opened(root, world):
    return OpenForm(root, f"/admin/territory/world/{world.pk}/change/")


def test_what_changed_meanwhile_stays(root, world, ana, ben):
    form, wider = opened(root, world), Polygon.from_bbox((9, 49, 12, 52))
    world.members.add(ben.player)
    World.objects.filter(pk=world.pk).update(crumb=9, uploads=False, season_ends_at=None, bounds=wider)
    assert form.save(description="Year 9", photos=[]).status_code == 302
    world.refresh_from_db()
    assert (world.description, world.photos) == ("Year 9", False)
    assert (world.settings.crumb, world.uploads, world.season_ends_at) == (9, False, None)
    assert world.bounds.extent == wider.extent
    assert set(world.members.all()) == {ana.player, ben.player}


def test_a_list_gets_only_the_additions_and_removals_even_after_an_error(root, world, ben):
    form, cy = opened(root, world), person("cy")
    world.members.add(ben.player)
    World.objects.filter(pk=world.pk).update(crumb=9)
    assert form.save(members=[cy.pk], name="").status_code == 200
    assert form.save(name="College").status_code == 302
    world.refresh_from_db()
    assert (world.name, world.crumb, set(world.members.all())) == ("College", 9, {ben.player, cy})


def test_an_edit_is_checked_against_what_the_others_are_now(root, world):
    form = opened(root, world)
    World.objects.filter(pk=world.pk).update(fade_days=10)
    assert "The warning must be shorter" in form.save(fade_warning_days=20).text


def test_a_form_that_cannot_say_what_it_showed_is_refused(root, world):
    assert "out of date" in opened(root, world).save(opened_with="nonsense", name="College").text
    assert World.objects.get(pk=world.pk).name == "School"


def test_unclosed_bounds_are_refused_and_sent_back(root, db):
    form, line = OpenForm(root, "/admin/territory/world/add/"), {"open": [[50, 10], [50, 11], [51, 11]]}
    assert "The bounds are not closed" in form.save(name="Cup", slug="cup", bounds=json.dumps(line)).text
    assert json.loads(form.values["bounds"][0]) == line
    assert not World.objects.filter(slug="cup").exists()


def test_renaming_a_clan_keeps_its_leaders_new_description(mod, ana):
    clan = charter.create(ana.player, name="Rude", tag="RUD", description="Old\nwords")
    form = OpenForm(mod.browser, f"/admin/moderation/measure/clan/{clan.pk}/")
    charter.edit(ana.player, clan.pk, description="New words")
    assert form.save(rename="", **{"rename-name": "Owls", "rename-reason": "Rude"}).status_code == 302
    clan.refresh_from_db()
    assert (clan.name, clan.tag, clan.description) == ("Owls", "RUD", "New words")
