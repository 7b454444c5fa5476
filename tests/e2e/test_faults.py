"""The fault run. FAULT_RUN names another of its `SIZES`, and FAULT_SEED another seed."""

import asyncio
import os
import re
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from copy import copy, deepcopy

import pytest

from tests.faults import checks
from tests.faults.run import SIZES, Run

pytestmark = pytest.mark.slow

CLEAN = {"lost": 0, "doubled": 0, "players out of order": 0}
LOG = "territory_playedcommand"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    size, seed = SIZES[os.environ.get("FAULT_RUN", "short")], int(os.environ.get("FAULT_SEED", 1))
    folder = tmp_path_factory.mktemp("faults")
    print(f"\nSeed {seed}. The server's logs are in {folder}")
    # Playwright may have left its own event loop running in this thread, and the hosts need a network.
    with ThreadPoolExecutor(1) as thread, ExitStack() as undo:
        stack = thread.submit(undo.enter_context, size.server(folder)).result()
        run = Run(stack, size, seed)
        thread.submit(asyncio.run, run.go()).result()
        for name, figure in run.report().items():
            print(f"{name}: {figure}")
        yield run


def test_the_run_was_a_hard_one(run):
    report = run.report()
    assert report["acknowledged"] >= run.size.commands
    assert sum(run.faults.values()) == run.size.rounds * len(run.size.kinds)
    assert report["shards"] == 8
    assert report["spanning"] > report["acknowledged"] / 100
    assert {"hexes played", "triangles played"} <= set(report["commands"])
    assert {"captured", "trail_cut", "land_lost"} <= set(report["news"])
    assert all(report["stakes, and those that took land"])
    assert report["matches"] == run.size.rounds
    assert report["setbacks"]["no answer"]


def test_what_was_acknowledged_was_played_once_and_in_order(run):
    assert checks.audit(run.stack, run.clients) == CLEAN


def test_every_uploaded_run_and_every_fix_of_a_match_counted_once(run):
    assert checks.audit_others(run.stack, run.uploaders, run.contestants) == {"lost": 0, "doubled": 0}


def test_the_audit_misses_no_run_and_no_fix(run):
    uploader, contestant = copy(run.uploaders[0]), copy(run.contestants[0])
    uploader.runs, contestant.fixes = [(0, 1), (0, uploader.runs[-1][1])], [0]
    assert checks.audit_others(run.stack, [uploader], [contestant]) == {"lost": 2, "doubled": 1}


def to_replay(run, game):
    """The ledgers' commands and the server's own, less those behind a checkpoint."""
    ((own, checkpointed),) = checks.ask(
        run.stack,
        f"""SELECT count(*) FILTER (WHERE c.kind = 'stake' OR c.player_id IS NULL),
                   count(*) FILTER (WHERE c.seq <= k.seq)
            FROM {LOG} c JOIN territory_world w ON w.id = c.world_id AND w.slug = 'faults-{game}'
            LEFT JOIN replay_checkpoint k ON k.world_id = w.id""",
    )
    return sum(len(client.ledger) for client in run.clients if client.game == game) + own - checkpointed


def test_the_worlds_equal_their_logs(run):
    """An outing may end of silence meanwhile, and add its stake."""
    before = {game: to_replay(run, game) for game in ("hexes", "triangles")}
    print(said := run.stack.manage("verify").stdout)
    for game, least in before.items():
        assert least <= int(re.search(rf"faults-{game}: replayed (\d+)", said)[1]) <= to_replay(run, game)


def test_every_map_is_live_and_equals_a_fresh_snapshot(run):
    assert run.deaf == 0
    assert checks.stale_maps(run.clients, run.snapshots) == 0


@contextmanager
def planted(run, sql):
    """Tampers with the first player's commands, which are copied to `kept`, and then puts them back."""
    own = f"{LOG} WHERE player_id = {run.clients[0].player}"
    checks.ask(run.stack, f"CREATE TABLE kept AS SELECT * FROM {own}; {sql}")
    try:
        yield
    finally:
        checks.ask(run.stack, f"DELETE FROM {own}; INSERT INTO {LOG} SELECT * FROM kept; DROP TABLE kept")


LAST = "id = (SELECT max(id) FROM kept WHERE kind = 'steps')"
COPY = "jsonb_populate_record(kept, jsonb_build_object('id', -id, 'seq', -seq))"


@pytest.mark.parametrize(
    ("finding", "sql"),
    [
        ("lost", f"DELETE FROM {LOG} WHERE {LAST}"),
        ("lost", f"UPDATE {LOG} SET result = 'failed' WHERE {LAST}"),
        ("doubled", f"INSERT INTO {LOG} SELECT ({COPY}).* FROM kept WHERE {LAST}"),
        ("players out of order", f"UPDATE {LOG} SET seq = 0 WHERE {LAST}"),
    ],
    ids=["deleted", "set aside", "copied", "moved"],
)
def test_the_audit_finds_a_planted_fault(run, finding, sql):
    with planted(run, sql):
        assert checks.audit(run.stack, run.clients) == CLEAN | {finding: 1}


def test_the_comparison_finds_an_item_missing_from_a_map(run):
    for index in {client.game: index for index, client in enumerate(run.clients)}.values():
        snapshots = deepcopy(run.snapshots)
        next(items for items in snapshots[index].values() if items).popitem()
        assert checks.stale_maps(run.clients, snapshots) > 0


def test_a_fault_never_signals_a_process_that_is_not_the_stacks(run):
    """As a stale pid file would have it do, once the number has been given to another process."""
    if run.stack.process is None:
        pytest.skip("hosts are not signalled by their pid files")
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        (run.stack.data / "run/stale.pid").write_text(str(bystander.pid))
        assert run.stack.signal_child("stale", signal.SIGKILL) is None
    assert bystander.returncode == 0
