"""The fault run. FAULT_RUN=long makes it the long one, and FAULT_SEED another one."""

import asyncio
import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from copy import deepcopy

import pytest

from tests.faults import checks, harm
from tests.faults.run import SIZES, Run
from tests.support.stack import Stack

pytestmark = pytest.mark.slow

CLEAN = {"lost": 0, "doubled": 0, "players out of order": 0}
LOG = "territory_playedcommand"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    size, seed = SIZES[os.environ.get("FAULT_RUN", "short")], int(os.environ.get("FAULT_SEED", 1))
    flags = "--workers", harm.WORKERS, "--web", harm.WEBS
    data = tmp_path_factory.mktemp("faults") / "data"
    print(f"\nSeed {seed}, {size}. The server's log is {data}.log")
    # A low limit, so that the backlog's 503 is among what the clients meet.
    with Stack(data, *flags, env={"JINTORI_MAX_BACKLOG": 80}) as stack, ThreadPoolExecutor(1) as thread:
        run = Run(stack, size, seed)
        # Playwright may have left its own event loop running in this thread.
        thread.submit(asyncio.run, run.go()).result()
        for name, figure in run.report().items():
            print(f"{name}: {figure}")
        yield run


def test_the_run_was_a_hard_one(run):
    report = run.report()
    assert report["acknowledged"] >= run.size.commands
    assert sum(run.faults.values()) == run.size.rounds * len(harm.KINDS)
    assert report["shards"] == 8
    assert report["spanning"] > report["acknowledged"] / 100
    assert {"hexes played", "triangles played"} <= set(report["commands"])
    assert {"captured", "trail_cut", "land_lost"} <= set(report["news"])
    assert report["setbacks"]["no answer"]


def test_what_was_acknowledged_was_played_once_and_in_order(run):
    assert checks.audit(run.stack, run.clients) == CLEAN


def test_the_worlds_equal_their_logs(run):
    print(said := run.stack.manage("verify").stdout)
    for game in ("hexes", "triangles"):
        count = sum(len(client.ledger) for client in run.clients if client.game == game)
        if game == "hexes":
            count += checks.ask(run.stack, f"SELECT count(*) FROM {LOG} WHERE kind = 'stake'")[0][0]
        assert f"faults-{game}: replayed {count} commands" in said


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
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        (run.stack.data / "run/stale.pid").write_text(str(bystander.pid))
        assert run.stack.signal_child("stale", signal.SIGKILL) is None
    assert bystander.returncode == 0
