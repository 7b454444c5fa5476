"""What a match's sockets are sent."""

import json
from functools import partial

import pytest
from rest_framework.test import APIClient

from tests.server.test_socket import _end_sessions_of_threads, call, page  # noqa: F401
from tests.support.matches import Game
from tests.support.playing import PARK, moved, square

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.asyncio]


async def test_a_watcher_sees_trails_and_scores_and_no_player(ana, ben, later):
    clan = await call(ana.forms_clan_with, ben)
    await call(lambda: clan.memberships.update(shares_position=True))
    game = await call(Game, ana.api)
    aki, socket = await call(game.guest, 0, "Akiko"), f"/ws/worlds/{game.world.slug}"
    await call(game.scan, 0, "Benny", ben.api)
    for person, path in (None, socket), (None, f"{socket}?code=wrong"), (aki, "/ws/worlds/hexes"):
        async with page(person, path=path) as outsider:
            assert (await outsider.next("error"))["reason"] == "no_such_world"

    async with page(path=socket + game.watching) as watcher, page(aki, path=socket) as phone:
        for one in watcher, phone:
            await one.look(PARK, 400)
        await call(game.does, "start")
        assert (await watcher.next("match"))["state"] == (await phone.next("match"))["state"] == "running"
        await call(partial(game.does, "message", text="Akiko, come back"))
        assert (await phone.next("message"))["message"]["text"] == "Akiko, come back"
        assert "Akiko" not in (await call(APIClient().get, game.path + game.watching)).text
        await call(partial(later, minutes=5))
        base = game.bases[0]
        await call(ben.run, game.world, [*square(base, 60), moved(base, -80)])
        while (told := await watcher.next("match"))["teams"][1]["rank"] == 1:
            pass
        assert told["teams"][0]["area_m2"] > told["teams"][1]["area_m2"]
        while not any(f"trail:{game.teams[0]['side']}" in items for items in watcher.areas.values()):
            await watcher.next("change")

        await call(partial(game.does, f"players/{aki.id}", "patch", nickname="Aki"))
        await phone.next("seat")
        await call(game.does, f"players/{aki.id}", "delete")
        assert (await phone.next("error"))["reason"] == "bad_token"
        await watcher.send("fixes", fixes=[])
        assert (await watcher.next("error"))["reason"] == "not_authenticated"

    heard = json.dumps(watcher.heard)
    secrets = ["Aki", "Benny", '"ben"', "guest-", "player:", '"mate"', *(team["code"] for team in game.teams)]
    assert [secret for secret in secrets if secret in heard] == []
    assert "mate" not in {message["type"] for message in phone.heard}
