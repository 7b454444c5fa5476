"""How long positions are kept, downloading them, and deleting an account."""

import json
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from clans.models import Clan, Membership, Role
from clans.sides import side_key
from players import accounts
from players.models import Player, digest
from territory.models import Draft, LandChange, PlayedCommand, QueuedCommand, Standing
from territory.moderation.models import Report
from territory.moderation.reports import file_report
from territory.rules import hexes
from territory.seasons.models import LastVisit
from territory.shards.moves import order_for, queue_move
from territory.verify import checkpoints
from territory.verify.checkpoints import checkpoint_now
from territory.verify.comparing import verify
from territory.verify.models import Checkpoint
from territory.worlds.models import WorldInvitation
from tests.server.tracks.conftest import fixes_along, send_files, upload
from tests.support.people import PASSWORD, browser_of, person, refusal
from tests.support.playing import PARK, moved, play_queued, square, track
from tests.support.samples import gpx
from tests.support.trackers import owntracks
from trails.models import Erasure, StoredFix
from trails.outings.models import Outing
from trails.privacy.erasure import finish_erasures
from trails.privacy.export import download
from trails.privacy.relations import keys_to_players, rows_of

from .conftest import do_chores, tables_holding, traces, with_password

NAME = "Zoltana"
# Where she went without taking land, by the API, a tracker, an upload and a triangle's point.
RUN_END, TRACKED, UPLOADED, POINT = (moved(PARK, -900, north) for north in (333, 777, 1111, 555))
ZONE = {"lat": 12.5, "lng": 34.5, "name": "Grandmother"}


@pytest.fixture
def zoltana(db, hexes_world, triangles_world, ben):
    """Has played both games from every source, and has left a trace wherever one can be left."""
    her = with_password(NAME)
    accounts.set_email(her.player, "secret.address@mail.example")
    her.browser = Client()
    her.browser.post("/accounts/login/", {"login": NAME, "password": PASSWORD})
    her.api.post("/api/v1/me/quiet-zones", ZONE)
    her.does(hexes_world, "found", PARK)
    upload(her, hexes_world, gpx(fixes_along([moved(UPLOADED, 90), UPLOADED], ago=7200)))
    her.run(hexes_world, [*square(PARK, 300), RUN_END], ending=timezone.now())
    her.does(triangles_world, "found", PARK)
    her.does(triangles_world, "p1", PARK)
    her.device = her.api.post("/api/v1/worlds/hexes/devices", {"name": f"{NAME}'s phone"}).json()["token"]
    owntracks(her.device, fixes_along([TRACKED], ago=3600)[0])
    her.move(triangles_world, "p2", POINT)
    file_report(
        "teleport", player_id=her.player.pk, place=RUN_END, track=[(*RUN_END, timezone.now().timestamp())]
    )
    her.player.push_subscriptions.create(endpoint="https://push.example/secret.address")
    her.browser.get("/play/hexes/feed")
    WorldInvitation.objects.create(world=hexes_world, note=f"For {NAME}")
    ben.does(hexes_world, "found", moved(PARK, 5000))
    return her


FIXES = [*traces(RUN_END, TRACKED, POINT), f"{UPLOADED[0]:.7f}"[:9]]
LAST_CELL = [cell := hexes.cell_at(*RUN_END, 11), hexes.spell(cell)]
PLACES = FIXES + LAST_CELL


def test_raw_positions_are_gone_from_every_table_after_30_days(zoltana, hexes_world, days_later):
    send_files(zoltana, hexes_world, gpx(fixes_along([UPLOADED], ago=9000)))
    assert "recordings_part" in tables_holding(*PLACES)
    days_later(0.1)
    assert tables_holding(*PLACES) >= {
        "trails_storedfix",
        "trails_walker",
        "territory_playedcommand",
        "territory_playerstate",
        "moderation_report",
        "replay_checkpoint",
    }
    fixes, land = StoredFix.objects.count(), zoltana.me(hexes_world)["cells"]
    days_later(29)
    assert StoredFix.objects.count() == fixes
    days_later(1.1)
    assert tables_holding(*PLACES) <= {"replay_checkpoint"}
    days_later(1.1)
    assert tables_holding(*PLACES) == set()
    assert sum(Outing.objects.values_list("metres", flat=True)) > 2000
    assert (zoltana.me(hexes_world)["cells"], verify()) == (land, [])


def test_newer_fixes_keep_a_players_place(ana, hexes_world, days_later):
    ana.run(hexes_world, [PARK, moved(PARK, 30)])
    days_later(20)
    ana.run(hexes_world, [RUN_END, moved(RUN_END, 900)])
    days_later(11)
    places = list(StoredFix.objects.order_by("pk").values_list("lat", "lng"))
    assert places[0] == RUN_END
    assert ana.me(hexes_world)["position"]


def test_the_download_has_all_that_is_hers_and_no_secret(zoltana, ben, hexes_world):
    ben.run(hexes_world, [elsewhere := moved(PARK, 5000, 4444)])
    file_report("cheating", player_id=zoltana.player.pk, reporter_id=ben.player.pk, note="Ben saw her")
    answer = zoltana.api.get("/api/v1/me/data")
    archive = ZipFile(BytesIO(answer.content))
    files = {name: archive.read(name).decode() for name in archive.namelist()}
    tables = {name: json.loads(text) for name, text in files.items() if name.endswith(".json")}

    assert answer["Content-Disposition"] == 'attachment; filename="jintori-Zoltana.zip"'
    assert tables["account.json"]["email"] == "secret.address@mail.example"
    assert (
        len(tables["tables/trails.storedfix.json"]) == StoredFix.objects.filter(player=zoltana.player).count()
    )
    assert tables["tables/trails.quietzone.json"][0]["name"] == "Grandmother"
    assert {"hexes/walks.gpx", "hexes/land.geojson", "triangles/land.geojson", "news.json"} <= set(files)
    hers = {
        key.model._meta.label_lower for key in keys_to_players() if rows_of(key, zoltana.player.pk).exists()
    }
    assert {label for label in hers if f"tables/{label}.json" not in files} == {"moderation.report"}
    secrets = [
        zoltana.player.password,
        digest(zoltana.token),
        digest(zoltana.device),
        "Ben saw",
        "push.example",
        *traces(elsewhere),
    ]
    assert [secret for secret in secrets if str(secret) in "".join(files.values())] == []


def delete(her):
    assert her.api.post("/api/v1/me/deletion", {"password": PASSWORD}).status_code == 204


def assert_gone(her):
    assert tables_holding(NAME, "secret.address", "Grandmother", *PLACES) == set()
    assert [key for key in keys_to_players() if rows_of(key, her.player.pk).exists()] == []
    assert not Player.objects.filter(pk=her.player.pk).exists()
    assert (Erasure.objects.count(), verify()) == (0, [])


def test_the_download_has_her_report_without_the_moderators_note(ana):
    Report.objects.create(kind="other", reporter=ana.player, note="A lorry", verdict="She is a pest")
    with ZipFile(BytesIO(download(ana.player).content)) as archive:
        (report,) = json.loads(archive.read("tables/moderation.report.json"))
    assert (report["note"], "verdict" in report) == ("A lorry", False)


def test_a_leader_is_forgotten_while_her_clan_keeps_its_land(zoltana, ben, hexes_world, triangles_world):
    clan = ben.forms_clan_with(zoltana)
    Membership.objects.filter(player=ben.player).update(role=Role.MEMBER)
    Membership.objects.filter(player=zoltana.player).update(role=Role.LEADER)
    root = person("root", is_superuser=True)
    for logged in (Player.objects.filter(username=NAME), Membership.objects.filter(player=zoltana.player)):
        LogEntry.objects.log_actions(root.pk, logged, CHANGE)
    file_report("other", reporter_id=zoltana.player.pk, note=f"Regards, {NAME.upper()}")
    do_chores()
    land = list(Standing.objects.filter(side=ben.side).order_by("world").values_list("pieces", "area_m2"))
    assert tables_holding(NAME) >= {"clans_side", "django_session", "django_admin_log", "trackers_device"}

    delete(zoltana)
    play_queued()
    finish_erasures()
    assert (
        list(Standing.objects.filter(side=ben.side).order_by("world").values_list("pieces", "area_m2"))
        == land
    )
    assert (land[0][0] > 38, land[1][0]) == (True, 1)
    assert LandChange.objects.filter(after=side_key(zoltana.player.pk), player=None).exists()
    assert Membership.objects.get().role == Role.LEADER
    assert ben.api.get(f"/api/v1/clans/{clan.pk}").status_code == 200
    assert tables_holding(NAME, *FIXES, *LAST_CELL) == set()
    assert [key for key in keys_to_players() if rows_of(key, zoltana.player.pk).exists()] == []
    assert verify() == []


@pytest.mark.parametrize("in_a_clan", [False, True])
def test_land_that_was_hers_alone_becomes_neutral(zoltana, ben, hexes_world, in_a_clan):
    if in_a_clan:
        zoltana.forms_clan_with()
    delete(zoltana)
    play_queued()
    do_chores()
    assert_gone(zoltana)
    assert list(Standing.objects.filter(pieces__gt=0).values_list("side", flat=True)) == [ben.side]
    assert (Clan.objects.count(), Draft.objects.count()) == (0, 0)


def test_her_own_triangles_leave_no_corner_behind(triangles_world, days_later, monkeypatch):
    her, world = with_password(NAME), triangles_world
    for home in (PARK, RUN_END):
        her.does(world, "found", home)
        for do, place in zip(("p1", "p2", "p3", "close"), [*square(home, 300)[:3], home], strict=True):
            later = timezone.now() + timedelta(minutes=10)
            monkeypatch.setattr(timezone, "now", lambda later=later: later)
            her.does(world, do, place)
        if home == PARK:
            world.season_ends_at = timezone.now()
            world.save()
            days_later(8)
    corners = traces(moved(PARK, 300, 300), moved(RUN_END, 300, 300))
    assert tables_holding(*corners) >= {"territory_triangle", "territory_landchange", "seasons_pastland"}
    delete(her)
    play_queued()
    finish_erasures()
    assert (tables_holding(*corners), LastVisit.objects.count(), verify()) == (set(), 0, [])
    assert "A former player" in Client().get("/play/triangles/seasons/1").text


def test_her_faded_triangle_leaves_no_corner_in_the_log(triangles_world, days_later):
    her = with_password(NAME)
    her.does(triangles_world, "found", PARK)
    days_later(36)
    days_later(8)
    of_fading = PlayedCommand.objects.filter(kind__in=["warn_fading", "fade"])
    assert of_fading.filter(payload__has_key="lots").exists()
    delete(her)
    play_queued()
    finish_erasures()
    assert (of_fading.count(), Erasure.objects.count(), verify()) == (0, 0, [])


def test_the_account_is_shut_at_once_and_what_was_queued_is_still_played(zoltana, hexes_world, client):
    queue_move(hexes_world, zoltana.player.pk, order_for(hexes_world, "found", RUN_END))
    assert zoltana.browser.post("/account/delete", {"password": PASSWORD}).url == "/"
    finish_erasures()
    assert QueuedCommand.objects.filter(player_id=zoltana.player.pk).exists()
    assert tables_holding(NAME) == set()
    assert not StoredFix.objects.filter(player_id=zoltana.player.pk).exists()
    assert zoltana.send(hexes_world, track([PARK])).status_code == 401
    assert owntracks(zoltana.device, fixes_along([PARK])[0]).status_code == 401
    play_queued()
    finish_erasures()
    assert_gone(zoltana)
    assert (
        client.post(
            "/api/v1/players", {"username": NAME, "password": PASSWORD}, "application/json"
        ).status_code
        == 201
    )


@pytest.mark.parametrize("daily_one_comes", [True, False])
def test_a_large_world_is_not_replayed_for_her_and_her_moves_go_within_a_day(
    zoltana, monkeypatch, daily_one_comes
):
    monkeypatch.setattr(checkpoints, "FEW_COMMANDS", 0)
    hers = PlayedCommand.objects.filter(player_id=zoltana.player.pk)
    delete(zoltana)
    play_queued()
    for _ in range(2):
        finish_erasures()
    assert (hers.exists(), Checkpoint.objects.exists(), tables_holding(NAME)) == (True, False, set())
    if daily_one_comes:
        checkpoints.checkpoint_if_due()
    else:
        Erasure.objects.update(searched_at=timezone.now() - timedelta(hours=27))
    finish_erasures()
    assert not hers.exists()
    assert_gone(zoltana)


def test_a_checkpoint_keeps_a_deleted_players_state_until_their_last_command(ana, hexes_world):
    ana.does(hexes_world, "found", PARK)
    queue_move(
        hexes_world, ana.player.pk, order_for(hexes_world, "found", RUN_END)
    )  # Too soon, says her state.
    ana.player.delete()
    checkpoint_now(hexes_world)
    play_queued()
    assert verify() == []


def test_it_takes_the_password_and_is_open_to_the_suspended(db):
    her = with_password(NAME)
    assert refusal(her.api.post("/api/v1/me/deletion", {"password": "guess"})) == (403, "bad_credentials")
    accounts.suspend(her.player, timezone.now().replace(year=2999), "Drove")
    browser = browser_of(her.player)
    assert browser.get("/account/data")["Content-Type"] == "application/zip"
    assert "not your password" in browser.post("/account/delete", {"password": "guess"}).text
    assert (
        "Your account is deleted" in browser.post("/account/delete", {"password": PASSWORD}, follow=True).text
    )


def test_a_host_can_delete_an_account(ana):
    call_command("delete_account", "ANA")
    finish_erasures()
    assert not Player.objects.exists()
    with pytest.raises(CommandError, match="No player"):
        call_command("delete_account", "ana")
