"""Forgotten passwords, with a mail server and without, and the admin of players."""

import re

import pytest
from django.contrib.auth.models import Permission
from django.core.mail import EmailMessage
from django.test import Client

from players.models import Player
from tests.support.people import PASSWORD, browser_of, person, program_of

PLAYERS = "/admin/players/player/"


def link_in(text):
    return re.search(r"/accounts/password/reset/key/[\w-]+/", text)[0]


def reset(link, password):
    """The browser that followed the link."""
    client = Client()
    client.post(client.get(link).get("Location", link), {"password1": password, "password2": password})
    return client


@pytest.fixture
def administrator():
    return browser_of(person("root", is_superuser=True, is_staff=True))


def test_a_mailed_link_works_once_and_ends_old_tokens(client, settings, mailoutbox, ann):
    settings.MAIL_ENABLED = True
    api = program_of(ann)
    answers = [
        client.post("/accounts/password/reset/", {"email": to}) for to in (ann.email, "no@mail.example")
    ]
    assert answers[0].url == answers[1].url
    [mail] = mailoutbox
    assert reset(link_in(mail.body), "another long one").get("/api/v1/me").json()["username"] == "ann"
    assert reset(link_in(mail.body), "a third long one").get("/api/v1/me").status_code == 401
    assert "used already" in client.get(link_in(mail.body)).text
    assert api.get("/api/v1/me").status_code == 401


def test_a_mail_server_that_fails_is_explained(client, settings, monkeypatch, ann):
    def refuse(*_):
        raise ConnectionRefusedError

    settings.MAIL_ENABLED = True
    monkeypatch.setattr(EmailMessage, "send", refuse)
    answer = client.post("/accounts/password/reset/", {"email": ann.email})
    assert answer.status_code == 503
    assert "could not be sent" in answer.text


def test_an_address_changes_with_the_password_and_the_old_one_gets_no_links(client, settings, mailoutbox):
    settings.MAIL_ENABLED = True
    client.post("/accounts/signup/", {"username": "bo", "password1": PASSWORD, "email": "old@mail.example"})
    assert (
        "not your password"
        in client.post("/account/email", {"email": "x@mail.example", "password": "no"}).text
    )
    client.post("/account/email", {"email": "New@mail.example", "password": PASSWORD})
    for address in ("old@mail.example", "x@mail.example", "new@mail.example"):
        Client().post("/accounts/password/reset/", {"email": address})
    assert [mail.to for mail in mailoutbox] == [["new@mail.example"]]


def test_with_no_mail_server_an_administrator_issues_the_link(
    client, settings, mailoutbox, ann, administrator
):
    settings.MAIL_ENABLED = False
    assert "Ask an administrator" in client.post("/accounts/password/reset/", {"email": ann.email}).text
    assert mailoutbox == []
    link = link_in(administrator.post(PLAYERS, {"action": "reset_links", "_selected_action": ann.pk}).text)
    assert reset(link, "another long one").get("/api/v1/me").json()["username"] == "ann"


def test_an_administrator_makes_accounts_while_sign_up_is_closed(settings, ann, administrator):
    settings.SIGNUP_OPEN = False
    assert "That name is taken." in administrator.post(f"{PLAYERS}add/", {"username": "ANN"}).text
    link = link_in(administrator.post(f"{PLAYERS}add/", {"username": "bo"}).text)
    assert "You will log in as bo." in Client().get(link, follow=True).text
    assert reset(link, PASSWORD).get("/api/v1/me").json()["username"] == "bo"


def test_permissions_on_players_give_no_address_link_or_right(ann):
    helper = person("helper")
    helper.user_permissions.set(Permission.objects.filter(codename__endswith="_player"))
    page = browser_of(helper)
    shown = page.get(f"{PLAYERS}{ann.pk}/change/")
    assert shown.status_code == 200
    assert ann.email not in shown.text
    for lookup in ("email__startswith=a", "password__gt=a", "groups__user__email__exact=ann@mail.example"):
        assert page.get(f"{PLAYERS}?{lookup}").status_code == 400
    asked = page.post(PLAYERS, {"action": "reset_links", "_selected_action": ann.pk}, follow=True)
    assert "reset/key" not in asked.text
    assert (
        page.post(f"{PLAYERS}{helper.pk}/change/", {"username": "helper", "is_superuser": "on"}).status_code
        == 403
    )
    assert not Player.objects.filter(is_superuser=True).exists()
