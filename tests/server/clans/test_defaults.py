"""What a clan and its members get when they choose nothing."""

import re
from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from clans import charter, joining
from clans.colours import COLOURS
from clans.models import JoinRequest, Membership, Side
from tests.support.people import browser_of, person, program_of


def test_clans_made_by_the_api_take_the_colour_that_fewest_have(db):
    for number, chosen in enumerate([{"colour": COLOURS[1]}, *[{}] * 7]):
        body = {"name": f"Clan {number}", "tag": f"C{number}", "confirm": True, **chosen}
        assert program_of(person(f"p{number}")).post("/api/v1/clans", body).status_code == 201
    assert sorted(side.colour for side in Side.objects.filter(key__startswith="clan")) == sorted(COLOURS)


@pytest.mark.parametrize("choice", [{}, {"shares_position": True}])
def test_a_position_is_shared_only_by_choice_however_one_enters(cast, choice):
    founder, asker, guest = players = [person(name) for name in ("founder", "asker", "guest")]
    body, join = {"confirm": True, **choice}, f"/api/v1/clans/{cast.owls.pk}/join"
    program_of(founder).post("/api/v1/clans", body | {"name": "Cats", "tag": "CAT"})
    program_of(guest).post(join, body | {"code": joining.invite(cast.leader, cast.owls.pk).code})
    asked = program_of(asker).post(join, body).json()["request"]
    joining.answer(cast.leader, cast.owls.pk, asked["id"], accept=True)
    assert [Membership.objects.get(player=one).shares_position for one in players] == [bool(choice)] * 3


def test_no_page_ticks_the_box_for_the_player(cast):
    charter.edit(cast.fox_leader, cast.foxes.pk, admission="open")
    for page in "/clans/new", f"/clans/{cast.owls.pk}/join", f"/clans/{cast.foxes.pk}/join":
        box = re.search(r'<input[^>]*name="shares_position"[^>]*>', browser_of(cast.outsider).get(page).text)
        assert "checked" not in box[0]


def test_the_upgrade_hides_members_and_those_who_wait(cast):
    tables = Membership.objects, JoinRequest.with_lapsed
    assert all(rows.update(shares_position=True) for rows in tables)
    before = MigrationExecutor(connection).loader.project_state(("clans", "0003_clans"))
    import_module("clans.migrations.0004_positions_hidden").hide_positions(before.apps, None)
    assert not any(rows.filter(shares_position=True) for rows in tables)
