"""Planning a run on a phone, and following it by ear."""

import re

from playwright.sync_api import expect

from .phones import founder
from .test_accessibility import serious_findings

# Notes what the page says, and counts the tones that it really starts.
LISTEN = """
window.heard = { words: [], tones: 0 };
speechSynthesis.speak = ({ text, lang }) => text && heard.words.push(`${lang}: ${text}`);
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { heard.tones++; start.call(this, at); };
"""


def test_a_run_is_planned_followed_and_heard(new_page):
    uma = founder(new_page, "uma_plans", (-37.8136, 144.9631), ago=400)
    page, corners = uma.page, uma.page.locator(".corner")
    page.add_init_script(LISTEN)
    page.get_by_role("link", name="Plan", exact=True).tap()
    expect(page.locator("#advice")).to_have_text("Tap the map where you will start.")
    for corner in (0, 0), (0, 600), (600, 600), (600, 0):
        uma.tap(*corner)
    expect(page.locator("#metres")).to_have_text("2.4 km")
    expect(page.locator("#gain_m2")).to_have_text(re.compile(r"^[34]\d(\.\d)? ha"))

    page.mouse.move(*uma.pixel(600, 600))
    page.mouse.down()
    page.mouse.move(*uma.pixel(900, 600), steps=4)
    page.mouse.up()
    expect(page.locator("#metres")).to_have_text(re.compile(r"^2\.[78] km"))
    corners.nth(2).press("Delete")
    expect(corners).to_have_count(3)
    uma.press("Undo the last change")
    page.get_by_label("Name of the plan").fill("<i>River</i>")
    with page.expect_download() as saved:
        uma.press("GPX for a watch")
    assert "&lt;i&gt;River" in saved.value.path().read_text()

    uma.press("Suggest loops")
    page.locator("#suggestions button").first.tap()
    expect(page.locator("#metres")).to_have_text("5 km")
    assert serious_findings(page) == []
    page.locator("#plans .pick", has_text="<i>River</i>").tap()
    expect(page.locator("#metres")).to_have_text(re.compile(r"^2\.[78] km"))

    uma.press("Follow it")
    expect(page.locator("path.planned")).to_have_count(1)
    page.evaluate("import('/static/js/cues/listening.js').then(() => {})")  # It adds Sounds to the menu.
    uma.connected().from_menu("Sounds")
    page.get_by_label("Sounds and speech").check()
    assert serious_findings(page) == []
    uma.press("Done")

    def hears(words):
        page.wait_for_function("(words) => heard.words.includes(`en: ${words}`)", arg=words)

    uma.press("Start", then="Finish")
    uma.run((0, 40))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    uma.run((0, 600), (450, 600))
    hears("1 kilometer")
    hears("You have left your land.")
    page.evaluate("Object.defineProperty(document, 'hidden', { value: true, configurable: true })")
    hears("Recording has stopped. Check your phone.")
    page.evaluate("delete document.hidden")
    hears("Recording again.")
    assert page.evaluate("heard.tones") >= 13
    uma.from_menu("Stop following the plan")
    expect(page.locator("path.planned")).to_have_count(0)

    uma.press("Finish")
    uma.press("Finish here")
    uma.has_finished()
    page.goto("/plans/")
    uma.press("Use its route")
    expect(page.locator("#metres")).to_have_text(re.compile(r"^1\.[678] km"))
