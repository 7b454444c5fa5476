import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import Group, Permission
from django.core import serializers
from django.test import Client
from django.utils import timezone

from clans import joining, members
from clans.models import Clan, Entry, Invitation, JoinRequest, Membership, Role, Side
from players import accounts
from players.models import Player
from tests.support.people import PASSWORD, browser_of, person, roles_in

MODELS = {
    "clan": Clan,
    "membership": Membership,
    "joinrequest": JoinRequest,
    "invitation": Invitation,
    "entry": Entry,
}


def rows(model, clan):
    return MODELS[model]._default_manager.filter(**{"pk" if model == "clan" else "clan": clan.pk})


def act(page, model, action, chosen, **more):
    form = {"action": action, "_selected_action": [row.pk for row in chosen], **more}
    return page.post(f"/admin/clans/{model}/", form, follow=True)


def snapshot(clan):
    return [serializers.serialize("json", rows(model, clan).order_by("pk")) for model in MODELS]


def leaks(answer):
    """Whole words only: a page also holds random tokens, which can spell anything."""
    return re.findall(r"(?<![\w-])(?:FOX|Foxes|fox[_ ][a-z]+)(?![\w-])|@mail\.example", answer.text)


@pytest.fixture
def page(cast, monkeypatch):
    monkeypatch.setattr("django.middleware.csrf._get_new_csrf_string", lambda: "FOXfoxFoxes".ljust(32, "x"))
    joining.invite(cast.leader, cast.owls.pk)
    return browser_of(cast.leader)


def test_leaders_and_moderators_log_in_without_being_staff_and_nobody_else_does(cast):
    person("mod").groups.add(Group.objects.get_or_create(name="Moderators")[0])
    for name, enters in {"olga": True, "mod": True, "otto": False, "mia": False, "outsider": False}.items():
        client = Client()
        client.post("/admin/login/", {"username": name, "password": PASSWORD})
        assert (client.get("/admin/").status_code == 200) == enters, name
    assert not Player.objects.filter(is_staff=True).exists()


def test_access_ends_with_the_role_and_passes_to_the_heir(cast, page):
    heir = browser_of(cast.member)
    assert heir.get("/admin/").status_code == 302
    assert (
        "Hand [OWL] Owls over to mia?" in act(page, "membership", "hand_over", [cast.member.membership]).text
    )
    assert roles_in(cast.owls)["olga"] == Role.LEADER
    assert (
        "now led by mia" in act(page, "membership", "hand_over", [cast.member.membership], confirmed="").text
    )
    assert (page.get("/admin/clans/membership/").status_code, heir.get("/admin/").status_code) == (302, 200)
    accounts.suspend(cast.member, timezone.now() + timedelta(days=1), "Drove a car")
    assert heir.get("/admin/").status_code == 403


def test_bulk_actions_do_what_they_can_and_say_what_they_could_not(cast, page):
    joining.join(cast.outsider, cast.owls.pk)
    assert "Accepted: abe, outsider." in act(page, "joinrequest", "accept", cast.owls.requests.all()).text
    act(page, "membership", "promote", [cast.applicant.membership, cast.member.membership])
    act(page, "membership", "demote", [cast.officer.membership])
    shown = act(
        page, "membership", "expel", [cast.leader.membership, cast.outsider.membership], confirmed=""
    ).text
    assert "olga: You can expel only those of a lower role." in shown
    assert roles_in(cast.owls) == {"olga": "leader", "abe": "officer", "mia": "officer", "otto": "member"}
    act(page, "invitation", "revoke", cast.owls.invitations.all())
    assert not cast.owls.invitations.exists()


def test_search_finds_own_members_by_name_alone(cast, page):
    def found(search):
        return [
            str(row) for row in page.get("/admin/clans/membership/", {"q": search}).context["cl"].result_list
        ]

    assert (found(""), found("OTT"), found("fox"), found("mail.example")) == (
        ["olga", "otto", "mia"],
        ["otto"],
        [],
        [],
    )


@pytest.mark.parametrize("model", MODELS)
def test_no_page_shows_another_clan_or_an_address(cast, page, model):
    root, own, theirs = f"/admin/clans/{model}/", rows(model, cast.owls)[0], rows(model, cast.foxes)[0]
    for address in ["/admin/", "/admin/clans/", root, f"{root}{own.pk}/change/", f"{root}{own.pk}/history/"]:
        answer = page.get(address, follow=True)
        assert (answer.status_code, leaks(answer)) == (200, []), address
        assert not re.search(r"<style| style=|<script(?![^>]*(src=|application/json))", answer.text), address
    for view in ("change", "history", "delete"):
        answer = page.get(f"{root}{theirs.pk}/{view}/", follow=True)
        assert answer.status_code == 403 or answer.redirect_chain == [("/admin/", 302)]
        assert leaks(answer) == []


def test_filters_cannot_spell_out_what_is_hidden(cast, page):
    for lookup in ["player__email__startswith=m", "player__password__gt=a", "shares_position=1", "clan=1"]:
        assert page.get(f"/admin/clans/membership/?{lookup}").status_code == 400, lookup


def test_autocomplete_and_other_models_are_closed(cast, page):
    def complete(field):
        return page.get(
            "/admin/autocomplete/", {"app_label": "clans", "model_name": "membership", "field_name": field}
        )

    assert complete("player").status_code == 403
    assert [choice["text"] for choice in complete("clan").json()["results"]] == ["[OWL] Owls"]
    for address in ["players/player/", f"players/player/{cast.member.pk}/history/", "auth/group/"]:
        assert page.get(f"/admin/{address}").status_code == 403, address


def test_forged_actions_and_forms_leave_another_clan_alone(cast, page):
    before = snapshot(cast.foxes)
    actions = {
        "membership": ["promote", "demote", "expel", "hand_over", "delete_selected"],
        "joinrequest": ["accept", "decline"],
        "invitation": ["revoke"],
        "clan": ["delete_selected"],
    }
    for model, names in actions.items():
        for name in names:
            for more in ({}, {"confirmed": "", "post": "yes"}):
                assert leaks(act(page, model, name, [rows(model, cast.foxes).last()], **more)) == []
    act(page, "joinrequest", "decline", [cast.foxes.requests.get()], select_across="1")
    form = {"name": "Mine", "tag": "MINE", "colour": "#000000", "admission": "open"}
    page.post(f"/admin/clans/clan/{cast.foxes.pk}/change/", form)
    forged = {"clan": cast.foxes.pk, "code": "chosen", "note": "mine", "days": 1, "max_uses": 1}
    page.post("/admin/clans/invitation/add/", forged)
    assert snapshot(cast.foxes) == before
    assert cast.owls.invitations.get(note="mine").code != "chosen"


def test_a_leader_cannot_add_an_unwilling_player_or_raise_their_own_rights(cast, page):
    before, form = snapshot(cast.owls), {"player": cast.outsider.pk, "clan": cast.owls.pk, "role": "member"}
    for address in [
        "clans/membership/add/",
        "clans/joinrequest/add/",
        f"clans/joinrequest/{cast.owls.requests.get().pk}/change/",
        f"clans/membership/{cast.member.membership.pk}/change/",
        f"players/player/{cast.leader.pk}/change/",
        "auth/group/add/",
    ]:
        assert page.post(f"/admin/{address}", form | {"is_superuser": "on"}).status_code == 403, address
    assert snapshot(cast.owls) == before


def test_clan_settings_reach_the_map(cast, page):
    address = f"/admin/clans/clan/{cast.owls.pk}/change/"
    form = {"name": "Bats", "tag": "BAT", "colour": "#AA00CC", "admission": "open"}
    assert "That tag is taken." in page.post(address, form | {"tag": "fox"}).text
    assert "was changed successfully" in page.post(address, form, follow=True).text
    assert Side.objects.values_list("name", "colour").get(key=f"clan:{cast.owls.pk}") == (
        "[BAT] Bats",
        "#aa00cc",
    )


def test_the_right_to_see_all_clans_is_no_right_to_run_them(cast, page):
    cast.leader.user_permissions.set(Permission.objects.filter(codename__in=["view_membership", "view_clan"]))
    assert "fox_mate" in page.get("/admin/clans/membership/").text
    act(page, "membership", "expel", [cast.fox_member.membership], confirmed="")
    assert "fox_mate" in roles_in(cast.foxes)
    assert page.post(f"/admin/clans/clan/{cast.foxes.pk}/change/").status_code == 403


def test_an_administrator_runs_any_clan(cast):
    root = person("root", is_superuser=True)
    assert {"FOX", "Foxes", "fox_mate"} <= set(leaks(browser_of(root).get("/admin/clans/membership/")))
    members.set_role(root, cast.foxes.pk, cast.fox_member.pk, Role.LEADER)
    act(browser_of(root), "membership", "expel", [cast.fox_leader.membership], confirmed="")
    assert roles_in(cast.foxes) == {"fox_mate": "leader"}
