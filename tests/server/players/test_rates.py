import re
from contextvars import Context

import pytest
from django.core.cache import caches
from rest_framework.test import APIClient

from config.lib import rates
from config.lib.broker import broker
from config.lib.refusals import Refusal
from tests.support.people import PASSWORD, person

DOORS = {"/accounts/login/": "login", "/admin/login/": "username", "/api/v1/tokens": "username"}


def log_in(door, name, password, address="192.0.2.1"):
    body = {DOORS[door]: name, "password": password}
    return APIClient().post(door, body, format="json" if "api" in door else "multipart", REMOTE_ADDR=address)


def test_an_allowance_is_one_callers_and_returns_when_it_said(clock):
    clock.now += 20
    rates.spend("test", "ann", 2, 60)
    rates.spend("test", "ann", 2, 60)
    with pytest.raises(Refusal) as refused:
        rates.spend("test", "ann", 2, 60)
    assert (refused.value.status, refused.value.retry_after) == (429, 40)
    rates.spend("test", "bo", 2, 60)
    clock.now += 40
    rates.spend("test", "ann", 2, 60)


def test_sockets_and_requests_share_their_connection_to_the_broker():
    """Each has a context of its own, and a socket keeps that for as long as it is open."""

    def caches_of_a_caller():
        rates.spend("test", "ann", 100, 60)
        return caches["default"]

    before = len(broker().client_list("normal"))
    callers = [Context().run(caches_of_a_caller) for _ in range(60)]
    assert len(set(map(id, callers))) == 60
    assert len(broker().client_list("normal")) < before + 30


def test_logging_in_and_changing_or_resetting_a_password_work_without_the_broker(
    settings, tmp_path, client, mailoutbox, ann
):
    settings.CACHES = {"default": settings.CACHES["default"] | {"LOCATION": f"unix://{tmp_path}/none"}}
    settings.MAIL_ENABLED = True
    assert client.post("/accounts/login/", {"login": "ann", "password": PASSWORD}).status_code == 302
    change = {"oldpassword": PASSWORD, "password1": "a second loop", "password2": "a second loop"}
    assert client.post("/accounts/password/change/", change).status_code == 302
    assert log_in("/api/v1/tokens", "ann", "a second loop").status_code == 201
    client.logout()
    client.post("/accounts/password/reset/", {"email": ann.email})
    form = client.get(re.search(r"/accounts/password/reset/key/\S+", mailoutbox[0].body)[0])["Location"]
    client.post(form, {"password1": "a third loop", "password2": "a third loop"})
    assert log_in("/api/v1/tokens", "ann", "a third loop").status_code == 201


@pytest.mark.parametrize("door", DOORS)
def test_guesses_at_one_door_close_all_three_to_that_address_alone(door):
    person("ann", is_staff=True)
    for _ in range(10):
        assert log_in(door, "ANN", "a guess").status_code in (200, 401)
    for other in DOORS:
        answer = log_in(other, "ann", PASSWORD)
        assert (answer.status_code, answer["Retry-After"]) == (429, "300")
    assert log_in(door, "ann", PASSWORD, address="192.0.2.2").status_code in (201, 302)


def test_right_passwords_are_not_guesses(ann):
    assert {log_in("/api/v1/tokens", "ann", PASSWORD).status_code for _ in range(15)} == {201}


def test_a_class_behind_one_address_signs_up_mistypes_and_logs_in():
    for pupil in (f"pupil{number}" for number in range(30)):
        body = {"username": pupil, "password": PASSWORD}
        assert APIClient().post("/api/v1/players", body, REMOTE_ADDR="192.0.2.1").status_code == 201
        tries = [log_in("/api/v1/tokens", pupil, password) for password in ("oops", "again", PASSWORD)]
        assert [answer.status_code for answer in tries] == [401, 401, 201]


def test_page_and_route_share_the_limit_on_sign_ups(client, monkeypatch):
    monkeypatch.setattr(rates, "SIGNUPS_BY_ADDRESS", (1, 600))
    assert APIClient().post("/api/v1/players", {"username": "ann", "password": PASSWORD}).status_code == 201
    answer = client.post("/accounts/signup/", {"username": "bo", "password1": PASSWORD})
    assert answer.status_code == 429
    assert "Try again in 600 seconds." in answer.text


@pytest.mark.parametrize(
    ("first", "neighbour", "stranger"),
    [
        ("2001:db8::1", "2001:db8::ffff:2", "2001:db8:0:1::1"),
        ("::ffff:192.0.2.1", "192.0.2.1", "::ffff:192.0.2.2"),
    ],
)
def test_an_ipv6_network_counts_as_one_address(ann, first, neighbour, stranger):
    for _ in range(10):
        log_in("/api/v1/tokens", "ann", "a guess", first)
    assert log_in("/api/v1/tokens", "ann", PASSWORD, neighbour).status_code == 429
    assert log_in("/api/v1/tokens", "ann", PASSWORD, stranger).status_code == 201
