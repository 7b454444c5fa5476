"""`lint` and `bench`."""

import os
from argparse import Namespace

from . import environment, prepare, stores
from .children import Command
from .console import Failure, say
from .places import ROOT

CHECKS: dict[str, Command] = {
    "style": ["ruff", "check"],
    "format": ["ruff", "format", "--check"],
    "types": ["mypy"],
    "imports": ["lint-imports", "--no-cache", "--no-logo"],
    "migrations": [*prepare.MANAGE, "makemigrations", "--check", "--dry-run"],
    "scripts": [
        *("biome", "lint", "--config-path=tests/js/biome-rules.jsonc", "--error-on-warnings"),
        *("static/js", "static/css", "templates/sw.js", "tests/js"),
    ],
    "script-types": ["python", "-m", "tests.js.check_types"],
}


def lint(options: Namespace) -> int:
    """Every check runs even after one has failed, so that one run shows all there is to mend."""
    if unknown := set(options.words) - set(CHECKS):
        raise Failure(f"There is no check named {', '.join(unknown)}. There are: {', '.join(CHECKS)}.")
    environment.activate(with_tools=True)
    names = options.words or list(CHECKS)
    failed = []
    if "scripts" in names:
        environment.script_checkers()
    with stores.throw_away(durable=False) as supervisor:
        for name in names:
            say(f"Checking {name}…")
            if supervisor.run_beside(CHECKS[name], cwd=ROOT):
                failed.append(name)
    if failed:
        raise Failure(f"Failed: {', '.join(failed)}.")
    return 0


def bench(options: Namespace) -> int:
    environment.activate(with_tools=True)
    os.environ.pop("DJANGO_SETTINGS_MODULE", None)
    with stores.throw_away(durable=True) as supervisor:
        return supervisor.run_beside(["python", "-m", "tests.bench", *options.words])
