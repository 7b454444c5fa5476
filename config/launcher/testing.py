"""`test`. Playwright's event loop and Django's tests cannot share a process, so there are two runs."""

import json
import os
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from . import chromium, environment, prepare, stores
from .children import Command
from .console import Failure, say
from .places import ROOT
from .supervisor import Supervisor

TESTS = ROOT / "tests"
BROWSER_TESTS = TESTS / "e2e"
INTERRUPTED, BAD_USAGE, NOTHING_COLLECTED = 2, 4, 5
TAKE_A_PATH = {"--ignore", "--deselect"}
ON_EVERY_CORE = ["--numprocesses=logical", "--maxprocesses=4", "--dist=loadfile"]
# xdist leaves the files with the fewest tests for last. Outside the browser those are the longest.
ORDER: dict[str, list[str]] = {"plain": ["--no-loadscope-reorder"], "browser": []}


def test(options: Namespace) -> int:
    environment.activate(with_tools=True)
    prepare.translations()
    os.environ.pop("DJANGO_SETTINGS_MODULE", None)
    words: list[str] = options.words
    statuses: list[int] = []
    wanted = suites(words)
    if "browser" in wanted:
        try:
            chromium.find()
            chromium.headless_shell()
        except Failure as failure:
            say(str(failure))
            statuses.append(1)
            wanted.remove("browser")
    totals: Counter[str] = Counter()
    with stores.throw_away(durable=False, with_tables=True) as supervisor:
        statuses += _in_turn(supervisor, wanted, words)
        for counts in filter(Path.exists, map(_counts, wanted)):
            totals.update(json.loads(counts.read_text()))
    skipped = f", {totals['skipped']} skipped" if totals["skipped"] else ""
    print(f"{totals['passed']} passed, {totals['failed'] + totals['error']} failed{skipped}")
    return max((status for status in statuses if status != NOTHING_COLLECTED), default=NOTHING_COLLECTED)


def _in_turn(supervisor: Supervisor, wanted: list[str], words: list[str]) -> Iterator[int]:
    whole = words in ([], ["--all"])
    for suite in wanted:
        command = _pytest(suite, [*words, *ON_EVERY_CORE, *ORDER[suite]] if whole else words)
        yield (status := supervisor.run_beside(command, cwd=None if _paths(words) else ROOT))
        if status in (INTERRUPTED, BAD_USAGE) or (status == 1 and {"-x", "--exitfirst"} & set(words)):
            return


def _pytest(suite: str, words: list[str]) -> Command:
    return ["python", "-m", "pytest", f"--suite={suite}", f"--counts={_counts(suite)}", *words]


def _counts(suite: str) -> Path:
    return Path(os.environ["JINTORI_DATA"], f"{suite}.json")


def suites(words: list[str]) -> list[str]:
    """The runs that these pytest arguments call for."""
    paths = _paths(words) or [TESTS]
    wanted = {
        "plain": any(not path.is_relative_to(BROWSER_TESTS) for path in paths),
        "browser": any(path.is_relative_to(BROWSER_TESTS) or path in BROWSER_TESTS.parents for path in paths),
    }
    return [suite for suite, is_wanted in wanted.items() if is_wanted]


def _paths(words: list[str]) -> list[Path]:
    named = (word for before, word in zip(["", *words], words, strict=False) if before not in TAKE_A_PATH)
    paths = (Path(word.partition("::")[0]).resolve() for word in named)
    return [path for path in paths if path == ROOT or path.is_relative_to(TESTS)]
