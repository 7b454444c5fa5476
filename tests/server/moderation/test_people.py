"""Reports, suspension, renaming, and who may do all this."""

import pytest
from django.core import serializers
from django.test import Client

from clans.models import Side
from players.models import Player
from territory.models import Event, PlayedCommand
from territory.moderation.models import Edit, Measure, Report
from territory.moderation.reports import MAX_TRACK_POINTS, file_report
from tests.support.moderating import Moderator, around
from tests.support.people import HOSTILE, browser_of, person, refusal
from tests.support.playing import PARK, moved, play_queued
from trails.privacy.erasure import close_account

ROOT = "/admin/moderation"


def act(mod, who, deed, **fields):
    form = {deed: "", **{f"{deed}-{name}": value for name, value in fields.items()}}
    return mod.browser.post(f"{ROOT}/measure/{who._meta.model_name}/{who.pk}/", form)


def test_a_suspension_stops_tokens_says_why_and_is_lifted(mod, ana):
    assert act(mod, ana.player, "suspend", hours=24, reason="").status_code == 200
    assert ana.api.get("/api/v1/me").status_code == 200
    act(mod, ana.player, "suspend", hours=24, reason="Drove a car")
    answer = ana.api.get("/api/v1/me")
    assert refusal(answer) == (403, "suspended")
    assert "Drove a car" in answer.json()["message"]
    act(mod, ana.player, "lift", reason="It was a bicycle")
    assert ana.api.get("/api/v1/me").status_code == 200
    assert list(Measure.objects.order_by("pk").values_list("kind", flat=True)) == ["suspend", "lift"]


def test_a_moderator_cannot_act_against_a_colleague_or_an_administrator(mod):
    for other in (Moderator("colleague").player, person("root", is_superuser=True), mod.player):
        act(mod, other, "suspend", hours=24, reason="A coup")
        act(mod, other, "rename", username="deposed", reason="A coup")
    assert not Measure.objects.exists()
    assert not Player.objects.filter(suspended_until__isnull=False).exists()


def test_renaming_a_player_and_a_clan(mod, ana, ben, hexes_world):
    assert "That name is taken." in act(mod, ana.player, "rename", username="BEN", reason="Rude").text
    act(mod, ana.player, "rename", username="polite", reason="Rude")
    assert Side.objects.get(key=ana.side).name == "polite"
    assert "changed your name to polite" in ana.events(hexes_world)[0]["message"]
    clan = ben.forms_clan_with()
    act(mod, clan, "rename", name="Walkers", tag="WALK", description="", reason="Rude")
    assert Side.objects.get(key=ben.side).name == "[WALK] Walkers"
    assert "clan_renamed" in ben.news(hexes_world)


def test_reports_are_filed_and_worked_through_in_order(mod, ana, ben):
    place = {"world": "hexes", "lat": PARK[0], "lng": PARK[1]}
    first = ana.api.post("/api/v1/reports", {"kind": "cheating", "side": ben.side}).json()["id"]
    second = ana.api.post("/api/v1/reports", {"kind": "place", **place}).json()["id"]
    assert "2 open reports" in mod.browser.get("/admin/").text
    answer = mod.browser.post(f"{ROOT}/report/{first}/change/", {"status": "handled", "verdict": "Warned"})
    assert answer.url == f"{ROOT}/report/{second}/change/"
    mod.browser.post(f"{ROOT}/report/", {"action": "dismiss", "_selected_action": [first, second]})
    assert list(Report.objects.order_by("pk").values_list("status", "player", "closed_by")) == [
        ("handled", ben.player.pk, mod.player.pk),
        ("dismissed", None, mod.player.pk),
    ]


def test_bad_and_too_many_reports_are_refused(ana, ben):
    def filed(**body):
        return ana.api.post("/api/v1/reports", body).status_code

    assert filed() == filed(lat=1, lng=2) == filed(player="ben", kind="mock") == 400
    assert filed(player="nobody") == 404
    assert [filed(player="ben") for _ in range(21)] == [201] * 20 + [429]


def test_the_game_files_a_track_once_and_thins_it(mod, ana, hexes_world):
    track = [(*moved(PARK, metres), metres) for metres in range(5000)]
    for _ in range(2):
        report = file_report("steady", world_id=hexes_world.pk, player_id=ana.player.pk, track=track, key="a")
    drawn = mod.browser.get(f"{ROOT}/report/{report.pk}/change/").context["drawing"]["track"]
    assert len(drawn) <= MAX_TRACK_POINTS
    assert (drawn[0][2], drawn[-1][2]) == (0, 4999)
    assert Report.objects.count() == 1


@pytest.fixture
def pages(mod, ana, ben, hexes_world):
    """Every page and call, with hostile words wherever somebody can type."""
    clan = ben.forms_clan_with()
    act(mod, clan, "rename", name=HOSTILE, tag="BAD", description=HOSTILE, reason=HOSTILE)
    act(mod, ana.player, "suspend", hours=1, reason=HOSTILE)
    edit = mod.edits(hexes_world, "give", outline=around(PARK, 99), to=ben.side, reason=HOSTILE)["id"]
    report = file_report("name", world_id=hexes_world.pk, clan_id=clan.pk, place=PARK, note=HOSTILE).pk
    paths = [
        *("report/", "edit/", "measure/", "measure/find/?q=img"),
        *(f"report/{report}/change/", f"edit/{edit}/change/", f"edit/map/hexes/?undo={edit}"),
        *(f"measure/player/{ana.player.pk}/", f"measure/player/{ben.player.pk}/", f"measure/clan/{clan.pk}/"),
    ]
    return [f"{ROOT}/{path}" for path in paths]


def test_names_and_reasons_stay_text_and_no_address_shows(mod, pages):
    Player.objects.update(email="secret@mail.example")
    for url in ["/admin/", *pages]:
        page = mod.browser.get(url)
        assert (page.status_code, "onerror" in page.text) == (200, True), url
        assert HOSTILE not in page.text, url
        assert "secret@" not in page.text, url


def test_leaders_and_visitors_get_none_of_it(mod, pages, ben):
    calls = [
        f"{ROOT}/edit/{path}" for path in ("sides/", "map/hexes/log", "map/hexes/place", "map/hexes/apply")
    ]
    for client, status in ((browser_of(ben.player), 403), (Client(), 302)):
        for url in [*pages, *calls, "/admin/territory/world/"]:
            assert (client.get(url).status_code, client.post(url).status_code) == (status, status), url


def test_the_admins_own_pages_lead_to_the_measures(mod, ana):
    clan = ana.forms_clan_with()
    for page, role, pk in (("players", "player", ana.player.pk), ("clans", "clan", clan.pk)):
        assert f"{ROOT}/measure/{role}/{pk}/" in mod.browser.get(f"/admin/{page}/{role}/{pk}/change/").text
    assert ROOT not in browser_of(ana.player).get(f"/admin/clans/clan/{clan.pk}/change/").text


def test_the_search_offers_only_sides_that_can_hold_land(mod, ana, ben):
    ana.forms_clan_with()

    def found(**query):
        return [side["name"] for side in mod.browser.get(f"{ROOT}/edit/sides/", query).json()]

    assert (found(q="AN"), found(q="an", players=True)) == (["[ana] ana's clan"], ["ana"])


def test_a_deleted_players_names_and_trails_are_forgotten(mod, ana, ben, hexes_world):
    ana.does(hexes_world, "found", PARK)
    ana.run(hexes_world, [PARK, moved(PARK, 0, 600)])
    act(mod, ana.player, "rename", username="zebedee", reason="Rude")
    mod.edits(hexes_world, "sweep", outline=around(PARK, 800), reason="Zebedee, once ana, ate a banana")
    ben.api.post("/api/v1/reports", {"player": "mod", "note": "A friend of zebedee"})
    ana.player.refresh_from_db()
    close_account(ana.player)
    play_queued()
    edit = Edit.objects.get()
    assert (edit.reason, edit.outcome["marks"]["trails"]) == ("…, once …, ate a banana", [])
    rows = [row for model in (Edit, Measure, Report, Event, PlayedCommand) for row in model.objects.all()]
    assert "zebedee" not in serializers.serialize("json", rows).lower()
