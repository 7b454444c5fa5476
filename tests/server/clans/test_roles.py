from datetime import timedelta

import pytest
from django.utils import timezone
from rest_framework.test import APIClient

from clans import charter, joining, members
from clans.models import Clan, Role, Side
from clans.sides import usual_side
from players.models import Player
from tests.support.people import HOSTILE, browser_of, program_of, refusal, roles_in

LEADER, OFFICERS, MEMBERS = {"leader"}, {"leader", "officer"}, {"leader", "officer", "member"}


def away(*players, days=31):
    Player.objects.filter(pk__in=[one.pk for one in players]).update(
        last_seen=timezone.now() - timedelta(days)
    )


@pytest.mark.parametrize(
    ("method", "route", "body", "allowed"),
    [
        ("patch", "", {"name": "Bats"}, LEADER),
        ("delete", "", None, LEADER),
        ("patch", "/members/{member}", {"role": "officer"}, LEADER),
        ("patch", "/members/{officer}", {"role": "leader"}, LEADER),
        ("delete", "/members/{officer}", None, LEADER),
        ("delete", "/members/{member}", None, OFFICERS),
        ("delete", "/members/{leader}", None, set()),
        ("get", "/requests", None, OFFICERS),
        ("post", "/requests/{request}/accept", None, OFFICERS),
        ("post", "/requests/{request}/decline", None, OFFICERS),
        ("get", "/invitations", None, OFFICERS),
        ("post", "/invitations", {"days": 2}, OFFICERS),
        ("delete", "/invitations/{link}", None, OFFICERS),
        ("get", "/history", None, MEMBERS),
    ],
)
def test_who_may_call_a_route(cast, method, route, body, allowed):
    ids = {name: getattr(cast, name).pk for name in MEMBERS}
    ids |= {"request": cast.owls.requests.get().pk, "link": joining.invite(cast.leader, cast.owls.pk).pk}
    url = f"/api/v1/clans/{cast.owls.pk}{route.format(**ids)}"
    assert getattr(APIClient(), method)(url, body).status_code == 401
    for name in ("outsider", "applicant", "fox_leader", "member", "officer", "leader"):
        answer = getattr(program_of(getattr(cast, name)), method)(url, body)
        if name in allowed:
            assert 200 <= answer.status_code < 300
            break
        assert refusal(answer) == (403, "not_allowed"), name


def test_a_leader_cannot_reach_another_clans_rows_through_their_own(cast):
    api, own = program_of(cast.leader), f"/api/v1/clans/{cast.owls.pk}"
    answers = [
        api.post(f"{own}/requests/{cast.foxes.requests.get().pk}/accept"),
        api.delete(f"{own}/invitations/{cast.foxes.invitations.get().pk}"),
        api.delete(f"{own}/members/{cast.fox_member.pk}"),
        api.patch(f"{own}/members/{cast.outsider.pk}", {"role": "member"}),
    ]
    assert [answer.status_code for answer in answers] == [404] * 4


def test_leaving_returns_a_player_to_their_own_side_and_ends_their_links(cast, told):
    joining.invite(cast.officer, cast.owls.pk)
    assert program_of(cast.officer).delete("/api/v1/me/clan").status_code == 204
    assert told == [("left", cast.officer.pk, cast.owls.pk)]
    assert usual_side(cast.officer.pk) == f"player:{cast.officer.pk}"
    assert not cast.owls.invitations.exists()


def test_a_clan_always_has_one_leader(cast):
    api, roll = program_of(cast.leader), f"/api/v1/clans/{cast.owls.pk}/members"
    assert refusal(api.delete("/api/v1/me/clan")) == (409, "leader_must_stay")
    assert refusal(api.patch(f"{roll}/{cast.leader.pk}", {"role": "member"})) == (409, "leader_must_stay")
    api.patch(f"{roll}/{cast.member.pk}", {"role": "leader"})
    assert roles_in(cast.owls) == {"olga": "officer", "otto": "officer", "mia": "leader"}


def test_disbanding_asks_first_frees_everyone_and_leaves_the_side(cast, told):
    page, clan = browser_of(cast.leader), cast.owls.pk
    assert "turns neutral" in page.get(f"/clans/{clan}/disband").text
    assert told == []
    page.post(f"/clans/{clan}/disband")
    left = [("left", player.pk, clan) for player in (cast.leader, cast.officer, cast.member)]
    assert told == [*left, ("disbanded", None, clan)]
    assert list(Clan.objects.all()) == [cast.foxes]
    assert Side.objects.filter(key=f"clan:{clan}").exists()


def test_an_absent_leader_is_replaced_by_an_officer_before_a_member(cast):
    def claim(player):
        return program_of(player).post(f"/api/v1/clans/{cast.owls.pk}/claim")

    away(cast.leader, days=29)
    assert refusal(claim(cast.officer)) == (409, "leader_present")
    away(cast.leader)
    assert refusal(claim(cast.member)) == (409, "leader_present")
    assert refusal(claim(cast.fox_leader)) == (403, "not_allowed")
    assert "Take the lead" in browser_of(cast.officer).get(f"/clans/{cast.owls.pk}").text
    assert claim(cast.officer).json()["membership"]["role"] == "leader"
    away(cast.officer)
    claim(cast.member)
    assert roles_in(cast.owls) == {"olga": "officer", "otto": "officer", "mia": "leader"}


def test_when_leaders_depart_the_clan_passes_down_and_then_ends(cast):
    members.depart(cast.leader)
    assert roles_in(cast.owls) == {"otto": Role.LEADER, "mia": Role.MEMBER}
    members.depart(cast.officer)
    assert roles_in(cast.owls) == {"mia": Role.LEADER}
    members.depart(cast.member)
    assert list(Clan.objects.all()) == [cast.foxes]


def test_a_member_hides_their_position_by_page_or_route(cast):
    api = program_of(cast.member)
    browser_of(cast.member).post("/account/sharing")
    assert api.get("/api/v1/me/clan").json()["membership"]["shares_position"] is False
    assert (
        api.patch("/api/v1/me/clan", {"shares_position": True}).json()["membership"]["shares_position"]
        is True
    )


def test_requests_and_links_show_to_those_who_run_the_clan_alone(cast, client):
    secrets = ["fox secret", "fox_hopeful", cast.foxes.invitations.get().code]
    page, route = f"/clans/{cast.foxes.pk}", f"/api/v1/clans/{cast.foxes.pk}"
    assert all(secret in browser_of(cast.fox_leader).get(page).text for secret in secrets)
    for viewer in (client, browser_of(cast.fox_member), browser_of(cast.leader)):
        for shown in (viewer.get(page).text, viewer.get(route).text):
            assert "fox_mate" in shown
            assert [secret for secret in [*secrets, "@mail.example"] if secret in shown] == []


def test_search_finds_by_name_or_tag(cast, client):
    def found(search):
        return [
            (clan["name"], clan["size"])
            for clan in client.get("/api/v1/clans", {"q": search}).json()["clans"]
        ]

    assert (found(""), found("oXe"), found("%")) == ([("Owls", 3), ("Foxes", 2)], [("Foxes", 2)], [])
    assert client.get("/clans", {"q": "\0"}).status_code == 400


def test_what_players_typed_stays_text_on_every_page(cast):
    clan = charter.edit(cast.leader, cast.owls.pk, name=HOSTILE, description=HOSTILE)
    joining.join(cast.applicant, clan.pk, message=HOSTILE)
    link, home = joining.invite(cast.leader, clan.pk, note=HOSTILE), clan.get_absolute_url()
    admin = [
        "/admin/",
        f"/admin/clans/clan/{clan.pk}/change/",
        "/admin/clans/joinrequest/",
        "/admin/clans/invitation/",
    ]
    for viewer, addresses in [
        (cast.leader, ["/clans", home, f"{home}/disband", "/account", *admin]),
        (cast.member, ["/clans/leave"]),
        (cast.applicant, ["/clans", f"{home}/join", link.path]),
    ]:
        for address in addresses:
            shown = browser_of(viewer).get(address).text
            assert ("&lt;img src=x" in shown, HOSTILE in shown) == (True, False), address
