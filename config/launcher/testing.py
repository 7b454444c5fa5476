"""`test`. Playwright's event loop and Django's tests cannot share a process, so there are two runs."""

import json
import os
from argparse import Namespace
from collections import Counter
from pathlib import Path

from . import chromium, environment, prepare, stores
from .console import Failure, say
from .places import ROOT

TESTS = ROOT / "tests"
BROWSER_TESTS = TESTS / "e2e"
INTERRUPTED, BAD_USAGE, NOTHING_COLLECTED = 2, 4, 5
TAKE_A_PATH = {"--ignore", "--deselect"}
ON_EVERY_CORE = ["--numprocesses=logical", "--maxprocesses=4", "--dist=loadfile"]


def test(options: Namespace) -> int:
    environment.activate(with_tools=True)
    prepare.translations()
    os.environ.pop("DJANGO_SETTINGS_MODULE", None)
    statuses: list[int] = []
    totals: Counter[str] = Counter()
    with stores.throw_away(durable=False, with_tables=True) as supervisor:
        for suite in suites(options.words):
            if suite == "browser":
                try:
                    os.environ["JINTORI_CHROMIUM"] = chromium.find()
                except Failure as failure:
                    say(str(failure))
                    statuses.append(1)
                    continue
            counts = Path(os.environ["JINTORI_DATA"], f"{suite}.json")
            words = options.words
            # The browser tests keep several cores busy as it is.
            if suite == "plain" and words in ([], ["--all"]):
                words = [*words, *ON_EVERY_CORE]
            command = ["python", "-m", "pytest", f"--suite={suite}", f"--counts={counts}", *words]
            statuses.append(supervisor.run_beside(command, cwd=None if _paths(options.words) else ROOT))
            if counts.exists():
                totals.update(json.loads(counts.read_text()))
            stop_early = statuses[-1] == 1 and {"-x", "--exitfirst"} & set(options.words)
            if stop_early or statuses[-1] in (INTERRUPTED, BAD_USAGE):
                break
    skipped = f", {totals['skipped']} skipped" if totals["skipped"] else ""
    print(f"{totals['passed']} passed, {totals['failed'] + totals['error']} failed{skipped}")
    return max((status for status in statuses if status != NOTHING_COLLECTED), default=NOTHING_COLLECTED)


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
