from datetime import timedelta

import pytest
from django.utils import timezone

from clans import charter, joining, members, roster, signals, tasks
from clans.models import Clan, Invitation, JoinRequest, Side
from clans.sides import usual_side
from config.lib.refusals import Refusal
from tests.support.people import browser_of, end_cool_downs, person, program_of, refusal, roles_in


def join(player, clan, **body):
    return program_of(player).post(f"/api/v1/clans/{clan.pk}/join", {"confirm": True, **body})


def create(player, **body):
    return program_of(player).post("/api/v1/clans", {"name": "Bats", "tag": "BAT", "confirm": True, **body})


def admit_by(cast, admission):
    charter.edit(cast.leader, cast.owls.pk, admission=admission)


def test_creating_a_clan_makes_its_side_and_its_leader(cast, told):
    made = create(cast.applicant, name="  Night   Bats ", colour="#AA00CC").json()
    side = Side.objects.get(key=usual_side(cast.applicant.pk))
    assert (side.key, side.name, side.colour) == (f"clan:{made['id']}", "[BAT] Night Bats", "#aa00cc")
    assert [(one["username"], one["role"]) for one in made["members"]] == [("abe", "leader")]
    assert told == [("joined", cast.applicant.pk, made["id"])]
    assert not cast.owls.requests.exists()


def test_a_bad_clan_is_not_made(cast, told):
    for body, expected in [
        ({"name": "oWLS"}, (409, "taken")),
        ({"tag": "owl"}, (409, "taken")),
        ({"tag": "<b>"}, (400, "invalid")),
        ({"name": "x" * 41}, (400, "invalid")),
        ({"name": "Owls\u200b"}, (400, "invalid")),
        ({"colour": "red"}, (400, "invalid")),
        ({"admission": "never"}, (400, "invalid")),
        ({"confirm": False}, (409, "confirm_merge")),
    ]:
        assert refusal(create(cast.outsider, **body)) == expected, body
    assert refusal(create(cast.member)) == (409, "in_a_clan")
    assert (Clan.objects.count(), Side.objects.filter(key__startswith="clan:").count(), told) == (2, 2, [])


def test_an_open_clan_admits_at_once_but_only_after_the_warning(cast, told):
    admit_by(cast, "open")
    assert refusal(join(cast.outsider, cast.owls, confirm=False)) == (409, "confirm_merge")
    page, address = browser_of(cast.outsider), f"/clans/{cast.owls.pk}/join"
    assert "you get back the land that you brought" in page.get(address).text
    assert told == []
    page.post(address)
    assert told == [("joined", cast.outsider.pk, cast.owls.pk)]
    assert not cast.outsider.membership.shares_position


def test_a_request_merges_nothing_until_an_officer_accepts(cast, told):
    answer = join(cast.outsider, cast.owls, shares_position=False)
    accept = f"/api/v1/clans/{cast.owls.pk}/requests/{answer.json()['request']['id']}/accept"
    assert (answer.status_code, told) == (202, [])
    assert program_of(cast.officer).post(accept).status_code == 204
    assert refusal(program_of(cast.leader).post(accept)) == (404, "not_found")
    assert told == [("joined", cast.outsider.pk, cast.owls.pk)]
    assert not cast.outsider.membership.shares_position


@pytest.mark.parametrize(
    "ending",
    [
        lambda cast: program_of(cast.applicant).delete("/api/v1/me/clan/request"),
        lambda cast: join(cast.applicant, cast.foxes),
        lambda cast: JoinRequest.pending.update(created_at=timezone.now() - timedelta(days=15)),
    ],
    ids=["withdrawn", "asked elsewhere", "lapsed"],
)
def test_consent_that_has_ended_cannot_be_accepted(cast, told, ending):
    request = cast.owls.requests.get()
    ending(cast)
    with pytest.raises(Refusal, match="not_found"):
        joining.answer(cast.leader, cast.owls.pk, request.pk, accept=True)
    assert told == []
    assert join(cast.applicant, cast.owls).status_code == 202


def test_a_declined_player_is_told(cast):
    joining.answer(cast.leader, cast.owls.pk, cast.owls.requests.get().pk, accept=False)
    assert "Owls declined your request" in browser_of(cast.applicant).get("/clans").text
    assert "abe" not in roles_in(cast.owls)


def test_an_invitation_opens_its_own_clan_within_its_terms(cast):
    admit_by(cast, "invitation")
    once, expired, revoked = (joining.invite(cast.officer, cast.owls.pk, max_uses=1) for _ in range(3))
    joining.revoke(cast.leader, cast.owls.pk, revoked.pk)
    Invitation.objects.filter(pk=expired.pk).update(created_at=timezone.now() - timedelta(days=8))
    assert refusal(join(cast.outsider, cast.owls)) == (403, "invitation_only")
    for link in (expired, revoked, cast.foxes.invitations.get()):
        assert refusal(join(cast.outsider, cast.owls, code=link.code)) == (404, "bad_invitation")
    assert join(cast.outsider, cast.owls, code=once.code).json()["membership"]["role"] == "member"
    assert refusal(join(person("late"), cast.owls, code=once.code)) == (404, "bad_invitation")


def test_a_visitor_who_follows_an_invitation_is_brought_back_to_it(cast, client):
    link = cast.foxes.invitations.get()
    assert f"/accounts/signup/?next={link.path}" in client.get(link.path).text
    assert client.get("/clans/invitation/unknown").status_code == 404


def test_the_cool_down_stops_hopping(cast):
    members.leave(cast.member)
    for answer in (join(cast.member, cast.foxes), create(cast.member)):
        assert refusal(answer) == (409, "cool_down")
        assert 86000 < answer.json()["retry_after"] <= 86400
    end_cool_downs()
    assert create(cast.member).status_code == 201


def test_the_expelled_need_a_request_or_a_new_link_even_in_an_open_clan(cast):
    admit_by(cast, "open")
    old = joining.invite(cast.leader, cast.owls.pk)
    members.expel(cast.leader, cast.owls.pk, cast.member.pk)
    end_cool_downs()
    assert refusal(join(cast.member, cast.owls, code=old.code)) == (404, "bad_invitation")
    assert join(cast.member, cast.owls).status_code == 202
    assert (
        join(cast.member, cast.owls, code=joining.invite(cast.leader, cast.owls.pk).code).status_code == 200
    )


def test_a_full_clan_keeps_the_request(cast, monkeypatch):
    monkeypatch.setattr(roster, "MAX_MEMBERS", 3)
    with pytest.raises(Refusal, match="clan_full"):
        joining.answer(cast.leader, cast.owls.pk, cast.owls.requests.get().pk, accept=True)
    assert cast.owls.requests.count() == 1


def test_nobody_joins_unless_the_land_can_follow(cast):
    def refuse(**_):
        raise Refusal("busy", "Try again.")

    admit_by(cast, "open")
    signals.joined.connect(refuse)
    try:
        assert refusal(join(cast.outsider, cast.owls)) == (409, "busy")
    finally:
        signals.joined.disconnect(refuse)
    assert join(cast.outsider, cast.owls).status_code == 200


def test_the_leader_hears_of_a_request_once(
    cast, settings, monkeypatch, mailoutbox, django_capture_on_commit_callbacks
):
    settings.MAIL_ENABLED = True
    monkeypatch.setattr(tasks.mail_leader, "delay", tasks.mail_leader)
    with django_capture_on_commit_callbacks(execute=True):
        join(cast.outsider, cast.owls)
        join(cast.outsider, cast.owls, message="Hello?")
    assert [(mail.to, mail.subject) for mail in mailoutbox] == [
        ([cast.leader.email], "[Jintori] outsider asks to join [OWL] Owls")
    ]
    assert "2 players ask to join" in browser_of(cast.leader).get("/clans").text
    assert "2 requests to join" in browser_of(cast.leader).get("/admin/clans/membership/").text
    assert "ask to join" not in browser_of(cast.member).get("/clans").text
