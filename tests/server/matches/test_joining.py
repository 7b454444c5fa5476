"""Who gets into a match, and what they can reach."""

from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.urls import resolve, reverse
from rest_framework.test import APIClient

from players.models import Player
from territory.matches import limits
from tests.server.access.table import TABLE, filled
from tests.server.access.test_routes import scene  # noqa: F401
from tests.server.access.trying import Caller
from tests.support.matches import ASKED, Game
from trails.matches.forgetting import forget_due


def test_a_guest_keeps_their_place_and_a_nickname_is_only_the_matchs_own(game, ana):
    aki = game.guest(0, "ana")
    again = game.scan(1, "Somebody else", aki.api)
    assert (again.status_code, again.json()["me"]["id"]) == (200, aki.id)
    assert again.json()["me"]["team"] == game.teams[0]["id"]
    assert game.scan(1, " ANA ").json()["reason"] == "nickname_taken"
    assert [game.scan(1, name).status_code for name in ("", "a\u202eb", "\u200d", "x" * 41)] == [400] * 4
    assert Game(ana.api).scan(0, "ana").status_code == 201
    assert Player.objects.filter(is_guest=True).count() == 2


def test_a_replaced_code_opens_nothing_and_a_removed_guest_is_out(game):
    aki, bo = game.guest(0, "Aki"), game.guest(0, "Bo")
    game.does(f"teams/{game.teams[0]['id']}/code")
    game.does("watch-code")
    assert game.scan(0, "Cy").status_code == APIClient().get(game.path + game.watching).status_code == 404
    game.does(f"players/{aki.id}", "delete")
    assert [one.api.get(game.path).status_code for one in (aki, bo)] == [401, 200]
    game.does("finish")
    assert game.scan(1, "Di").json()["reason"] == "finished"


def test_the_guests_of_a_match_that_never_starts_go_too(game, later):
    aki = game.guest(0, "Aki")
    later(days=7, minutes=1)
    forget_due()
    assert aki.api.get(game.path).status_code == 401
    assert not Player.objects.filter(is_guest=True).exists()


def test_a_guest_can_reach_no_other_route(scene, ana):  # noqa: F811
    game = Game(ana.api)
    guest = game.guest(0, "Aki")
    caller, reached = Caller(guest.player), set()
    for line in TABLE:
        path, sent = (filled(text, scene.values.__getitem__) for text in (line.path, line.sent))
        if "code>" not in line.path and not path.startswith("/track/"):
            outcome, _kind, text = caller.tries(line.method, path, sent)
            # A page that sends them back to their match has no text.
            if outcome == "do" or (outcome == "see" and text):
                reached.add(resolve(urlsplit(path).path).view_name)
    assert {name for name in reached if not name.startswith("match-")} == {
        *("account_logout", "healthz", "javascript-catalog", "manifest", "service-worker"),
        # They take no token, and anybody may call them.
        *("api-players", "api-tokens"),
        *("api-current-token", "api-matches"),
    }
    (browser := Client()).force_login(guest.player)
    assert browser.get(reverse("clans")).url == f"/matches/{game.world.slug}"
    assert guest.api.get(f"/api/v1/worlds/{game.world.slug}/me").status_code == 200


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        ({"teams": ["One"]}, "invalid"),
        ({"teams": list("abcdefghijklm")}, "invalid"),
        ({"teams": ["Red", "RED"]}, "invalid"),
        ({"minutes": 481}, "invalid"),
        ({"radius_m": 5100}, "bad_field"),
        ({"radius_m": 50, "teams": list("abcdefghijkl")}, "bad_field"),
    ],
)
def test_a_match_past_a_limit_is_refused(ana, asked, reason):
    response = ana.api.post("/api/v1/matches", ASKED | asked)
    assert (response.status_code, response.json()["reason"]) == (400, reason)


def test_the_other_limits_and_the_hosts_switch(game, ana, settings, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PLAYERS", 1)
    monkeypatch.setattr(limits, "MAX_UNFINISHED", 1)
    game.guest(0, "Aki")
    assert game.scan(0, "Bo").json()["reason"] == "match_full"
    assert ana.api.post("/api/v1/matches", ASKED).json()["reason"] == "too_many_matches"
    assert ana.api.post(f"{game.path}/extend", {"minutes": 451}).status_code == 400
    game.does("finish")
    settings.MATCHES = "staff"
    assert ana.api.post("/api/v1/matches", ASKED).json()["reason"] == "matches_off"
    Player.objects.update(is_staff=True)
    assert ana.api.post("/api/v1/matches", ASKED).status_code == 201
    settings.MATCHES = "off"
    assert ana.api.post(f"{game.path}/again").json()["reason"] == "matches_off"


def test_only_wrong_codes_are_counted(game, monkeypatch):
    monkeypatch.setattr("territory.matches.access.WRONG_CODES_BY_ADDRESS", (2, 10**9))
    tries = [game.watching] * 3 + ["?code=é"] * 3
    assert [APIClient().get(game.path + code).status_code for code in tries] == [200] * 3 + [404, 404, 429]
    assert game.scan(0, "Aki").status_code == 429
