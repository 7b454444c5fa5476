"""Finds or installs the browser for the tests."""

import os
import shutil
from collections.abc import Callable
from contextlib import suppress

from . import apt
from .children import output_of
from .console import Failure, say

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
SHELL = "chromium-headless-shell"
ASK_PLAYWRIGHT = """
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    print(playwright.chromium.executable_path)
"""


def find() -> str:
    if chosen := os.environ.get("JINTORI_CHROMIUM"):
        if found := shutil.which(chosen):
            return found
        raise Failure(f"JINTORI_CHROMIUM is set to {chosen}, which is not a program.")
    ways: list[Callable[[], str | None]] = [_on_path, _playwrights, _from_apt, _from_playwright]
    for way in ways:
        try:
            if found := way():
                output_of([found, "--version"], f"{found} does not run.")
                return found
        except Failure as failure:
            say(str(failure))
    raise Failure(
        "The browser tests need Chromium, and it could not be installed. Install it with your system's "
        "package manager (on Debian: sudo apt-get install chromium), or set JINTORI_CHROMIUM to its path."
    )


def headless_shell() -> str | None:
    """It builds no window for a page, so it takes far less CPU. The tests can do without it."""
    if os.environ.get("JINTORI_CHROMIUM"):
        return None
    if not shutil.which(SHELL) and apt.can_install():
        with suppress(Failure):
            apt.install(SHELL)
    return shutil.which(SHELL)


def _on_path() -> str | None:
    return next(filter(None, map(shutil.which, NAMES)), None)


def _playwrights() -> str | None:
    answer = output_of(["python", "-c", ASK_PLAYWRIGHT], "Playwright does not run.")
    return shutil.which(answer.splitlines()[0])


def _from_apt() -> str | None:
    if not apt.can_install():
        return None
    apt.install("chromium")
    return _on_path()


def _from_playwright() -> str | None:
    say("Downloading Chromium with Playwright…")
    output_of(["playwright", "install", "--no-shell", "chromium"], "Playwright could not download Chromium.")
    return _playwrights()
