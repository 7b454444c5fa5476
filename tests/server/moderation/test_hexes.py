from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from territory.games import GAMES
from territory.games.base import Unlocked
from territory.models import Guard, LandChange, PlayedCommand, QueuedCommand
from territory.moderation.edits import forget_old_trails
from territory.moderation.models import Edit
from territory.rules.blocks import Box
from tests.support.moderating import around, end_the_season
from tests.support.playing import PARK, moved, play_queued, square

FAR = moved(PARK, 1500)
HOME = 19


@pytest.fixture
def world(hexes_world, ana, ben):
    ana.does(hexes_world, "found", PARK)
    ben.does(hexes_world, "found", FAR)
    return hexes_world


def state(world):
    return GAMES[world.game].open(world.pk, Unlocked()).dump()


def cells(world, *people):
    return [one.me(world)["cells"] for one in people]


def test_a_preview_says_who_loses_what_and_changes_nothing(world, mod, ben):
    before = state(world)
    preview = mod.preview(world, "give", outline=around(PARK, 200), to=ben.side)
    loser, winner = preview["summary"]["rows"]
    assert (loser["name"], loser["pieces"], winner["name"]) == ("ana", "\N{MINUS SIGN}19", "ben")
    assert [layer["kind"] for layer in preview["layers"]] == ["given"]
    assert state(world) == before
    assert not Edit.objects.exists()


def test_giving_is_queued_logged_and_told_and_undo_restores_land_and_shield(world, mod, ana, ben):
    before = state(world)
    edit = mod.edits(world, "give", outline=around(PARK, 200), to=ben.side, reason="100% <b>wrong</b>")
    assert cells(world, ana, ben) == [0, HOME + int(edit["summary"]["rows"][1]["pieces"])]
    assert PlayedCommand.objects.get(pk=Edit.objects.get().command).kind == "edit"
    assert ana.events(world)[-1]["message"].endswith("of your land: 100% <b>wrong</b>")
    assert "edit_gained" in ben.news(world)
    mod.undoes(world, edit)
    assert state(world) == before
    assert [one["state"] for one in mod.get(world, "log").json()["edits"]] == ["Played", "Undone"]
    assert mod.refused(world, "undo", target=edit["id"]) == "no_effect"


def test_clearing_can_spare_other_sides(world, mod, ana, ben):
    mod.edits(world, "clear", outline=around(PARK, 2000), only=ben.side)
    assert cells(world, ana, ben) == [HOME, 0]


def test_undo_skips_what_a_player_took_since(world, mod, ana, ben):
    field = moved(FAR, 300, 300)
    given = mod.edits(world, "give", outline=around(field, 200), to=ana.side)
    gift = cells(world, ana)[0] - HOME
    ben.run(world, square(FAR, 300))
    left, bens = cells(world, ana, ben)
    taken = HOME + gift - left
    assert 0 < taken < gift
    preview = mod.preview(world, "undo", target=given["id"])
    assert preview["summary"]["notes"][0] == f"Skipped, as changed since: {taken} (cells)."
    assert {layer["kind"] for layer in preview["layers"]} == {"skipped", "neutral"}
    mod.undoes(world, given)
    assert cells(world, ana, ben) == [HOME, bens]


def test_edits_are_undone_one_after_another_and_an_undo_is_undone(world, mod, ben):
    start = state(world)
    first = mod.edits(world, "give", outline=around(PARK, 200), to=ben.side)
    given = state(world)
    second = mod.edits(world, "clear", outline=around(PARK, 300))
    mod.undoes(world, second)
    undone_first = mod.undoes(world, first)
    assert state(world) == start
    mod.undoes(world, undone_first)
    assert state(world) == given


def test_undo_gives_land_to_the_clan_that_its_owner_has_joined(world, mod, ana, ben):
    former = ana.side
    edit = mod.edits(world, "clear", outline=around(PARK, 200))
    ben.forms_clan_with(ana)
    mod.undoes(world, edit)
    assert cells(world, ana) == [2 * HOME]
    assert mod.refused(world, "give", outline=around(PARK, 400), to=former) == "cannot_hold"


def test_trails_are_cleared_and_put_back(world, mod, ana):
    ana.run(world, [PARK, moved(PARK, 0, 600)])
    before = state(world)
    edit = mod.edits(world, "sweep", outline=around(PARK, 800))
    assert (ana.me(world)["trail_cells"], ana.me(world)["cells"]) == (0, HOME)
    mod.undoes(world, edit)
    assert state(world) == before
    assert {"edit_swept", "edit_relaid"} <= set(ana.news(world))


def test_a_zone_is_on_the_map_and_cannot_be_taken_until_it_is_removed(world, mod, ana):
    school = moved(PARK, 200, 200)
    zone = mod.edits(world, "protect", outline=around(school, 50), reason="A school")
    game = GAMES[world.game]
    areas = game.snapshot(world.pk, game.areas_in(world, Box(*school, *school)))
    assert "zone" in {item["kind"] for items in areas.values() for item in items.values()}
    ana.run(world, square(PARK, 400))
    assert mod.history(world, moved(school, 130))["history"][0]["after"]["name"] == "ana"
    here = mod.history(world, school)
    assert (here["history"], here["zones"][0]["reason"]) == ([], "A school")
    removal = mod.edits(world, "unprotect", target=zone["id"])
    assert not Guard.objects.filter(side=None).exists()
    mod.undoes(world, removal)
    assert [one["id"] for one in mod.get(world, "log").json()["zones"]] == [zone["id"]]


def test_a_rollback_returns_gains_to_their_owners_within_its_days(world, mod, ana, ben):
    LandChange.objects.update(at=F("at") - timedelta(days=10))
    mod.edits(world, "give", outline=around(moved(PARK, 200, 200), 80), to=ben.side)
    before = cells(world, ana, ben)
    ana.run(world, square(PARK, 400))
    robbed = cells(world, ana, ben)
    assert robbed[1] == HOME < before[1]
    rollback = mod.edits(world, "roll_back", player=ana.player.pk, days=7)
    assert cells(world, ana, ben) == before
    mod.undoes(world, rollback)
    assert cells(world, ana, ben) == robbed
    assert mod.refused(world, "roll_back", player=ana.player.pk, days=31) == "invalid"
    mod.edits(world, "roll_back", player=ana.player.pk, days=30)
    assert cells(world, ana, ben) == [0, before[1]]


def test_a_rollback_leaves_clanmates_gains(world, mod, ana, ben):
    ana.forms_clan_with(ben)
    ben.run(world, square(FAR, 300))
    honest = cells(world, ben)[0]
    ana.run(world, square(PARK, 400))
    mod.edits(world, "roll_back", player=ana.player.pk)
    assert cells(world, ben) == [honest - HOME]


def test_a_place_has_its_history(world, mod, ben):
    mod.edits(world, "give", outline=around(PARK, 60), to=ben.side, reason="Why not")
    lines = mod.history(world, PARK)["history"]
    assert [(one["title"], one["by"], one["after"]["name"], one["reason"]) for one in lines] == [
        ("Give to a side", "mod", "ben", "Why not"),
        ("Founded", "ana", "ana", None),
    ]


def test_an_area_across_the_antimeridian(world, mod, ana):
    edits = [mod.edits(world, "give", outline=around((-16.8, lng), 300), to=ana.side) for lng in (180, 179.9)]
    across, beside = (int(edit["summary"]["rows"][0]["pieces"]) for edit in edits)
    assert across == pytest.approx(beside, rel=0.1)


def test_an_edit_behind_a_backlog_is_logged_once_it_is_played(world, mod, monkeypatch):
    monkeypatch.setattr("territory.moderation.edits.wait_for", lambda command: None)
    response = mod.post(world, "apply", "clear", outline=around(PARK, 200), reason="Later")
    assert (response.status_code, response.json()["state"]) == (202, "Queued")
    play_queued()
    assert Edit.objects.get().outcome["sides"].popitem()[1]["pieces"] == -HOME


def test_bad_edits_are_refused_and_leave_no_trace(world, mod):
    a, b, c, d = box = around(PARK, 200)
    assert mod.refused(world, "clear", outline=box, reason=" ") == "required"
    assert mod.refused(world, "clear") == mod.refused(world, "give", outline=box) == "required"
    assert mod.refused(world, "reshape", outline=box) == "required"
    assert mod.refused(world, "give", outline=box, to="player:999999") == "cannot_hold"
    for outline in ([a, b], [a, c, b, d], [a, a, a], [a, b, (91, 0)]):
        assert mod.refused(world, "clear", outline=outline) == "bad_outline"
    assert mod.refused(world, "clear", outline=around(PARK, 30_000)) == "too_large"
    assert mod.refused(world, "clear", outline=around(moved(PARK, -5000), 100)) == "no_effect"
    assert mod.refused(world, "undo", target=10**12) == "not_found"
    assert not Edit.objects.exists()
    assert not QueuedCommand.objects.exists()


def test_cleared_trails_are_forgotten_in_time(world, mod, ana):
    ana.run(world, [PARK, moved(PARK, 0, 600)])
    edit = mod.edits(world, "sweep", outline=around(PARK, 800))
    Edit.objects.update(at=timezone.now() - timedelta(days=31))
    forget_old_trails()
    assert mod.refused(world, "undo", target=edit["id"]) == "no_effect"


def test_undo_brings_no_land_into_a_new_season_but_still_removes_a_zone(world, mod):
    cleared = mod.edits(world, "clear", outline=around(PARK, 200))
    zone = mod.edits(world, "protect", outline=around(PARK, 50))
    end_the_season(world)
    assert mod.refused(world, "undo", target=cleared["id"]) == "past_season"
    mod.undoes(world, zone)
    assert not Guard.objects.exists()
