"""Whole files from a device, and from a phone's share sheet."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from players.models import Player
from tests.support.people import browser_of
from tests.support.samples import fit, gpx, jpeg, kml, zipped
from trails.sources.recordings.models import Upload
from trails.sources.recordings.readers import MAX_BYTES

from .conftest import do_chores, loop, outings_of, page_of

SHEET = {"Sec-Fetch-Site": "none", "Origin": "null"}


def address(person, slug="hexes"):
    token = person.api.post(f"/api/v1/worlds/{slug}/devices", {"name": "FitoTrack"}).json()["token"]
    return f"/track/files/{token}"


def send(url, content, kind="application/octet-stream", method="POST", **extra):
    return Client(enforce_csrf_checks=True).generic(method, url, content, kind, **extra)


def test_a_device_sends_a_file_in_any_way_and_it_counts_once(ana, hexes_world):
    url, run = address(ana), loop()
    padded = gpx(run) + b" " * 3_000_000
    answers = [
        send(url, padded, "application/x-www-form-urlencoded"),
        send(url, fit(run), method="PUT"),
        Client().post(url, {"any": SimpleUploadedFile("run.kmz", zipped(kml(run)))}),
    ]
    assert [(one.status_code, one.json()) for one in answers] == [(202, {"state": "queued"})] * 3
    assert ana.me(hexes_world)["pending"] == 3
    do_chores()
    (outing,), page = outings_of(ana), page_of(ana)
    assert outing["gained_m2"] > 300_000
    assert (page.count(" gained</span>"), page.count("You have already played")) == (1, 2)
    assert "What came of its files" in browser_of(ana.player).get("/devices").text


def test_the_address_can_do_nothing_else(ana, hexes_world):
    url = address(ana)
    assert Client().get(url).status_code == 405
    token = url.rpartition("/")[2]
    assert (
        Client().get("/api/v1/worlds/hexes/me", headers={"Authorization": f"Bearer {token}"}).status_code
        == 401
    )
    assert send(f"/track/files/{ana.token}", gpx(loop())).status_code == 401
    assert send(address(ana, "triangles"), jpeg(loop()[0])).json()["reason"] == "unknown_format"
    assert send(url, b"").json()["reason"] == "empty"
    assert Client().post(url, {"note": "no file"}).status_code == 400
    assert send(url, b"<", CONTENT_LENGTH=str(2 * MAX_BYTES)).status_code == 413
    assert "This file is empty." in page_of(ana)
    assert not Upload.objects.exists()
    send(address(ana, "practice"), gpx(loop()))
    assert Upload.objects.get().found is False
    Player.objects.filter(pk=ana.player.pk).update(is_active=False)
    assert send(url, gpx(loop())).status_code == 403


def share(client, *contents, headers=SHEET):
    target = client.get("/manifest.webmanifest").json()["share_target"]
    files = [SimpleUploadedFile("run.kmz", content) for content in contents]
    client.handler.enforce_csrf_checks = True
    return client.post(target["action"], {target["params"]["files"][0]["name"]: files}, headers=headers)


def test_a_shared_kmz_ends_on_its_finish_screen(ana, hexes_world):
    phone = browser_of(ana.player)
    answer = share(phone, zipped(kml(loop())))
    do_chores()
    assert phone.get(answer["Location"])["Location"] == f"/outings/{outings_of(ana)[0]['id']}/"


def test_of_several_shared_files_a_bad_one_spoils_no_other(ana, hexes_world):
    phone = browser_of(ana.player)
    assert "run.kmz: This is not" in phone.get(share(phone, b"notes", gpx(loop()))["Location"]).text
    assert Upload.objects.count() == 1


def test_a_share_while_logged_out_says_to_share_again(ana, hexes_world):
    assert share(Client(), gpx(loop()))["Location"] == "/accounts/login/?next=/connections/uploads"
    assert "Share it again" in browser_of(ana.player).get("/connections/uploads", follow=True).text


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site", "Origin": "https://other.example"},
        {"Sec-Fetch-Site": "same-site", "Origin": "null"},
        {"Origin": "null"},
    ],
)
def test_another_site_cannot_share_for_a_player(headers, ana, hexes_world):
    assert share(browser_of(ana.player), gpx(loop()), headers=headers).status_code == 403
    assert not Upload.objects.exists()
