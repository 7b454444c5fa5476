"""The real server and a real browser, one of each for the whole run."""

from contextlib import ExitStack
from functools import cache
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from config.launcher import chromium
from tests.support.intervals import IntervalsService
from tests.support.push import PushService
from tests.support.stack import PATIENCE_S, Stack
from tests.support.tiles import TileService

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
OWN_HOSTS = ("127.0.0.1", "localhost")
NO_OTHER_HOST = f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {', EXCLUDE '.join(OWN_HOSTS)}"
REPORT_VIOLATIONS = """
document.addEventListener("securitypolicyviolation",
    (event) => reportError(new Error(`CSP: ${event.violatedDirective} refused ${event.blockedURI}`)));
"""
# A page's buttons are there before its scripts have run, and no finger is as quick as a test.
HANDS_OFF_UNTIL_LOADED = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("body, body * { pointer-events: none !important }");
    document.adoptedStyleSheets.push(sheet);
    addEventListener("DOMContentLoaded", () => sheet.replaceSync(""));
}"""
# With no GPU, drawing the blank tiles through their filter takes a quarter of a test's CPU.
HIDE_BASE_MAP = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(".basemap { visibility: hidden }");
    document.adoptedStyleSheets.push(sheet);
}"""

expect.set_options(timeout=PATIENCE_S * 1000)


@pytest.fixture(scope="session")
def push_service():
    with PushService() as running:
        yield running


@pytest.fixture(scope="session")
def intervals_service():
    with IntervalsService() as running:
        yield running


@pytest.fixture(scope="session")
def tile_service():
    with TileService() as running:
        yield running


@pytest.fixture(scope="session")
def stack(tmp_path_factory, push_service, intervals_service, tile_service):
    """Tests share its worlds, so each should use players and a place on the map of its own."""
    env = {
        "JINTORI_PUSH_SERVICES": push_service.origin,
        "JINTORI_INTERVALS_URL": intervals_service.origin,
        "JINTORI_TILE_URL": tile_service.origin + "/{z}/{x}/{y}.png",
    }
    with Stack(tmp_path_factory.mktemp("stack") / "data", env=env) as running:
        yield running


@pytest.fixture(scope="session")
def launch_browser():
    """Each program is started once, when a test first asks for it."""
    with sync_playwright() as playwright, ExitStack() as browsers:
        yield cache(
            lambda path: browsers.enter_context(
                playwright.chromium.launch(executable_path=path, args=[NO_OTHER_HOST])
            )
        )


@pytest.fixture(scope="session")
def programs():
    whole = chromium.find()
    return {"whole": whole, "lightest": chromium.headless_shell() or whole}


@pytest.fixture
def browser(launch_browser, programs, request):
    return launch_browser(
        programs["whole" if request.node.get_closest_marker("whole_browser") else "lightest"]
    )


@pytest.fixture
def new_page(stack, browser, tile_service):
    """`new_page(at=(lat, lng))` is a phone with its own cookies, on which `goto("/path")` reaches the server.

    Without `at`, geolocation is not granted. With `base_map=False` tiles fail to load. Only a page `in_full`
    draws them, and plays its animations. Other options go to Playwright's `new_context`.

    The test fails if a page throws, breaks the CSP or calls a third party.
    """
    contexts, faults = [], []

    def note_third_party(request):
        url = urlsplit(request.url)
        if url.scheme.startswith("http") and url.hostname not in OWN_HOSTS:
            faults.append(f"Called a third party: {request.url}")

    def make(at=None, *, accuracy=5, base_map=True, in_full=False, **options):
        if at:
            position = {"latitude": at[0], "longitude": at[1], "accuracy": accuracy}
            options = {"geolocation": position, "permissions": ["geolocation"]} | options
        usual = {"base_url": stack.url, "locale": "en-GB", "reduced_motion": None if in_full else "reduce"}
        context = browser.new_context(**usual | PHONE | options)
        context.set_default_timeout(PATIENCE_S * 1000)
        contexts.append(context)

        context.on("request", note_third_party)  # Not a route, which would turn off the browser's cache.
        if not base_map:
            context.route(f"{tile_service.origin}/**", lambda route: route.abort())
        context.add_init_script(
            REPORT_VIOLATIONS + HANDS_OFF_UNTIL_LOADED + ("" if in_full else HIDE_BASE_MAP)
        )
        context.on("weberror", lambda report: faults.append(report.error.stack or report.error.message))
        return context.new_page()

    logged_before = len(stack.log)
    yield make
    for context in contexts:
        context.close()
    print(stack.log[logged_before:], end="")  # pytest shows it beside a failure.
    assert not faults, "\n".join(faults)
