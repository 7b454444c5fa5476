"""A run arrives from the stand-in for intervals.icu, with the real clock and workers."""

from playwright.sync_api import expect

from tests.support.intervals import KEY
from tests.support.samples import fit, kml, zipped
from tests.support.strolls import at

from .phones import call, sign_up
from .test_accessibility import serious_findings
from .test_tracks import CORNERS, lately


def run(ago, east):
    return lately([at(900 * x, 900 * y, 400 * turn) for turn, (x, y) in enumerate(CORNERS)], ago, east)


def test_a_runner_connects_a_watch_and_a_phone(new_page, stack, intervals_service):
    fixes = run(2_000, 7)
    intervals_service.add(fixes[0].time, fit(fixes), source="GARMIN_CONNECT", device_name="Forerunner 255")
    intervals_service.add(fixes[0].time - 90_000, type="Ride")
    intervals_service.add_stub(fixes[0].time - 180_000)
    page = sign_up(new_page(), "connected", then="/connections")
    page.get_by_label("API key").fill("a-mistyped-key")
    page.get_by_role("button", name="Connect", exact=True).click()
    expect(page.locator("#state")).to_contain_text("does not accept your key")
    page.get_by_label("API key").fill(KEY)
    page.locator("#change").get_by_role("button", name="Save").click()
    expect(page.locator("#arrivals .won")).to_contain_text("ha gained")
    expect(page.locator("#state")).to_contain_text("Connected.")

    token = call(page, "POST", "worlds/hexes/devices", name="Phone")["token"]
    assert page.request.post(f"/track/files/{token}", data=zipped(kml(run(9_000, 7.1)))).status == 202
    page.reload()
    expect(page.locator("#arrivals .won")).to_have_count(2)
    expect(page.locator("[data-busy]")).to_have_count(0)  # By then the watch's maker is credited.
    assert serious_findings(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert KEY not in page.content() + stack.log

    page.locator("#arrivals .won", has_text="Garmin").get_by_role("link").click()
    expect(page.locator("#credit")).to_have_text("Garmin Forerunner 255")
