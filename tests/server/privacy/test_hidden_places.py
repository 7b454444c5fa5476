"""Every route and every socket message, searched for a runner's door and for where she is now.

All that is public lies near the park's latitude, and each hidden place far north or south of it. So a
latitude near one of them is a leak, whatever field, page or file it stands in.
"""

import asyncio
import json
from contextlib import AsyncExitStack

import pytest
from django.utils import timezone

from territory.models import Doorstep, PlayedCommand, World
from tests.server.access.table import TABLE, filled
from tests.server.access.test_routes import methods_by_route, scene  # noqa: F401
from tests.server.access.trying import Caller
from tests.server.test_socket import _end_sessions_of_threads, call, page  # noqa: F401
from tests.support.playing import PARK, Person, moved, play_queued, track
from tests.support.routes import routes
from tests.support.triangles import draw
from tests.support.watching import latitudes_in, places_of
from trails.outings.doorsteps import note_founding

DOOR, NOW = moved(PARK, north=1500), moved(PARK, north=-1000)
# A doorstep covers at least 100 m round its door.
NEAR = 90 / 111_195
SLUGS = ("hexes", "triangles", "practice", "practice-triangles")
MAY_KNOW = {
    "visitor": set(),
    "rival": set(),
    "clanmate": {"now"},
    "leader": {"now"},
    "runner": {"door", "doorstep", "now"},
}


def live_a_day(runner, clanmate, wait):
    """In each world she runs home, and is now out again. Her clanmate closes the trail that led home."""
    worlds = [World.objects.get(slug=slug) for slug in SLUGS]
    wait(180)
    for world in worlds:
        note_founding(world, clanmate.player.pk, PARK)  # so that the park is no doorstep of his
        if not runner.me(world)["area_m2"]:
            runner.does(world, "found", PARK)
    for world in worlds:
        wait(30)
        assert runner.send(world, track([PARK, DOOR], spacing=40)).status_code == 202
        runner.finish(world)
        if world.game == "hexes":
            clanmate.run(world, [PARK, moved(PARK, north=350), PARK], spacing=40)
        else:
            draw(runner, world, PARK)
            wait(10)
            runner.does(world, "p2", DOOR)
    wait(30)
    for world in worlds:
        runner.run(world, [PARK, NOW], spacing=40)


def hidden_in(latitudes, doorstep):
    found = {
        name
        for name, (lat, _) in (("door", DOOR), ("now", NOW))
        for one in latitudes
        if abs(one - lat) < NEAR
    }
    return found | {"doorstep" for one in latitudes if abs(one - doorstep) < 1e-6}


def doorstep_of(runner):
    (lat,) = {one.lat for one in Doorstep.objects.filter(player=runner.player) if one.circle.holds(DOOR)}
    return lat


def calls():
    """Those of the table of routes, in every world, and the questions that one would ask to find her."""
    for line in TABLE:
        for path in {line.path.replace("/hexes", f"/{slug}") for slug in SLUGS}:
            yield line.method, path, line.sent
    for slug in SLUGS:
        for north in (-1200, 1700):
            lat, lng = moved(PARK, 300, north)
            yield "GET", f"/api/v1/worlds/{slug}/outlook?lat={lat}&lng={lng}", ""


@pytest.mark.slow
def test_no_route_tells_a_hidden_place(scene, wait):  # noqa: F811
    assert set(routes()) <= set(methods_by_route()), "Add a line to tests/server/access/routes.txt."
    leader = scene.players["leader"]
    officer = leader.membership.clan.memberships.get(role="officer").player
    runner, clanmate = Person("", scene.players["member"]), Person("", officer)
    live_a_day(runner, clanmate, wait)
    doorstep = doorstep_of(runner)
    logged = PlayedCommand.objects.filter(player=officer).values_list("payload", flat=True)
    assert "doorstep" in hidden_in(latitudes_in(json.dumps(list(logged))), doorstep)

    players = scene.players | {"clanmate": officer, "runner": runner.player}
    values, leaks, known_to_her = scene.values | {"now": timezone.now().isoformat()}, [], set()
    for role, allowed in MAY_KNOW.items():
        caller = Caller(players[role])
        for method, path, sent in calls():
            # Her own calls only prove that the search finds what is there.
            if role != "runner" or path == "/account/data":
                *_, text = caller.tries(method, *(filled(one, values.__getitem__) for one in (path, sent)))
                found = hidden_in(latitudes_in(text), doorstep)
                leaks += [f"{method} {path} tells the {role} her {name}" for name in found - allowed]
                known_to_her |= found if role == "runner" else set()
    assert not leaks, "\n".join(leaks)
    assert known_to_her == MAY_KNOW["runner"]


def latitudes_heard(opened):
    drawn = [
        lat
        for message in opened.heard
        for item in message.get("items", {}).values()
        if item
        for lat, _lng in places_of(message["area"], item)
    ]
    return drawn + latitudes_in(json.dumps(opened.heard))


@pytest.mark.django_db(transaction=True)
@pytest.mark.asyncio
async def test_no_socket_tells_a_hidden_place(wait, monkeypatch):
    monkeypatch.setattr("territory.live.hub.REVIEW_SECONDS", 0.1)
    people = {role: await call(Person, role) for role in MAY_KNOW if role != "visitor"}
    runner, clanmate = people["runner"], people["clanmate"]
    await call(people["leader"].forms_clan_with, runner, clanmate)
    worlds = await call(lambda: World.objects.in_bulk(SLUGS, field_name="slug"))

    async with AsyncExitStack() as stack:
        pages = []

        async def open_pages():
            for role in MAY_KNOW:
                for slug in SLUGS:
                    opened = await stack.enter_async_context(
                        page(people.get(role), path=f"/ws/worlds/{slug}")
                    )
                    await opened.look(PARK, 1600)
                    pages.append((role, worlds[slug], opened))

        monkeypatch.setattr("trails.sources.sockets.consumer.call_bots", lambda world_id, view: None)
        await open_pages()
        await call(live_a_day, runner, clanmate, wait)
        # She rests, and the delay runs out before her outing does.
        wait(12)
        await call(play_queued)
        await open_pages()
        await asyncio.gather(*(opened.catch_up(world) for _role, world, opened in pages))

    doorstep = await call(doorstep_of, runner)
    known = {role: set() for role in MAY_KNOW}
    for role, _world, opened in pages:
        known[role] |= hidden_in(latitudes_heard(opened), doorstep)
    assert known == MAY_KNOW | {"runner": {"door", "now"}}

    def kinds(role, slug):
        mine = [opened for one, world, opened in pages if (one, world.slug) == (role, slug)]
        told = [message.get("items", {}) for opened in mine for message in opened.heard]
        # A key names a side, so even word that something is gone would tell that it was there.
        return {key.partition(":")[0] for items in told for key in items}

    assert kinds("visitor", "hexes") == kinds("rival", "practice") == {"land"}
    assert kinds("rival", "hexes") == {"land", "trail"}
    assert kinds("clanmate", "hexes") == {"land", "trail", "shield"}
    assert "draft" in kinds("rival", "triangles")
    assert "draft" not in kinds("visitor", "triangles") | kinds("rival", "practice-triangles")


@pytest.mark.django_db(transaction=True)
@pytest.mark.asyncio
async def test_a_hidden_step_makes_no_message_and_a_new_zone_hides_at_once(
    ana, ben, hexes_world, monkeypatch
):
    monkeypatch.setattr("territory.live.hub.REVIEW_SECONDS", 3600)
    rival = await call(Person, "cy")
    clan = await call(ana.forms_clan_with, ben)
    await call(ana.does, hexes_world, "found", PARK)
    async with page() as visitor, page(rival) as other, page(ben) as mate:
        for one in visitor, other, mate:
            await one.look(PARK)
        await call(ana.run, hexes_world, [PARK, NOW])
        await mate.catch_up(hexes_world)
        before = json.dumps(mate.areas)
        zone = {"lat": NOW[0], "lng": NOW[1]}
        await call(ana.api.post, "/api/v1/me/quiet-zones", zone)
        await mate.catch_up(hexes_world)
        assert json.dumps(mate.areas) != before

        # A new name reloads every area that has anything of the side's, seen or not.
        await call(ana.api.patch, f"/api/v1/clans/{clan.pk}", {"name": "Larks"})
        for one in visitor, other:
            assert "Larks" in (await one.next("change"))["sides"][f"clan:{clan.pk}"]["name"]
            await one.send("ping")
            await one.next("pong")
            changes = [message for message in one.heard if message["type"] == "change"]
            assert {key for change in changes for key in change["items"]} == {f"land:clan:{clan.pk}"}
            assert all(change["items"] and change["version"] == 1 for change in changes)
            assert sum(message["type"] == "area" for message in one.heard) == len(one.areas)
