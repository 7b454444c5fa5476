"""What a clan's page says of its land, after real play."""

import pytest

from clans import charter, joining, members
from config.lib.units import spell_area
from territory.models import LandChange
from tests.support.playing import PARK, moved, play_queued, square


@pytest.fixture
def brought(ana, ben, hexes_world):
    """The area of each one's base."""
    ana.does(hexes_world, "found", PARK)
    ben.does(hexes_world, "found", moved(PARK, east=3000))
    return {"ana": ana.me(hexes_world)["area_m2"], "ben": ben.me(hexes_world)["area_m2"]}


@pytest.fixture
def clan(ana, ben, brought):
    clan = charter.create(ana.player, name="Owls", tag="OWL", admission="open")
    joining.join(ben.player, clan.pk)
    play_queued()
    return clan


def land_seen_by(client, clan):
    return client.get(f"/api/v1/clans/{clan.pk}").json()["land"]


def test_land_brought_and_captured_is_credited(client, clan, ana, ben, brought, hexes_world):
    ben.run(hexes_world, square(moved(PARK, east=3000), 400))
    held = ana.me(hexes_world)["area_m2"]
    [land] = land_seen_by(client, clan)
    assert held > sum(brought.values()) + 100_000
    assert (land["world"], land["area_m2"]) == ("hexes", pytest.approx(held, abs=1))
    assert [(share["player"], share["area_m2"]) for share in land["contributions"]] == [
        ("ben", pytest.approx(held - brought["ana"], abs=2)),
        ("ana", pytest.approx(brought["ana"], abs=1)),
    ]
    assert spell_area(held) in client.get(clan.get_absolute_url()).text


def test_a_leaver_keeps_the_credit_only_for_what_stays(client, clan, ana, ben, brought, hexes_world):
    ben.run(hexes_world, square(moved(PARK, east=3000), 400))
    members.leave(ben.player)
    play_queued()
    [land] = land_seen_by(client, clan)
    assert [(share["player"], share["area_m2"]) for share in land["contributions"]] == [
        ("ben", pytest.approx(ana.me(hexes_world)["area_m2"] - brought["ana"], abs=2)),
        ("ana", pytest.approx(brought["ana"], abs=1)),
    ]


def test_a_deleted_accounts_share_stays_without_a_name(client, clan, ben):
    LandChange.objects.filter(player=ben.player).update(player=None)
    assert {share["player"] for share in land_seen_by(client, clan)[0]["contributions"]} == {"ana", None}


def test_a_private_world_shows_only_to_its_players(client, clan, ana, ben, hexes_world):
    hexes_world.private = True
    hexes_world.save()
    hexes_world.members.add(ana.player)
    assert [land["world"] for land in land_seen_by(ana.api, clan)] == ["hexes"]
    assert land_seen_by(ben.api, clan) == land_seen_by(client, clan) == []
    assert "/play/hexes" not in client.get(clan.get_absolute_url()).text
