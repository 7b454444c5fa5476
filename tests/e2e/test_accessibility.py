"""The pages that players see, judged by axe-core in both colour schemes, and the app that they install."""

import io
import json
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from .phones import Phone, call, sign_up

AXE = (Path(__file__).parent / "vendor/axe/axe.min.js").read_text()
FINDINGS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))"""


def serious_findings(page):
    page.wait_for_load_state()
    page.evaluate(AXE)
    found = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        found += [f"{page.url}, {scheme}: {finding}" for finding in page.evaluate(FINDINGS)]
    return found


@pytest.fixture
def complaints():
    """What the pages given to `complaints.hear` write to the console as errors. There must be none."""

    class Complaints(list):
        def hear(self, page):
            page.on("console", lambda line: line.type == "error" and self.append((line.text, line.location)))
            return page

    yield (heard := Complaints())
    assert heard == []


def test_axe_finds_nothing_serious_on_the_site(new_page, complaints):
    page = complaints.hear(new_page(service_workers="block"))
    found = []
    for path in ("/", "/accounts/login/", "/accounts/signup/"):
        assert page.goto(path).ok
        found += serious_findings(page)
    sign_up(page, "axe_site")
    clan = call(page, "POST", "clans", name="Axe Throwers", tag="AXE", confirm=True)
    for path in ("/account", "/clans", f"/clans/{clan['id']}"):
        assert page.goto(path).ok
        found += serious_findings(page)
    assert found == []

    page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert "button-name" in serious_findings(page)[0]


def test_axe_finds_nothing_serious_on_the_map_or_in_its_dialogs(new_page, complaints):
    origin = (1.29, 103.85)
    page = complaints.hear(new_page(at=origin, service_workers="block"))
    phone = Phone(page, origin).open()
    found = serious_findings(page)
    phone.sign_up("axe_map").from_menu("Found a base")
    expect(phone.button("Found it here")).to_be_visible()
    found += serious_findings(page)
    phone.press("Found it here")
    phone.press("Start", then="Finish")
    expect(phone.owner_at(0, 0)).to_be_visible()
    found += serious_findings(page)
    page.get_by_role("button", name="Menu").click()
    found += serious_findings(page)
    phone.press("How to play")
    expect(page.get_by_role("heading", name="How to play")).to_be_focused()
    expect(page.get_by_role("dialog", name="How to play")).to_contain_text("Run or walk a loop")
    found += serious_findings(page)

    Phone(page, origin, "practice-triangles").open().press("Found a base", then="Set P1")
    assert found + serious_findings(page) == []


def test_the_policy_lets_no_inline_script_or_style_run(stack, browser):
    # Not `new_page`, which fails a test at the first violation.
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(stack.url)
        refused = page.evaluate("""() => new Promise((resolve) => {
            const refused = new Set();
            document.addEventListener("securitypolicyviolation", ({ effectiveDirective }) => {
                if (refused.add(effectiveDirective).size === 2) resolve([...refused].sort());
            });
            setTimeout(() => resolve([...refused]), 15_000);
            document.body.insertAdjacentHTML("beforeend", "<p style='color: red' onclick='window.ran = 1'>");
            document.body.lastChild.click();
        })""")
        assert refused == ["script-src-attr", "style-src-attr"]
        assert page.evaluate("window.ran") is None


@pytest.mark.whole_browser
def test_chromium_accepts_the_manifest_and_its_icons_are_as_it_says(new_page):
    page = new_page()
    page.goto("/")
    assert page.evaluate("navigator.serviceWorker.ready.then(({ scope }) => new URL(scope).pathname)") == "/"
    answer = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert answer["errors"] == []
    manifest = json.loads(answer["data"])
    assert manifest["display"] == "standalone"
    sizes = {
        icon["sizes"]: Image.open(io.BytesIO(page.request.get(icon["src"]).body())).size
        for icon in manifest["icons"]
        if icon["type"] == "image/png"
    }
    assert sizes == {"192x192": (192, 192), "512x512": (512, 512)}
