import pytest
from rest_framework.test import APIClient

from players import accounts
from players.models import Player, Token
from tests.support.people import HOSTILE, PASSWORD, person, program_of, refusal


def sign_up(username="bo", password=PASSWORD):
    return APIClient().post("/api/v1/players", {"username": username, "password": password})


def test_the_token_of_a_new_player_works_and_is_not_stored():
    answer = sign_up()
    token = answer.json()["token"]
    assert answer.status_code == 201
    assert (
        APIClient().get("/api/v1/me", headers={"Authorization": f"Bearer {token}"}).json()["username"] == "bo"
    )
    assert token not in str(Token.objects.values())


@pytest.mark.parametrize(("first", "second"), [("Ann", "aNN"), ("Ёжик", "ёЖИК"), ("ann", "ａｎｎ")])
def test_a_name_is_taken_whatever_its_case_or_width(client, first, second):
    assert sign_up(first).status_code == 201
    assert refusal(sign_up(second)) == (409, "username_taken")
    assert (
        "That name is taken."
        in client.post("/accounts/signup/", {"username": second, "password1": PASSWORD}).text
    )
    assert client.post("/accounts/login/", {"login": second, "password": PASSWORD}).status_code == 302


def test_of_two_who_both_found_a_name_free_the_second_is_refused(monkeypatch):
    person("bo")
    monkeypatch.setattr(accounts, "free_username", lambda name: name)
    assert refusal(sign_up("BO")) == (409, "username_taken")


@pytest.mark.parametrize(
    ("username", "password", "reason"),
    [
        (HOSTILE, PASSWORD, "bad_username"),
        ("b" * 41, PASSWORD, "bad_username"),
        ("b\u202eo", PASSWORD, "bad_username"),
        ("b\0o", PASSWORD, "invalid"),
        ("", PASSWORD, "invalid"),
        (["bo"], PASSWORD, "invalid"),
        ("bo", None, "invalid"),
        ("bo", "x7#q", "weak_password"),
        ("bo", "password", "weak_password"),
    ],
)
def test_bad_input_makes_nobody(username, password, reason):
    assert refusal(sign_up(username, password)) == (400, reason)
    assert not Player.objects.filter(is_bot=False).exists()


def test_the_page_needs_no_email_and_sends_none(client, mailoutbox):
    answer = client.post("/accounts/signup/", {"username": "bo", "password1": PASSWORD, "next": "/clans"})
    assert answer.url == "/clans"
    assert client.get("/api/v1/me").json()["username"] == "bo"
    assert mailoutbox == []


def test_closed_sign_up_closes_page_and_route_but_not_login(client, settings, ann):
    settings.SIGNUP_OPEN = False
    assert refusal(sign_up()) == (403, "signup_closed")
    assert (
        "Sign-up is closed"
        in client.post("/accounts/signup/", {"username": "bo", "password1": PASSWORD}).text
    )
    assert not Player.objects.named("bo").exists()
    assert client.post("/accounts/login/", {"login": "ann", "password": PASSWORD}).status_code == 302


def test_a_player_chooses_a_colour_but_not_a_name(ann):
    api = program_of(ann)
    assert api.patch("/api/v1/me", {"colour": "#AA00cc"}).json() == {"username": "ann", "colour": "#aa00cc"}
    for colour in ["red", "#aa00c", "#aa00cc;x", None]:
        assert refusal(api.patch("/api/v1/me", {"colour": colour})) == (400, "invalid")
    assert refusal(api.patch("/api/v1/me", {"username": "bo", "colour": "#000000"})) == (403, "name_is_fixed")
    assert api.get("/api/v1/me").json() == {"username": "ann", "colour": "#aa00cc"}
