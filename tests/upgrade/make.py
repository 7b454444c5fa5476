"""Plays on a released version with invented players. Keeps its backup and answers for test_upgrade.py.

git worktree add /tmp/release f4aad56
python3 -m tests.upgrade.make /tmp/release f4aad56
"""

import json
import os
import signal
import sys
import tempfile
from pathlib import Path
from time import time

from tests.support.stack import Stack, launch, wait_for

from .client import PASSWORD, Client, loop, place

HERE = Path(__file__).parent
NAMES = ("ana", "ben", "cho", "dev", "eva", "fay", "gus", "hal", "root")
SET_UP = """
from players.models import Player
from territory.models import World
Player.objects.filter(username="root").update(is_superuser=True)
World(slug="league", name="League").save()
World(slug="garden", name="Garden", private=True).save()
World.objects.get(slug="garden").members.add(Player.objects.get(username="ben"))
"""
MODERATE = """
import json
from django.test import Client
from django.utils import timezone
from players.models import Player
from territory.models import World
sessions = {{}}
for player in Player.objects.filter(username__in={names}).order_by("pk"):
    browser = Client(headers={{"Host": "127.0.0.1"}})
    browser.force_login(player)
    sessions[player.username] = browser.session.session_key
edit = {{"action": "protect", "reason": "A school", "outline": {outline}}}
assert browser.post("/admin/moderation/edit/map/hexes/apply", edit, "application/json").status_code == 201
World.objects.filter(slug="league").update(season_ends_at=timezone.now())
print(json.dumps(sessions))
"""
SEASON = "worlds/league/seasons/1/land.geojson"


def play_hexes(ana, ben, cho, dev, hal):
    """A clan with land and an open trail, a rival who has taken some of it, and a request that waits."""
    clan = ana.post("clans", name="Night owls", tag="OWL", admission="request", confirm=True)["id"]
    link = ana.post(f"clans/{clan}/invitations")
    cho.post(f"clans/{clan}/join", code=link["code"], confirm=True)
    dev.post(f"clans/{clan}/join", message="Let me in", confirm=True)
    for player, spot in (ana, (0, 0)), (ben, (450, 450)), (hal, (0, 3000)):
        player.move("hexes", "found", spot)
    ana.run("hexes", loop(0, 0, 300), ending=time() - 1500)
    ana.settled("hexes")
    ben.run("hexes", loop(450, 450, -250), ending=time() - 900)
    ben.settled("hexes")
    ana.run("hexes", loop(0, 0, -900)[:4], ending=time())
    assert ana.settled("hexes")["trail_cells"]
    ben.post("me/quiet-zones", name="Home", **place(2000, 2000))
    ben.post("reports", player="hal")
    for world in "league", "garden", "practice":
        ben.move(world, "found", (0, 0))
        ben.run(world, loop(0, 0, 200), ending=time())
        ben.settled(world)
    return clan


def play_triangles(eva):
    """One triangle and a draft that lacks only its closing. The short edges keep under the speed limit."""
    for world in "triangles", "practice-triangles":
        eva.move(world, "found", (0, 0))
        for do, spot in ("p1", (0, 0)), ("p2", (100, 0)), ("p3", (0, 100)), ("close", (0, 0)):
            eva.move(world, do, spot)
        for do, spot in ("p1", (0, 0)), ("p2", (-100, 0)), ("p3", (0, -100)):
            eva.move(world, do, spot)


def routes_of(name, clan):
    """What must read the same after an upgrade."""
    worlds = {"ben": ("hexes", "league", "garden", "practice"), "eva": ("triangles", "practice-triangles")}
    parts = ("me", "events", "devices", "land.geojson")
    return [
        *("me", "me/clan", "me/quiet-zones", f"clans/{clan}", SEASON),
        *(f"worlds/{world}/{part}" for world in worlds.get(name, ["hexes"]) for part in parts),
        *(f"clans/{clan}/{part}" for part in ("requests", "invitations", "history") if name == "ana"),
    ]


def make(stack, backup):
    signed_up = {name: Client(stack).post("players", username=name, password=PASSWORD) for name in NAMES}
    players = {name: Client(stack, answer["token"]) for name, answer in signed_up.items()}
    ana, ben, cho, dev, eva, fay, gus, hal, _ = players.values()
    stack.shell(SET_UP)
    clan = play_hexes(ana, ben, cho, dev, hal)
    play_triangles(eva)
    fay.move("hexes", "found", (3000, 0))
    played_upload = fay.upload("hexes", loop(3000, 0, 300), ending=time() - 3600)
    cells_before = {"fay": fay.settled("hexes")["cells"], "hal": hal.settled("hexes")["cells"]}
    gus.move("hexes", "found", (-3000, 0))
    device = gus.post("worlds/hexes/devices", name="Old phone")["token"]
    outline = [list(place(*spot).values()) for spot in loop(0, -3000, 200)[:4]]
    sessions = json.loads(stack.shell(MODERATE.format(names=NAMES, outline=outline)))
    wait_for(lambda: not ben.get("worlds/league/me")["cells"], 60, what="the season to end")
    wait_for(lambda: b'id="map"' in ben.send("/play/league/seasons/1"), 60, what="the season's map")

    # What is sent while the workers are stopped is in the backup, stored and not yet played.
    try:
        for part in "chores", "play-0":
            stack.kill(part, signal.SIGSTOP)
        hal.run("hexes", loop(0, 3000, 300), ending=time())
        waiting_upload = fay.upload("hexes", loop(3000, 0, -900), ending=time())
        gus.track(device, loop(-3000, 0, 900)[:2], ending=time())
        assert all(player.get("worlds/hexes/me")["pending"] for player in (hal, fay, gus))
        made_at = time()
        launch("backup", backup, "--data", stack.data, command=stack.command, check=True)
        stack.kill("play-0", signal.SIGCONT)
        assert hal.settled("hexes")["cells"] > cells_before["hal"]
        answers = {
            name: {route: players[name].get(route) for route in routes_of(name, clan)}
            for name in ("ana", "ben", "dev", "eva", "hal")
        }
        answers["fay"] = {(route := f"worlds/hexes/uploads/{played_upload}"): fay.get(route)}
    finally:
        for part in "chores", "play-0":
            stack.kill(part, signal.SIGCONT)
    return {
        "made_at": made_at,
        "tokens": {name: player.token for name, player in players.items()},
        "sessions": sessions,
        "device": device,
        "clan": clan,
        "waiting_upload": waiting_upload,
        "cells_before": cells_before,
        "answers": answers,
    }


if __name__ == "__main__":
    checkout, version = sys.argv[1:]
    zipped = (HERE / f"{version}.zip").absolute()
    zipped.unlink(missing_ok=True)
    run = Path(checkout, "run").absolute()
    os.chdir(checkout)  # f4aad56 would import from the current folder first.
    with tempfile.TemporaryDirectory() as folder, Stack(f"{folder}/data", "--workers", 1, command=run) as old:
        try:
            notes = make(old, zipped)
        finally:
            print(old.log)
    zipped.with_suffix(".json").write_text(json.dumps(notes) + "\n")
