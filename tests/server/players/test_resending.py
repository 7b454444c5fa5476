"""A form that is sent twice acts once, and both are given the same answer."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta
from urllib.parse import urlencode

import pytest
from asgiref.sync import sync_to_async
from django.db import connection, connections
from django.test import Client
from django.utils import timezone

from clans import joining
from players import resending
from players.models import Answer, Player
from tests.support.people import PASSWORD, Cast

FORM = "application/x-www-form-urlencoded"
ZONE = {"lat": 48.1, "lng": 11.5, "radius_m": 300}


def browser(player=None):
    client = Client(enforce_csrf_checks=True)
    if player:
        client.force_login(player)
    return client


def twin_of(client):
    twin = browser()
    twin.cookies = deepcopy(client.cookies)
    return twin


def filled(client, page="/", **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(page).text)[1]
    return urlencode({"csrfmiddlewaretoken": token, **fields})


def send(client, path, body):
    return client.post(path, body, content_type=FORM)


def said(response):
    return [(message.level_tag, message.message) for message in response.context["messages"]]


def test_accepting_twice_in_the_admin_is_one_success():
    cast = Cast.assemble()
    leader = browser(cast.leader)
    path = f"/clans/{cast.owls.pk}/requests/{cast.owls.requests.get().pk}/accept?next=/admin/"
    body, second_tap = filled(leader, "/admin/"), twin_of(leader)
    first, second = (tap.get(send(tap, path, body)["Location"]) for tap in (leader, second_tap))
    assert [level for level, _ in said(second)] == ["success"]
    assert said(second) == said(first)


def test_a_link_for_one_player_admits_them_at_both_taps():
    cast = Cast.assemble()
    link, newcomer = joining.invite(cast.leader, cast.owls.pk, max_uses=1), browser(cast.outsider)
    body = filled(newcomer, link.path)
    answers = [send(newcomer, link.path, body) for _ in range(2)]
    assert [answer["Location"] for answer in answers] == [cast.owls.get_absolute_url()] * 2


@pytest.mark.parametrize(
    ("path", "rows", "shown"),
    [("/devices", "devices", r'id="token"[^>]*>([\w-]+)'), ("/account", "tokens", r">([\w-]{43})<")],
)
def test_reloading_a_new_token_shows_it_again_and_makes_no_other(ann, path, rows, shown):
    client = browser(ann)
    body = filled(client, name="Phone", world="hexes")
    first, second = send(client, path, body), send(client, path, body)
    assert re.search(shown, second.text)[1] == (token := re.search(shown, first.text)[1])
    assert "no-store" in second["Cache-Control"]
    assert getattr(ann, rows).count() == 1
    assert token not in str(list(Answer.objects.values()))
    send(client, path, filled(client, name="Phone", world="hexes"))
    assert getattr(ann, rows).count() == 2


def test_an_answer_is_only_for_the_login_that_was_given_it(ann):
    client = browser(ann)
    body = filled(client, name="Phone")
    send(client, "/account", body)
    send(client, "/accounts/logout/", filled(client))
    assert send(client, "/account", body)["Location"].startswith("/accounts/login/")


def test_signing_up_twice_logs_in_with_the_old_cookies_or_the_new_but_not_a_strangers():
    client, stranger = browser(), browser()
    body, early = filled(client, username="bo", password1=PASSWORD), twin_of(client)
    stranger.get("/")
    for sender in (client, client, early):
        assert send(sender, "/accounts/signup/", body).status_code == 302
        assert sender.get("/account").status_code == 200
    assert early.cookies["sessionid"]["httponly"]
    assert send(stranger, "/accounts/signup/", body).status_code == 403
    assert Player.objects.filter(username="bo").count() == 1


def test_going_back_to_a_form_after_another_sends_it_anew(ann):
    client = browser(ann)
    body = filled(client, **ZONE)
    send(client, "/account/privacy", body)
    send(client, f"/account/quiet-zones/{ann.quiet_zones.get().pk}/remove", filled(client))
    assert not ann.quiet_zones.exists()
    send(client, "/account/privacy", body)
    assert ann.quiet_zones.count() == 1


def test_a_refused_form_can_be_sent_again_once_the_cause_is_gone():
    cast = Cast.assemble()
    client = browser(cast.outsider)
    body = filled(client, shares_position="on")
    assert send(client, "/account/sharing", body).status_code == 409
    joining.join(cast.outsider, cast.owls.pk, code=joining.invite(cast.leader, cast.owls.pk).code)
    assert send(client, "/account/sharing", body).status_code == 302


def test_answers_do_not_pile_up(ann, monkeypatch):
    monkeypatch.setattr(resending, "PAGES_BY_BROWSER", 2)
    client = browser(ann)
    for _ in range(4):
        send(client, "/account", filled(client, name="Phone"))
    assert Answer.objects.count() == 2
    Answer.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    visitor = browser()
    send(visitor, "/accounts/login/", filled(visitor, login="ann", password="wrong"))
    send(visitor, "/language", filled(visitor, language="ru"))
    assert Answer.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_taps_that_arrive_together_make_one_zone(ann):
    client = browser(ann)
    body = filled(client, **ZONE)

    def tap(twin):
        try:
            return send(twin, "/account/privacy", body).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(tap, [twin_of(client) for _ in range(4)])) == [302] * 4
    assert ann.quiet_zones.count() == 1


@pytest.mark.django_db(transaction=True)
@pytest.mark.filterwarnings("ignore:No directory at")
async def test_the_answer_is_kept_though_the_browser_has_hung_up(ann, monkeypatch):
    from config.asgi import application

    monkeypatch.setitem(connection.settings_dict, "CONN_MAX_AGE", 0)
    client = await sync_to_async(browser)(ann)
    body = await sync_to_async(filled)(client, **ZONE)
    cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in client.cookies.items())
    headers = {"host": "localhost", "cookie": cookies, "content-type": FORM}
    scope = {"type": "http", "method": "POST", "path": "/account/privacy", "query_string": b""}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
    arriving, sent = asyncio.Queue(), asyncio.Queue()
    arriving.put_nowait({"type": "http.request", "body": body.encode()})
    arriving.put_nowait({"type": "http.disconnect"})
    await application(scope, arriving.get, sent.put)
    assert sent.get_nowait()["status"] == 302
    assert (await Answer.objects.acount(), await ann.quiet_zones.acount()) == (1, 1)
    await sync_to_async(connections.close_all)()
