"""An outsider gets nothing of a private world. Routes come from the URLconf, so a new one is covered."""

import re
from datetime import timedelta
from io import BytesIO
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from territory.models import World
from territory.seasons.ending import queue_endings
from territory.worlds.models import WorldInvitation
from tests.server.test_socket import _end_sessions_of_threads, call, page  # noqa: F401
from tests.server.tracks.conftest import fixes_along, upload
from tests.support.people import browser_of
from tests.support.playing import moved, play_queued, square, track
from tests.support.routes import routes
from tests.support.samples import gpx, jpeg
from tests.support.trackers import owntracks
from trails.models import StoredFix
from trails.sources.recordings.models import Upload
from trails.sources.trackers.devices import add_device
from trails.sources.trackers.models import Device

from .conftest import do_chores

NAME, DESCRIPTION = "Hidden Valley", "Behind the gym"
YARD = (47.3769, 8.5417)
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")
CSRF_TOKEN = re.compile(rb"\b[A-Za-z0-9]{64}\b")
# They know of no world, and are slow.
SKIPPED = {"api/v1/schema", "healthz", "jsi18n.js"}


def private_world(game):
    start = {"start_lat": YARD[0], "start_lng": YARD[1]}
    return World.objects.create(
        slug=f"hidden-{game}", name=NAME, description=DESCRIPTION, game=game, private=True, **start
    )


@pytest.fixture
def scene(ana, ben, monkeypatch):
    """Ana plays both games in private, for a season and into the next. Ben leads her clan from outside."""
    worlds, now = [private_world("hexes"), private_world("triangles")], timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    ana.player.worlds.set(worlds)
    clan = ben.forms_clan_with(ana)
    for world in worlds:
        ana.does(world, "found", moved(YARD, 3000))
        world.season_ends_at = now
        world.save()
    queue_endings()
    play_queued()
    now += timedelta(hours=2)
    run = [gpx(fixes_along(square(YARD, 200), spacing=40))]
    photos = map(jpeg, fixes_along([YARD, moved(YARD, 200)], spacing=200))
    for world, files in zip(worlds, (run, photos), strict=True):
        ana.does(world, "found", YARD)
        assert upload(ana, world, *files)["state"] == "done"
        WorldInvitation.objects.create(world=world)
    device, token = add_device(worlds[0], ana.player, "Phone")
    do_chores()
    values = {
        "clan_id": clan.pk,
        "kind": "clan",
        "owner_id": clan.pk,
        "player_id": ana.player.pk,
        "upload_id": Upload.objects.get(world=worlds[0]).pk,
        "device_id": device.pk,
        "object_id": worlds[0].pk,
        **dict.fromkeys("zxy", 0),
    }
    return SimpleNamespace(worlds=worlds, values=values, token=token)


def paths(scene, slugs=("hidden-hexes", "hidden-triangles")):
    def filled(route, values):
        return "/" + PARAMETER.sub(lambda found: str(values.get(found[1], 1)), route)

    plain = [route for route in routes() if "(?P" not in route and route not in SKIPPED]
    return sorted({filled(route, scene.values | {"slug": slug}) for route in plain for slug in slugs})


def answer(client, path, method="GET"):
    response = client.generic(method, path, "" if method == "GET" else "{}", "application/json")
    body = CSRF_TOKEN.sub(b"", unpacked(response.getvalue()))
    return response.status_code, response.get("Location"), body


def unpacked(body):
    if not body.startswith(b"PK"):
        return body
    archive = ZipFile(BytesIO(body))
    return b"".join(name.encode() + archive.read(name) for name in archive.namelist())


@pytest.mark.slow
def test_every_answer_is_what_it_would_be_without_the_world(scene, ana, ben):
    visitor, leader, member = Client(), browser_of(ben.player), browser_of(ana.player)
    calls = [
        *((visitor, path, "GET") for path in paths(scene) if not path.startswith("/admin")),
        *((leader, path, "GET") for path in paths(scene, ["hidden-hexes", "hidden-triangles", "hexes"])),
        *((ben.api, path, "POST") for path in paths(scene) if path.startswith("/api/v1/worlds/")),
        (ben.api, f"/api/v1/worlds/hidden-hexes/devices/{scene.values['device_id']}", "DELETE"),
        (leader, "/admin/autocomplete/?app_label=privacy&model_name=worldinvitation&field_name=world", "GET"),
    ]
    for path in ("/", "/play/hidden-hexes", "/play/hidden-triangles/seasons/1", "/clans/{clan_id}"):
        assert NAME in member.get(path.format(**scene.values)).text
    assert member.get("/api/v1/worlds/hidden-hexes/tiles/0/0/0.png").status_code == 200

    answer(leader, "/account")  # The first request of a day notes that he was here.
    answer(leader, "/api/v1/me/atlas")  # The first makes his own.
    with_them = [answer(*one) for one in calls]
    World.objects.filter(name=NAME).delete()
    cache.clear()
    assert [one[1:] for one, was in zip(calls, with_them, strict=True) if answer(*one) != was] == []


def test_a_removed_member_is_an_outsider_at_once(scene, ana):
    browser = browser_of(ana.player)
    assert NAME in browser.get("/").text
    ana.player.worlds.clear()
    for path in paths(scene, ["hidden-hexes"]):
        if not path.startswith("/admin"):
            status, _, body = answer(browser, path)
            assert not re.search(f"{NAME}|{DESCRIPTION}".encode(), body), path
            # That page lists her own devices, whatever the world in its address.
            assert status != 200 or "hidden" not in path or path == "/play/hidden-hexes/devices", path
    stored = StoredFix.objects.count()
    assert owntracks(scene.token, fixes_along([YARD], ago=1)[0]).status_code == 200
    assert Device.objects.get().last_counts == {"barred": 1}
    assert StoredFix.objects.count() == stored
    report = {"world": "hidden-hexes", "lat": 1, "lng": 1}
    assert ana.api.post("/api/v1/reports", report).json()["reason"] == "no_such_world"


async def last_words(opened):
    """All that a socket says until the server closes it."""
    said = []
    while (message := await opened.socket.receive_output(20))["type"] != "websocket.close":
        said.append(message["text"])
    return [*said, message["code"]]


@pytest.mark.django_db(transaction=True)
@pytest.mark.asyncio
async def test_sockets_tell_an_outsider_nothing(ana, ben):
    world, socket = await call(private_world, "hexes"), "/ws/worlds/hidden-hexes"
    await call(world.members.add, ana.player)
    await call(ana.forms_clan_with, ben)
    for outsider in (None, ben):
        async with page(outsider, path=socket) as hidden, page(outsider, path="/ws/worlds/none") as missing:
            await hidden.send("view", south=47.37, west=8.54, north=47.38, east=8.55)
            assert await last_words(hidden) == await last_words(missing)

    async with page(ana, path=socket) as member, page(ben) as clanmate:
        await member.look(YARD)
        await clanmate.look(YARD)
        await call(ana.does, world, "found", YARD)
        await member.send("fixes", id=1, fixes=track([YARD, moved(YARD, 200)]))
        await member.next("ack")
        await call(play_queued)
        await member.catch_up(world)
        await clanmate.send("ping")
        await clanmate.next("pong")
        assert {message["type"] for message in clanmate.heard} == {"view", "area", "pong"}
        assert not any(clanmate.areas.values())

        await call(world.members.remove, ana.player)
        *_, refusal, code = await last_words(member)
        assert ("no_such_world" in refusal, code) == (True, 4403)
