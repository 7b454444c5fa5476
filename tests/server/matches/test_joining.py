"""Who gets into a match, and what they can reach."""

import json
from io import BytesIO
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import resolve, reverse
from rest_framework.test import APIClient

from players.models import Player
from territory.matches import limits
from territory.moderation.models import Report
from tests.server.access.table import TABLE, filled
from tests.server.access.test_routes import scene  # noqa: F401
from tests.server.access.trying import Caller
from tests.server.privacy.conftest import do_chores, tables_holding
from tests.server.tracks.conftest import fixes_along
from tests.support.matches import ASKED, Game
from tests.support.people import person
from tests.support.playing import square
from tests.support.samples import gpx
from trails.matches.forgetting import forget_due
from trails.privacy.erasure import close_account
from trails.privacy.export import download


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
    aki, bo = game.guest(0, "Aki"), game.guest(0, "Bo")
    later(days=7, minutes=1)
    bo.run(game.world, square(game.bases[0], 10))
    forget_due()
    assert [one.api.get(game.path).status_code for one in (aki, bo)] == [401, 200]
    later(days=7, minutes=1)
    forget_due()
    assert not Player.objects.filter(is_guest=True).exists()


def test_playing_again_does_not_put_off_the_deletion_of_a_guest_who_never_came(game, later):
    game.guest(0, "Aki")
    game.does("finish")
    later(days=6)
    for last in "finish", "start":
        game.path = f"/api/v1/matches/{game.does('again')['world']}"
        game.does(last, in_seconds=20 * 86_400)
    assert game.read()["teams"][0]["players"] == 1
    later(days=1, minutes=1)
    forget_due()
    assert not Player.objects.filter(is_guest=True).exists()


def test_a_match_that_fails_keeps_no_other_matchs_guests(game, ana, later, monkeypatch, caplog):
    other = Game(ana.api)
    stuck, _gone = game.guest(0, "Aki"), other.guest(0, "Bo")
    for one in game, other:
        one.does("finish")
    later(days=7, minutes=1)
    monkeypatch.setattr("trails.matches.forgetting.close", lambda match: 1 / (match.pk - game.world.pk))
    forget_due()
    assert list(Player.objects.filter(is_guest=True)) == [stuck.player]
    assert f"match {game.world.pk} failed: ZeroDivisionError" in caplog.text


def test_no_search_of_the_admin_finds_a_guest(game, client):
    guest, _namesake = game.guest(0, "Aki").player, person("guest-of-honour")
    client.force_login(person("root", is_superuser=True))
    for path in (
        "/admin/players/player/?q=guest",
        "/admin/autocomplete/?app_label=territory&model_name=world&field_name=members&term=guest",
        reverse("admin:moderation_find") + "?q=guest",
        reverse("admin:moderation_sides") + "?q=guest",
        reverse("admin:moderation_sides") + "?q=guest&players=true",
    ):
        page = client.get(path).text
        assert ("guest-of-honour" in page, guest.username in page) == (True, False), path
    assert client.get(reverse("admin:moderation_player", args=[guest.pk])).status_code == 404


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


def test_a_match_is_in_its_organisers_download_and_goes_with_their_account(game, ana):
    game.guest(0, "Aki")
    tables = ZipFile(BytesIO(download(ana.player).content))
    (row,) = json.loads(tables.read("tables/territory.match.json"))
    assert (row["field"], "watch_code" in row) == (game.made["field"], False)
    close_account(ana.player)
    for _ in range(3):
        do_chores()
    assert not Player.objects.exists()
    assert not tables_holding("Year 7")


def test_a_match_takes_no_recording(game):
    aki, file = game.guest(0, "Aki"), gpx(fixes_along(square(game.bases[0], 100)))
    game.does("start")
    world = f"/api/v1/worlds/{game.world.slug}"
    device = aki.api.post(f"{world}/devices", {"name": "Phone"}).json()["token"]
    uploaded = aki.api.post(f"{world}/uploads", {"file": SimpleUploadedFile("run.gpx", file)}, "multipart")
    sent = Client().post(f"/track/files/{device}", file, "application/gpx+xml")
    assert uploaded.json()["reason"] == sent.json()["reason"] == "uploads_off"


def test_a_regular_is_only_a_nickname_to_teammates_and_leaves_their_distance_behind(game, ana, ben, later):
    game.scan(0, "Fox", ben.api)
    game.scan(0, "Owl", ana.api)
    game.does("start")
    later(minutes=5)
    ben.run(game.world, square(game.bases[0], 60))
    news = ana.api.get(f"/api/v1/worlds/{game.world.slug}/events").content.decode()
    kept = ZipFile(BytesIO(download(ana.player).content)).read("news.json").decode()
    assert "Fox took" in news
    assert "captured" in kept
    assert f"player:{ben.player.pk}" not in news + kept

    metres = game.read("results")["teams"][0]["metres"]
    close_account(ben.player)
    assert game.read("results")["teams"][0]["metres"] == metres > 100


def test_a_report_does_not_show_a_match_to_moderators(game, ana):
    lat, lng = game.bases[0]
    assert (
        ana.api.post("/api/v1/reports", {"world": game.world.slug, "lat": lat, "lng": lng}).status_code == 201
    )
    assert Report.objects.get().world is None
