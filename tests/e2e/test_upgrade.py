"""Today's code on a backup that the released version wrote. tests/upgrade/make.py says what it holds."""

import json
import re
import time
from pathlib import Path

import pytest

from tests.support.stack import Stack, launch
from tests.upgrade.client import PASSWORD, Client, loop

BACKUP = Path(__file__).parents[1] / "upgrade/f4aad56.zip"
NOTES = json.loads(BACKUP.with_suffix(".json").read_text())
pytestmark = pytest.mark.slow
PAUSE_S = 400  # From the backup to the first start of today's code.
EVERY_ROW = r"""
SELECT format('SELECT jsonb_build_array(%L, jsonb_agg(to_jsonb(a_row))) FROM %1$I a_row', tablename)
FROM pg_tables WHERE schemaname = 'public' AND tablename <> 'spatial_ref_sys' \gexec
"""
# What an upgrade is meant to change. Anything else must stay as it was.
DROPPED_TABLES = {"rankings_odometer", "territory_shard"}
RENAMED_TABLES = {
    "privacy_erasure": "trails_erasure",
    "privacy_quietzone": "trails_quietzone",
    "seasons_relic": "seasons_pastland",
    "seasons_tenure": "seasons_lastvisit",
    "territory_seat": "territory_playerstate",
}
REWRITTEN_COLUMNS = {
    "clans_joinrequest": {"shares_position"},
    "clans_membership": {"shares_position"},
    "django_content_type": {"model"},
    "privacy_erasure": {"due_at"},
    "recordings_upload": {"content", "leased_until"},
    "territory_draft": {"area"},
    "territory_event": {"lat", "lng"},
    "territory_world": {"description", "max_age_s", "ruleset_id"},
    "trails_walker": {"metres"},
}
REWRITTEN_ANSWERS = [
    r".*\.shares_position",
    r".*/invitations\[\d+\]\.url",  # It has the server's port.
    r".*/events\.events\[\d+\]\.(lat|lng)",  # These showed where a loop was closed.
    # The release did not note which member of a clan did a thing, or laid the trail inside a doorstep.
    r"ana: .*/events\.events\[\d+\]\.message",
    r"ana: .*/me\.trail_(cells|end)",
]


def tables(stack):
    lines = stack.manage(
        "dbshell", "--", "-XAt", "-v", "ON_ERROR_STOP=1", input=EVERY_ROW
    ).stdout.splitlines()
    return dict(map(json.loads, lines))


def differences(old, new, path=""):
    """Where `new` lacks or contradicts something of `old`. It may have more fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            yield from differences(old[key], new.get(key, "nothing"), f"{path}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    elif old != new and not any(re.fullmatch(pattern, path) for pattern in REWRITTEN_ANSWERS):
        yield f"{path}: {str(old)[:200]} became {str(new)[:200]}"


@pytest.fixture(scope="module")
def restored(tmp_path_factory):
    """The server, not yet started, and its tables before and after they are migrated."""
    stack = Stack(tmp_path_factory.mktemp("upgrade") / "data", "--workers", 1)
    launch("restore", BACKUP, "--data", stack.data, check=True)
    before = tables(stack)
    stack.manage("migrate")
    return stack, before, tables(stack)


@pytest.fixture(scope="module")
def server(restored):
    stack = restored[0]
    behind = time.time() - NOTES["made_at"] - PAUSE_S
    stack.env = {"DJANGO_SETTINGS_MODULE": "tests.upgrade.settings", "CLOCK_BEHIND_S": behind}
    with stack:
        yield stack


def player(server, name):
    return Client(server, NOTES["tokens"][name])


def test_the_migrations_keep_every_row(restored):
    _, before, after = restored
    assert before["territory_world"]
    for table, rows in before.items():
        if rows and table not in DROPPED_TABLES:
            kept = after[RENAMED_TABLES.get(table, table)] or []
            columns = sorted(rows[0].keys() - REWRITTEN_COLUMNS.get(table, set()))
            old, new = ({repr([row[name] for name in columns]) for row in one} for one in (rows, kept))
            assert old - new == set(), table


def test_the_api_answers_as_the_release_did_once_the_waiting_commands_are_played(server):
    assert player(server, "hal").settled("hexes")["cells"] > NOTES["cells_before"]["hal"]
    found = [
        difference
        for name, answers in NOTES["answers"].items()
        for route, answer in answers.items()
        for difference in differences(answer, player(server, name).get(route), f"{name}: {route}")
    ]
    assert not found, "\n".join(found)


def test_old_logins_open_the_pages(server):
    pages = {
        "ana": {"/account": "ana", "/admin/clans/joinrequest/": "Let me in", "/clans": "Night owls"},
        "ben": {"/play/garden": "Garden", "/play/league/seasons/1": "ben"},
        "gus": {"/devices": "Old phone"},
        "root": {"/admin/moderation/report/": "hal", "/admin/moderation/edit/": "A school"},
    }
    for name, wanted in pages.items():
        for path, text in wanted.items():
            assert text in Client(server, session=NOTES["sessions"][name]).send(path).decode(), path
    assert Client(server).post("tokens", username="cho", password=PASSWORD)["token"]


def test_play_goes_on_and_every_world_equals_its_log(server):
    ana, dev, eva, fay, gus = (player(server, name) for name in ("ana", "dev", "eva", "fay", "gus"))

    def gain(name, world="hexes"):
        """Each open loop is 900 m square, less what its player's doorsteps keep back."""
        return (
            player(server, name).settled(world)["area_m2"]
            - NOTES["answers"][name][f"worlds/{world}/me"]["area_m2"]
        )

    assert ana.settled("hexes")["trail_cells"] > 50
    ana.run("hexes", loop(0, 0, -900)[3:], ending=NOTES["made_at"] + 310)
    assert gain("ana") > 400_000

    eva.move("triangles", "close", (0, 0))
    assert gain("eva", "triangles") > 4000

    assert fay.settled("hexes")["cells"] > NOTES["cells_before"]["fay"] + 200
    assert fay.get(f"worlds/hexes/uploads/{NOTES['waiting_upload']}")["state"] == "done"

    waited = gus.settled("hexes")["trail_cells"]
    assert waited > 10
    gus.track(NOTES["device"], loop(-3000, 0, 900)[1:3], ending=NOTES["made_at"] + 310)
    assert gus.settled("hexes")["trail_cells"] > waited + 10

    clan = f"clans/{NOTES['clan']}"
    [asking] = ana.get(f"{clan}/requests")
    ana.post(f"{clan}/requests/{asking['id']}/accept")
    assert dev.settled("hexes")["side"] == ana.settled("hexes")["side"]

    assert "Every world equals its log." in server.manage("verify").stdout
    assert "Traceback" not in server.log
