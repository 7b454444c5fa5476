import json
import time
from datetime import timedelta
from types import SimpleNamespace

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.hashes import SHA256
from django.test import Client
from django.utils import timezone
from django.utils.http import http_date

from config.settings import security
from territory.models import World
from territory.push import delivery, signing, subscribing
from territory.push.models import Alarm, Subscription
from territory.push.services import origin_of
from territory.seasons.ending import queue_endings
from tests.support.people import browser_of, refusal
from tests.support.playing import PARK, Person, moved, play_queued
from tests.support.push import PushService, Subscriber, decoded, encoded
from tests.support.rivalry import cut
from trails.privacy.erasure import close_account

ROUTE = "/api/v1/push"


@pytest.fixture(autouse=True)
def _no_limits(db):
    for world in World.objects.filter(practice=False):
        world.shield_hours = world.max_speed_kmh = None
        world.save()
    play_queued()


@pytest.fixture
def service(settings):
    with PushService() as running:
        settings.PUSH_SERVICES = [running.origin]
        yield running


@pytest.fixture
def subscribe(service):
    def switch_on(person):
        phone = Subscriber(service)
        assert person.api.post(ROUTE, phone.subscription).status_code == 201
        return phone

    return switch_on


@pytest.fixture
def deliver(monkeypatch):
    start = timezone.now()

    def run(minutes_on=0):
        if minutes_on:
            monkeypatch.setattr(timezone, "now", lambda: start + timedelta(minutes=minutes_on))
        delivery.deliver(seconds=60)

    return run


@pytest.fixture(autouse=True)
def _foundings_take_land(hexes_world):
    """Under the daily limit, a holding as small as a base would lose nothing."""
    hexes_world.found_loss_percent = None
    hexes_world.save()


@pytest.fixture
def robbed(hexes_world, subscribe, ana, ben):
    """Ana's phone, which has yet to be told that Ben took some of her land."""
    phone = subscribe(ana)
    ana.does(hexes_world, "found", PARK)
    ben.does(hexes_world, "found", moved(PARK, 150))
    assert Alarm.objects.count() == 1
    return phone


@pytest.mark.parametrize("slug", ["hexes", "triangles"])
def test_a_cut_reaches_its_victim_alone_encrypted_and_signed(slug, service, subscribe, deliver, ana, ben):
    world, phone, _ = World.objects.get(slug=slug), subscribe(ana), subscribe(ben)
    ana.does(world, "found", PARK)
    cut(world, ana, ben, PARK)
    deliver()
    deliver(minutes_on=5)
    entry = ana.api.get(f"/api/v1/worlds/{slug}/feed").json()["entries"][0]
    assert entry["message"].startswith("ben cut your")
    assert phone.messages == [
        {"title": world.name, "body": entry["message"], "url": entry["url"], "tag": slug}
    ]

    ((_, headers, _),) = service.calls
    token, key = (part.partition("=")[2] for part in headers["Authorization"].split(","))
    assert key == ana.api.get(ROUTE).json()["public_key"]
    signed, _, signature = token.rpartition(".")
    halves = (int.from_bytes(half) for half in (decoded(signature)[:32], decoded(signature)[32:]))
    signer = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decoded(key))
    signer.verify(encode_dss_signature(*halves), signed.encode(), ec.ECDSA(SHA256()))
    assert json.loads(decoded(signed.split(".")[1]))["aud"] == service.origin


def test_what_happens_within_a_minute_waits_and_comes_as_one(hexes_world, robbed, deliver, ana, cy):
    deliver()
    assert robbed.messages[0]["body"].startswith("ben took ")
    cy.does(hexes_world, "found", moved(PARK, -150))
    Person("di").does(hexes_world, "found", moved(PARK, 0, 150))
    deliver()
    assert len(robbed.messages) == 1
    deliver(minutes_on=5)
    assert robbed.messages[1]["body"].startswith("di took ")
    assert robbed.messages[1]["body"].endswith("More in the news: 1")


def test_clanmates_are_told_of_the_worlds_they_can_see(hexes_world, subscribe, deliver, ana, ben, cy):
    World.objects.update(private=True)
    mate = Person("di")
    hexes_world.members.add(ana.player, ben.player, mate.player)
    ana.forms_clan_with(cy, mate)
    phones = [subscribe(person) for person in (ana, mate, cy)]
    ana.does(hexes_world, "found", PARK)
    ben.does(hexes_world, "found", moved(PARK, 150))
    deliver()
    assert [len(phone.messages) for phone in phones] == [1, 1, 0]
    assert not Alarm.objects.exists()
    assert browser_of(cy.player).get("/play/hexes/notifications").status_code == 404


def test_a_deleted_rival_is_not_named(robbed, deliver, ana, ben):
    close_account(ben.player)
    deliver()
    entry = ana.api.get("/api/v1/worlds/hexes/feed").json()["entries"][0]
    assert entry["message"].startswith("(deleted) took ")
    assert robbed.messages[0]["body"] == entry["message"]


def test_the_end_of_a_season_is_told(hexes_world, subscribe, deliver, ana):
    phone = subscribe(ana)
    ana.does(hexes_world, "found", PARK)
    World.objects.filter(pk=hexes_world.pk).update(season_ends_at=timezone.now())
    queue_endings()
    play_queued()
    deliver()
    assert [(one["body"][:16], one["url"]) for one in phone.messages] == [("Season 1 is over", "/play/hexes")]


def test_practice_tells_nobody(practice_world, subscribe, ana, ben):
    subscribe(ana)
    ana.does(practice_world, "found", PARK)
    ben.does(practice_world, "found", moved(PARK, 150))
    assert "land_lost" in ana.news(practice_world)
    assert not Alarm.objects.exists()


@pytest.mark.parametrize(
    ("status", "tries", "kept"), [(307, 1, 1), (403, 1, 1), (410, 1, 0), (503, 2, 1), (None, 2, 1)]
)
def test_a_failure_is_tried_for_an_hour_and_no_redirect_is_followed(
    service, robbed, deliver, caplog, status, tries, kept
):
    service.status = status
    for minutes in 0, 0, 5, 70:
        deliver(minutes)
    assert [path for path, *_ in service.calls] == [robbed.path] * tries
    assert (Subscription.objects.count(), Alarm.objects.count()) == (kept, 0)
    assert robbed.path not in caplog.text


@pytest.mark.parametrize(
    ("header", "retried_at"),
    [(lambda: "600", 12), (lambda: http_date(time.time() + 600), 12), (lambda: "soon", 5)],
)
def test_a_service_is_left_alone_for_as_long_as_it_asks(service, robbed, deliver, header, retried_at):
    service.status, service.retry_after = 429, header()
    deliver()
    service.status = 201
    for minutes in 5, 12:
        deliver(minutes)
        assert len(service.calls) == (2 if minutes >= retried_at else 1)


def claims_in(headers):
    return json.loads(decoded(headers["Authorization"].split(".")[1]))


def test_messages_share_a_token_and_a_topic_and_are_not_kept_long(
    hexes_world, service, robbed, deliver, cy, monkeypatch
):
    deliver()
    cy.does(hexes_world, "found", moved(PARK, -150))
    deliver(minutes_on=5)
    first, second = (headers for _, headers, _ in service.calls)
    assert (first["Authorization"], first["Topic"]) == (second["Authorization"], second["Topic"])
    assert (len(decoded(first["Topic"])), first["TTL"]) == (24, "3600")
    for hours, kept in (1.1, True), (11.9, False):
        later = time.time() + hours * 3600
        monkeypatch.setattr(signing, "time", SimpleNamespace(time=lambda later=later: later))
        token = signing.authorization(service.origin)
        assert (token["Authorization"] == first["Authorization"]) == kept
        assert 3600 < claims_in(token)["exp"] - later < 23 * 3600


@pytest.mark.parametrize(
    ("url", "sender", "contact"),
    [
        ("https://game.example.org:8443", "jintori@localhost", "https://game.example.org"),
        ("https://club.local", "Club <host@example.org>", "mailto:host@example.org"),
        ("https://192.168.1.5", "host@example.org", "mailto:host@example.org"),
        ("https://localhost", "jintori@localhost", None),
        ("", "host@PC.Local", None),
    ],
)
def test_apple_is_given_a_public_contact_or_the_player_is_told(
    service, ana, settings, monkeypatch, url, sender, contact
):
    monkeypatch.setattr(signing, "APPLE", service.origin)
    settings.PUBLIC_URL, settings.DEFAULT_FROM_EMAIL = url, sender
    answer = ana.api.post(ROUTE, Subscriber(service).subscription)
    if contact:
        assert (answer.status_code, claims_in(signing.authorization(service.origin))["sub"]) == (201, contact)
    else:
        assert refusal(answer) == (400, "no_contact")


def test_a_service_worker_renews_a_subscription_and_no_news_is_lost(service, robbed, deliver, ana, ben):
    renewed, worker = Subscriber(service), Client(enforce_csrf_checks=True)
    body = renewed.subscription | {"replaces": robbed.subscription["endpoint"]}
    assert ben.api.post(ROUTE, body).status_code == 201
    assert ana.player.push_subscriptions.get().endpoint == robbed.subscription["endpoint"]
    worker.force_login(ana.player)
    headers = {"X-CSRFToken": worker.get(ROUTE).json()["csrf_token"]}
    assert worker.post(ROUTE, body, "application/json", headers=headers).status_code == 201
    deliver()
    assert (len(robbed.messages), len(renewed.messages), Subscription.objects.count()) == (0, 1, 1)


def test_a_service_taken_off_the_list_is_not_called(service, robbed, deliver, settings, ana):
    settings.PUSH_SERVICES = []
    deliver()
    assert service.calls == []
    assert refusal(ana.api.post(ROUTE, robbed.subscription)) == (400, "unknown_push_service")
    assert not Subscription.objects.exists()


def test_a_browser_that_changes_hands_hears_nothing_of_its_last_player(robbed, deliver, ana, ben):
    assert ben.api.post(ROUTE, robbed.subscription).status_code == 201
    deliver()
    assert robbed.messages == ana.api.get(ROUTE).json()["subscriptions"] == []


def test_the_list_is_matched_as_text(settings):
    """Nothing is called here."""
    settings.PUSH_SERVICES = ["https://push.invalid", "https://*.many.invalid"]
    assert origin_of("https://push.invalid/send/a:b-c_d") == "https://push.invalid"
    assert origin_of("https://w-2.many.invalid/w/?token=a%2b=") == "https://w-2.many.invalid"
    for endpoint in [
        "http://push.invalid/a",
        "https://push.invalid:8443/a",
        "https://pushxinvalid/a",
        "https://push.invalid.other.invalid/a",
        "https://push.invalid@other.invalid/a",
        "https://push.invalid\\@other.invalid/a",
        "https://other.invalid/.many.invalid/a",
        "https://push.invalid/a\n",
        "https://push.invalid",
    ]:
        assert origin_of(endpoint) is None
    assert all(origin.startswith("https://") for origin in security.PUSH_SERVICES)


def test_bad_keys_are_refused(service, ana):
    good = Subscriber(service).subscription
    for bad in {"p256dh": encoded(b"\4" + bytes(64))}, {"p256dh": "é"}, {"auth": "short"}, {"auth": None}:
        assert refusal(ana.api.post(ROUTE, good | {"keys": good["keys"] | bad})) == (400, "invalid")


def test_subscriptions_end(subscribe, ana, ben, monkeypatch):
    monkeypatch.setattr(subscribing, "MAX_BROWSERS", 2)
    endpoints = [subscribe(ana).subscription["endpoint"] for _ in range(3)]
    newest, older = ana.api.get(ROUTE).json()["subscriptions"]
    assert [older["endpoint"], newest["endpoint"]] == endpoints[1:]
    assert [one.api.delete(f"{ROUTE}/{older['id']}").status_code for one in (ben, ana)] == [404, 204]
    assert Subscription.objects.count() == 1
    ana.player.set_password("another long one")
    ana.player.save()
    assert not Subscription.objects.exists()
