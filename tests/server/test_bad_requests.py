import json

import pytest
from django.utils import timezone
from drf_spectacular.validation import validate_schema
from rest_framework.test import APIClient

from territory.models import PlayedCommand, QueuedCommand
from tests.support.playing import PARK, moved, track
from trails.models import StoredFix, Walker

NOW = timezone.now().isoformat()


def one_fix(**changes):
    good = {"lat": 35.0, "lng": 135.0, "time": NOW}
    bad = {name: value for name, value in (good | changes).items() if value is not ...}
    return json.dumps({"fixes": [good, bad]})


def nothing_is_stored():
    return not any(model.objects.exists() for model in (QueuedCommand, PlayedCommand, StoredFix, Walker))


@pytest.mark.parametrize(
    ("route", "body", "status", "words"),
    [
        ("fixes", one_fix(lat=91), 400, "fixes[1]: lat"),
        ("fixes", one_fix(lng=-180.5), 400, "fixes[1]: lng"),
        ("fixes", one_fix(lat=float("nan")), 400, "JSON"),
        ("fixes", one_fix(lat="NaN"), 400, "lat"),
        ("fixes", one_fix(lat=True), 400, "lat"),
        ("fixes", one_fix(lng=...), 400, "lng"),
        ("fixes", one_fix(time=...), 400, "time"),
        ("fixes", one_fix(time="2026-05-04T08:00:00"), 400, "offset"),
        ("fixes", one_fix(time="0001-01-01T00:00:00+14:00"), 400, "time"),
        ("fixes", one_fix(time=1790000000), 400, "time"),
        ("fixes", one_fix(accuracy=-1), 400, "accuracy"),
        ("fixes", '{"fixes": [1]}', 400, "list of objects"),
        ("fixes", "[]", 400, "list of objects"),
        ("fixes", '{"fixes": [', 400, "JSON"),
        ("fixes", "[" * 100_000, 400, "JSON"),
        ("fixes", json.dumps({"fixes": [{"lat": 1, "lng": 1, "time": NOW}] * 5001}), 400, "5000"),
        ("fixes", " " * 3_000_000 + "{}", 413, "2 MB"),
        ("moves", '{"do": "found", "lat": 91, "lng": 0}', 400, "lat"),
        ("moves", '{"do": "found", "lat": NaN, "lng": 0}', 400, "JSON"),
        ("moves", '{"do": "found", "lat": "NaN", "lng": 0}', 400, "lat"),
        ("moves", '{"do": "found", "lat": 1e999, "lng": 0}', 400, "JSON"),
        ("moves", '{"do": "found", "lat": 1}', 400, "lng"),
        ("moves", '{"lat": 1, "lng": 1}', 400, "do"),
        ("moves", '{"do": "release", "lat": 1, "lng": 1}', 400, "found, aim"),
        ("moves", '{"do": "found", "lat": 1, "lng": 1, "key": "\\u0000"}', 400, "key"),
        ("moves", "null", 400, ""),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_is_refused_and_changes_nothing(ana, route, body, status, words):
    response = ana.api.post(f"/api/v1/worlds/hexes/{route}", body, content_type="application/json")
    assert response.status_code == status
    assert response.json()["reason"]
    assert words in response.json()["message"]
    assert nothing_is_stored()


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer not-a-token"}])
def test_a_stranger_cannot_play(db, headers):
    move = {"do": "found", "lat": 1, "lng": 1}
    response = APIClient(headers=headers).post("/api/v1/worlds/hexes/moves", move)
    assert (response.status_code, set(response.json())) == (401, {"reason", "message"})
    assert nothing_is_stored()


def test_a_token_acts_only_for_its_own_player(ana, ben, hexes_world):
    ben.move(hexes_world, "found", PARK, player=ana.player.pk, side=ana.side, username="ana")
    assert (ana.me(hexes_world)["cells"], ben.me(hexes_world)["cells"]) == (0, 19)


@pytest.mark.parametrize("path", ["worlds/nowhere/me", "worlds/hexes/me/", "nothing"])
def test_an_unknown_route_is_a_json_404(ana, path):
    response = ana.api.get(f"/api/v1/{path}")
    assert (response.status_code, set(response.json())) == (404, {"reason", "message"})


def test_five_thousand_fixes_are_taken(ana, hexes_world):
    fixes = track([PARK, moved(PARK, 15_100)], spacing=3)[-5000:]
    assert ana.send(hexes_world, fixes).json() == {"received": 5000, "ignored": []}
    assert StoredFix.objects.count() == 5000


def test_the_schema_is_valid_and_has_the_routes(client, db):
    schema = client.get("/api/v1/schema").json()
    validate_schema(schema)
    assert {f"/api/v1/worlds/{{slug}}/{route}" for route in ("moves", "fixes", "me")} <= set(schema["paths"])
