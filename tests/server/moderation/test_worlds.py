"""The administrators' form for a world."""

import json

import pytest
from django.forms import model_to_dict

from clans import members
from territory.models import LandChange, World
from territory.verify.checkpoints import checkpoint_if_due
from tests.support.moderating import around
from tests.support.people import browser_of, person
from tests.support.playing import PARK

ROOT = "/admin/territory/world"


@pytest.fixture
def root(db):
    return browser_of(person("root", is_superuser=True))


def save(client, world, **changes):
    fields = {name: value for name, value in (model_to_dict(world) | changes).items() if value is not None}
    return client.post(f"{ROOT}/{world.pk}/change/" if world.pk else f"{ROOT}/add/", fields)


def test_a_private_world_with_bounds_is_created(root, ana):
    corners = [[-17, 179.5], [-17, -179.5], [-16, -179.5]]
    answer = save(
        root,
        World(name="Fiji", slug="fiji", private=True),
        bounds=json.dumps(corners),
        members=[ana.player.pk],
    )
    assert answer.status_code == 302
    world = World.objects.get(slug="fiji")
    assert (world.bounds.extent, list(world.members.all())) == ((179.5, -17, 180.5, -16), [ana.player])
    form = root.get(f"{ROOT}/{world.pk}/change/").context["adminform"].form
    assert json.loads(form["bounds"].value()) == [[-17, 179.5], [-17, 180.5], [-16, 180.5]]
    save(root, world, bounds="null", members=[])
    assert World.objects.get(slug="fiji").bounds is None


def test_every_setting_is_in_the_form_with_help(root):
    fields = root.get(f"{ROOT}/add/").context["adminform"].form.fields
    assert set(fields) == set(model_to_dict(World())) - {"id"}
    assert [name for name, field in fields.items() if not field.help_text] == []


def test_what_land_depends_on_is_locked_once_there_is_some(root, mod, hexes_world, ana, ben):
    ben.forms_clan_with()
    members.depart(ben.player)  # Neither a clan's end nor the daily chore counts as play.
    checkpoint_if_due()
    save(root, hexes_world, resolution=10)
    hexes_world.refresh_from_db()
    ana.does(hexes_world, "found", PARK)
    save(root, hexes_world, resolution=12, game="triangles", practice=True, crumb=7)
    now = World.objects.get(pk=hexes_world.pk).settings
    assert (now.resolution, now.game, now.practice, now.crumb) == (10, "hexes", False, 7)


def test_bad_settings_are_refused(root, hexes_world):
    for name, value in [
        *(("bounds", bad) for bad in ("[", "7", '[["a", 1]]', "[[0, 0], [1, 1], [0, 1], [1, 0]]")),
        ("fade_warning_days", 42),
        ("resolution", 15),
    ]:
        assert list(save(root, hexes_world, **{name: value}).context["adminform"].form.errors) == [name]
    past = save(root, hexes_world, season_ends_at_0="2020-01-01", season_ends_at_1="12:00")
    assert "That time has passed" in past.text


def test_a_moderator_reads_settings_and_cannot_change_them(mod, hexes_world):
    assert mod.browser.get(f"{ROOT}/{hexes_world.pk}/change/").status_code == 200
    assert save(mod.browser, hexes_world, crumb=1).status_code == 403
    assert mod.browser.post(f"{ROOT}/{hexes_world.pk}/delete/", {"post": "yes"}).status_code == 403


def test_a_world_is_deleted_with_its_land(root, mod, hexes_world, ana):
    mod.undoes(hexes_world, mod.edits(hexes_world, "give", outline=around(PARK, 99), to=ana.side))
    assert "with all its land" in root.get(f"{ROOT}/{hexes_world.pk}/delete/").text
    root.post(f"{ROOT}/{hexes_world.pk}/delete/", {"post": "yes"})
    assert not World.objects.filter(slug="hexes").exists()
    assert not LandChange.objects.exists()
