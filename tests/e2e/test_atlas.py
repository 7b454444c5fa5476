"""The atlas's page, with the real workers."""

import io
import re
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.support import exports
from tests.support.exports import SECRET, archive, run_of
from tests.support.samples import gpx

from .phones import sign_up
from .test_tracks import choose

# Playwright cannot read a body that holds a file, so the page keeps each, and can be made to lose its line.
WATCH_UPLOADS = """
const realFetch = fetch;
window.sent = [];
window.allowed = Infinity;
window.fetch = async (url, options) => {
    if (url.endsWith?.("/uploads")) {
        if (sent.length >= allowed) throw new TypeError("offline");
        sent.push([...new Uint8Array(await options.body.get("file").arrayBuffer())]);
    }
    return realFetch(url, options);
};
"""
PAINTED = """() => [...document.querySelectorAll("#map canvas")].reduce((sum, canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return sum + data.filter((value, index) => index % 4 === 3 && value).length;
}, 0)"""


def sent_files(page):
    batches = [ZipFile(io.BytesIO(bytes(body))) for body in page.evaluate("sent")]
    return [(name.split("/")[-1], batch.read(name)) for batch in batches for name in batch.namelist()]


def test_a_lifetime_of_exports_fills_an_atlas(new_page):
    page = new_page()
    page.add_init_script(WATCH_UPLOADS)
    sign_up(page, "veteran", then="/atlas")
    runs = [run_of(2014 + number, east=-300 * number, side=400 + 150 * number) for number in range(6)]
    ride = run_of(2010, east=5000)
    files = {
        "strava.zip": exports.strava(runs[0], ride, ";"),
        "garmin.zip": exports.garmin(runs[1]),
        "apple.zip": exports.apple(runs[2], ride),
        "takeout.zip": exports.google_fit(runs[3]),
        "runkeeper.zip": exports.runkeeper(runs[4], ride),
        "polar.zip": exports.polar(runs[5], ride),
        "<b>torn.zip": exports.garmin(ride)[:-40],
    }
    choose(page, files)
    expect(page.locator("#tally")).to_have_text("The import is finished. Played: 6. Skipped: 5.")
    causes = page.locator("#skipped details")
    expect(causes).to_have_text([re.compile(r"4 . .*sport.*12\.gpx"), re.compile(r"damaged.*<b>torn")])
    sent = sent_files(page)
    assert len(sent) == 11, [name for name, _content in sent]  # With the list of sports.
    assert not any(SECRET in content for _name, content in sent)

    expect(page.locator("#year-rows tr")).to_have_count(6)
    expect(page.locator("#so-far")).to_contain_text("2019")
    whole = page.evaluate(PAINTED)
    causes.first.click()
    page.locator("#moment").fill("0")
    expect(page.locator("#so-far")).to_contain_text("2014")
    assert 0 < page.evaluate(PAINTED) < whole / 3
    page.get_by_role("button", name="Time-lapse").click()
    expect(page.locator("#so-far")).to_contain_text("2019")
    assert page.evaluate(PAINTED) == whole

    # The line is lost after one batch, and then the page is closed.
    many = archive({f"{day}.gpx": gpx(run_of(2020, day=day, east=day, every=20)) for day in range(1, 61)})
    page.evaluate("sent.length = 0, allowed = 1")
    choose(page, {"many.zip": many})
    expect(page.locator("#stage")).to_contain_text("Waiting for the server")
    page.reload()
    expect(page.locator("#unfinished")).to_contain_text("many.zip")
    choose(page, {"many.zip": many})
    expect(page.locator("#tally")).to_have_text("The import is finished. Played: 60. Skipped: 0.")
    assert len(sent_files(page)) == 11
    expect(page.locator("#count")).to_have_text("66")

    page.evaluate("allowed = 0")
    choose(page, {"late.gpx": gpx(run_of(2021))})
    expect(page.locator("#stage")).to_contain_text("Waiting for the server")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#tally")).to_contain_text("cancelled")

    page.locator("#map").scroll_into_view_if_needed()
    box = page.locator("#map").bounding_box()
    for step in range(3, 40):
        x, y = (step % 6 + 2) / 10, (step // 6 + 2) / 10
        page.mouse.click(box["x"] + box["width"] * x, box["y"] + box["height"] * y)
        if page.locator(".leaflet-popup").count():
            break
    expect(page.locator(".leaflet-popup")).to_contain_text("First taken on")
    page.get_by_role("link", name="See that outing").click()
    expect(page.locator("#outing #map.leaflet-container")).to_be_visible()

    page.goto("/atlas")
    with page.expect_download() as download:
        page.get_by_role("link", name="Your walks (GPX)").click()
    assert download.value.path().read_text().count("<trk>") == 66
    page.get_by_role("button", name="Delete my atlas").click()
    page.locator("#delete").click()
    expect(page.get_by_role("button", name="Start with my recent outings")).to_be_visible()
    expect(page.locator("#atlas")).to_be_hidden()

    # What is too old for a shared world starts a new one.
    page.goto("/play/hexes/uploads")
    choose(page, {"old.gpx": gpx(runs[0])})
    page.get_by_role("button", name="Start my atlas with it").click()
    expect(page.locator("#so-far")).to_contain_text("2014")
