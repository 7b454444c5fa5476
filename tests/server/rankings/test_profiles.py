import json
from datetime import UTC, datetime, timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.utils import timezone

from territory.rankings import profiles
from territory.rankings.chart import chart_of
from territory.rankings.models import Growth
from tests.support.people import browser_of, refusal
from tests.support.playing import PARK, moved
from trails.privacy.export import download


def profile(reader, world, path="profile"):
    return reader.api.get(f"/api/v1/worlds/{world.slug}/{path}").json()


def test_the_history_follows_the_land(world, settle, ana, ben, monkeypatch):
    start, held = timezone.now(), [0]
    for day in range(3):
        monkeypatch.setattr(timezone, "now", lambda day=day: start + timedelta(days=day))
        settle(ana, moved(PARK, 0, 1500 * day), 400)
        held.append(ana.me(world)["area_m2"])
    seen = profile(ben, world, f"players/{ana.player.pk}")
    assert [point["area_m2"] for point in seen["history"]] == held
    assert seen["land"] == {"value": held[-1], "rank": 1}
    totals = json.loads(ZipFile(BytesIO(download(ana.player).content)).read("totals.json"))
    assert sum(hour["area_m2"] for hour in totals["land_changes"]) == pytest.approx(held[-1], abs=2)

    clan = ana.forms_clan_with()
    own, of_clan = profile(ana, world), profile(ben, world, f"clans/{clan.pk}")
    assert (own["name"], own["clan"]["name"]) == ("ana", str(clan))
    assert own["land"] == of_clan["land"] == seen["land"]


def test_others_find_only_those_who_play_there(hexes_world, ana, ben):
    assert profile(ana, hexes_world)["history"] == []
    assert "first land" in browser_of(ana.player).get("/play/hexes/profile", follow=True).text
    for path in f"players/{ana.player.pk}", "players/" + "9" * 30, "clans/" + "9" * 30:
        assert refusal(ben.api.get(f"/api/v1/worlds/hexes/{path}")) == (404, "no_such_profile")


def test_a_long_history_is_thinned(hexes_world, ana):
    now = timezone.now()
    Growth.objects.bulk_create(
        Growth(world=hexes_world, side_id=ana.side, hour=now - timedelta(hours=hours), area_m2=1)
        for hours in range(2, 1002)
    )
    history = profiles.history(hexes_world, ana.side)
    assert profiles.MAX_POINTS <= len(history) <= profiles.MAX_POINTS + 3
    assert history[-2][1] == 1000


def test_the_chart_is_level_between_changes():
    start = datetime(2026, 5, 4, tzinfo=UTC)
    points = [(0, 0), (1, 500), (5, 300), (10, 300)]
    chart = chart_of([{"time": start + timedelta(hours=hours), "area_m2": m2} for hours, m2 in points])
    assert chart["ticks"] == [600, 300, 0]
    assert "L10.00 16.67L40.00 16.67L50.00 50.00" in chart["line"]
    assert chart["line"].endswith("L100.00 50.00")
