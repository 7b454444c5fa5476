"""The socket, on the real broker."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

import psycopg
import pytest
from asgiref.sync import sync_to_async
from channels.testing import WebsocketCommunicator
from django.db import connection

from clans.models import Membership
from config.asgi import application
from config.lib.sql import query
from players.accounts import revoke_token
from territory.games import GAMES
from territory.live.broadcast import publish
from territory.live.layer import Subscriber
from territory.models import World
from territory.shards.queue import lock_senders_within
from tests.support.playing import PARK, Person, moved, play_queued, square, track
from trails.models import StoredFix
from trails.outings.covers import lens_for
from trails.sources.sockets import consumer
from trails.sources.sockets.admission import Admission, read_recheck

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.asyncio]


async def call(function, *arguments):
    return await sync_to_async(function, thread_sensitive=False)(*arguments)


class Page:
    """Keeps a map as the real page does."""

    def __init__(self, socket, person):
        self.socket, self.person = socket, person
        self.areas = {}
        self.heard = []

    async def send(self, kind, **fields):
        await self.socket.send_json_to({"type": kind, **fields})

    async def next(self, kind):
        while True:
            self.heard.append(message := await self.socket.receive_json_from(timeout=20))
            if message["type"] == "area":
                self.areas[message["area"]] = message["items"]
            elif message["type"] == "change":
                items = self.areas[message["area"]] | message["items"]
                self.areas[message["area"]] = {key: item for key, item in items.items() if item}
            if message["type"] == kind:
                return message

    async def look(self, place, metres=1500):
        (south, west), (north, east) = moved(place, -metres, -metres), moved(place, metres, metres)
        await self.send("view", south=south, west=west, north=north, east=east)
        view = await self.next("view")
        while set(view["areas"]) - set(self.areas):
            await self.next("area")
        return view

    async def catch_up(self, world):
        """Listens until the map equals what its viewer may see of a fresh snapshot."""
        fresh = await call(self._fresh, world)
        assert any(fresh.values())
        while self.areas != fresh:
            await self.next("change")

    def _fresh(self, world):
        who = (self.person.player.pk, self.person.side) if self.person else (None, None)
        show, stored = lens_for(world, *who), GAMES[world.game].snapshot(world.pk, list(self.areas))
        return {
            area: {key: shown for key, item in stored.get(area, {}).items() if (shown := show(item))}
            for area in self.areas
        }


@asynccontextmanager
async def page(person=None, origin=None, path="/ws/worlds/hexes"):
    headers = [(b"host", b"localhost")]
    headers += [(b"authorization", f"Bearer {person.token}".encode())] if person else []
    headers += [(b"origin", origin.encode())] if origin else []
    socket = WebsocketCommunicator(application, path, headers)
    connected, _ = await socket.connect(timeout=20)
    yield Page(socket, person) if connected else None
    await socket.disconnect()


@pytest.fixture(autouse=True)
def _end_sessions_of_threads(transactional_db, monkeypatch):
    # Channels' communicator never lets a thread give up its connection, so no thread may outlive a test.
    with ThreadPoolExecutor(2) as door:
        monkeypatch.setattr(consumer, "ADMISSION_THREADS", door)
        yield
    query(
        """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
           WHERE datname = current_database() AND pid <> pg_backend_pid()"""
    )


@pytest.fixture
def world(transactional_db):
    return World.objects.get(slug="hexes")


async def test_publish_reaches_a_group():
    subscriber = Subscriber()
    await subscriber.join("probe")
    received = asyncio.create_task(subscriber.receive())
    while not received.done():  # the layer does not wait for its subscription to be confirmed
        publish([("probe", {"type": "hello"})])
        await asyncio.wait([received], timeout=0.1)
    assert received.result() == {"type": "hello", "group": "probe"}
    await subscriber.close()


@pytest.mark.parametrize(
    ("names", "ignored"), [(("abc123",) * 2, {}), (("abc123", "def456"), {"duplicate": 2})]
)
async def test_a_page_that_connects_again_is_no_second_phone(world, ana, names, ignored):
    fixes = track([PARK, moved(PARK, 240)], spacing=10)
    for name, some in zip(names, (fixes[:-2], fixes[-2:]), strict=True):
        async with page(ana, path=f"/ws/worlds/hexes?page={name}") as hers:
            await hers.send("fixes", id=1, fixes=some)
            ack = await hers.next("ack")
    assert ack["ignored"] == ignored


async def test_upkeep_does_not_wait_for_a_locked_player(world, ana, ben):
    upload = await psycopg.AsyncConnection.connect(
        **connection.get_connection_params() | {"cursor_factory": None}
    )
    async with upload:
        await upload.execute("SELECT FROM players_player WHERE id = %s FOR NO KEY UPDATE", [ana.player.pk])
        assert not await call(lock_senders_within, [ana.player.pk, ben.player.pk], 10)
        assert await call(lock_senders_within, [ben.player.pk], 10)


async def test_a_locked_player_holds_up_no_other_socket(world, ana, ben):
    upload = await psycopg.AsyncConnection.connect(
        **connection.get_connection_params() | {"cursor_factory": None}
    )
    async with upload, page(ana) as hers, page(ben) as his:
        await upload.execute("SELECT FROM players_player WHERE id = %s FOR NO KEY UPDATE", [ana.player.pk])
        await hers.send("fixes", id=1, fixes=track([PARK, moved(PARK, 50)]))
        for number in 2, 3:
            await his.send("fixes", id=number, fixes=track([PARK, moved(PARK, 50)]))
            assert (await his.next("ack"))["id"] == number
        assert await hers.socket.receive_nothing()
        await upload.rollback()
        assert (await hers.next("ack"))["id"] == 1


async def test_a_member_of_a_private_world_is_not_admitted_over_and_over(world, ana):
    world.private = True
    await world.asave()
    await world.members.aadd(ana.player)
    admission = Admission(world, ana.player.pk, await call(getattr, ana, "side"))
    assert (await call(read_recheck, [admission])).upholds(admission)
    await World.members.through.objects.all().adelete()  # so that no broadcast tells of it
    assert not (await call(read_recheck, [admission])).upholds(admission)


async def test_a_crowded_server_asks_for_fewer_estimates(world, monkeypatch):
    async with page() as first, page() as second:
        assert "estimate_every_s" not in await first.look(PARK)
        await second.look(PARK)
        monkeypatch.setattr(consumer, "ESTIMATES_A_SECOND", 0.125)
        assert (await first.look(PARK))["estimate_every_s"] == 16


async def test_a_snapshot_and_its_changes_equal_a_new_snapshot(world, ana):
    async with page(ana) as mine, page() as visitor, page() as elsewhere:
        await visitor.look(PARK)
        await elsewhere.look(moved(PARK, 50_000))
        await call(ana.does, world, "found", PARK)
        await visitor.catch_up(world)
        await mine.send("fixes", id=7, fixes=track([*square(PARK, 900), moved(PARK, -500)]))
        assert await mine.next("ack") == {"type": "ack", "id": 7, "ignored": {}, "riding": False}
        await call(play_queued)
        await visitor.catch_up(world)
        await mine.next("news")
        assert "capture" in [
            flash["kind"] for message in visitor.heard for flash in message.get("flashes", ())
        ]
        await elsewhere.send("ping")
        await elsewhere.next("pong")
        assert {message["type"] for message in elsewhere.heard} == {"view", "area", "pong"}


async def test_a_lost_broadcast_is_made_good(world, ana, monkeypatch):
    monkeypatch.setattr("territory.shards.batch.publish", lambda messages: None)
    async with page() as visitor:
        await visitor.look(PARK)
        await call(ana.does, world, "found", PARK)
        await visitor.catch_up(world)


async def test_a_wide_view_gets_no_land(world):
    async with page() as visitor:
        assert await visitor.look(PARK, 50_000) == {"type": "view", "live": False, "areas": []}


@pytest.mark.parametrize(
    ("origin", "welcome"),
    [
        ("http://localhost", True),
        ("http://evil.example", False),
        ("http://localhost:81", False),
        ("null", False),
    ],
)
async def test_only_the_sites_own_pages_may_connect(ana, origin, welcome):
    async with page(ana, origin) as opened:
        assert bool(opened) == welcome


async def test_a_bad_token_or_world_is_turned_away(ana):
    async with page(ana, path="/ws/worlds/nowhere") as lost:
        assert (await lost.next("error"))["reason"] == "no_such_world"
    ana.token = "guess"
    async with page(ana) as stranger:
        assert (await stranger.next("error"))["reason"] == "bad_token"
        assert (await stranger.socket.receive_output())["code"] == 4403


async def test_bad_messages_are_refused_and_the_socket_lives(ana):
    async with page(ana) as mine, page() as visitor:
        for text in "{", "[]", '{"type":"view"}', '{"type":"fixes","fixes":[{"lat":91}]}', '{"type":[]}':
            await mine.socket.send_to(text)
            assert (await mine.next("error"))["reason"] == "invalid"
        await visitor.send("fixes", id=1, fixes=track([PARK]))
        assert (await visitor.next("error"))["reason"] == "not_authenticated"
        await mine.send("ping")
        await mine.next("pong")
    assert await call(StoredFix.objects.count) == 0


async def test_a_flood_is_told_to_wait(monkeypatch):
    monkeypatch.setattr(consumer, "MESSAGES_A_SECOND", 0)
    async with page() as visitor:
        for _ in range(consumer.MESSAGES_AT_ONCE + 1):
            await visitor.send("ping")
        assert (await visitor.next("error"))["retry_after"] == 1
        assert len(visitor.heard) == consumer.MESSAGES_AT_ONCE + 1


async def test_only_clanmates_see_a_members_position(world, ana, ben):
    outsider = await call(Person, "cy")
    await call(ana.forms_clan_with, ben)
    await call(lambda: Membership.objects.filter(player=ana.player).update(shares_position=True))
    await call(ana.does, world, "found", PARK)  # or she would be in a doorstep
    async with page(ana) as mine, page(ben) as mate, page(outsider) as other:
        for one in mine, mate, other:
            await one.look(PARK)
        await mine.send("fixes", id=1, fixes=track([moved(PARK, -10), PARK]))
        seen = await mate.next("mate")
        assert (seen["name"], seen["lat"], seen["lng"]) == ("ana", *PARK)

        await call(lambda: Membership.objects.filter(player=ana.player).update(shares_position=False))
        await mine.next("ack")
        await mine.send("fixes", id=2, fixes=track([moved(PARK, 1)]))
        await mine.next("ack")
        for one in mine, mate, other:
            await one.send("ping")
            await one.next("pong")
        sightings = [[message["type"] for message in one.heard].count("mate") for one in (mine, mate, other)]
        assert sightings == [0, 1, 0]


async def test_a_revoked_token_closes_its_socket(ana):
    async with page(ana) as mine:
        await mine.look(PARK)
        await call(lambda: revoke_token(ana.player.tokens.get()))
        assert (await mine.next("error"))["reason"] == "bad_token"
        assert (await mine.socket.receive_output())["code"] == 4403
