"""What `./run test` needs of pytest: the browser tests apart, a broker for each process, and one total."""

import json
from pathlib import Path

import pytest
from django.conf import settings

from config.launcher import valkey
from config.launcher.supervisor import Supervisor

BROWSER_TESTS = Path(__file__).resolve().parent / "e2e"


@pytest.fixture(scope="session", autouse=True)
def _own_broker():
    if folder := getattr(settings, "OWN_FOLDER", None):
        with Supervisor(folder.run) as supervisor:
            valkey.start(folder, supervisor)
            yield
    else:
        yield


def pytest_addoption(parser):
    parser.addoption("--suite", choices=["plain", "browser"], help="only the tests outside, or in, tests/e2e")
    parser.addoption("--counts", type=Path, help="write the number of each outcome to this file, as JSON")
    parser.addoption("--all", action="store_true", help="also the tests marked slow")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: runs only with --all, or when its file is named")
    config.addinivalue_line("markers", "whole_browser: needs what Chromium's headless shell lacks")


def _left_out(config, path):
    suite = config.getoption("suite")
    return suite is not None and path.is_relative_to(BROWSER_TESTS) != (suite == "browser")


def pytest_ignore_collect(collection_path, config):
    return True if collection_path.is_file() and _left_out(config, collection_path) else None


def pytest_collection_modifyitems(config, items):
    """A file named on the command line is collected whatever the hook above says."""
    items[:] = [item for item in items if not _left_out(config, item.path)]
    if not config.getoption("all"):
        named = {(config.invocation_params.dir / word.partition("::")[0]).resolve() for word in config.args}
        slow = [item for item in items if item.get_closest_marker("slow") and item.path not in named]
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if item not in slow]


def pytest_terminal_summary(terminalreporter, config):
    if (file := config.getoption("counts")) and not hasattr(config, "workerinput"):
        outcomes = ("passed", "failed", "error", "skipped")
        file.write_text(json.dumps({name: len(terminalreporter.stats.get(name, [])) for name in outcomes}))
