"""Uploads and tracker apps, with the real workers."""

import gzip
import re
import time
from dataclasses import replace

from playwright.sync_api import expect

from tests.support.samples import fit, gpx, heic, jpeg, tcx
from tests.support.strolls import START, at

from .phones import sign_up

CORNERS = (0, 0), (1, 0), (1, 1), (0, 1), (0, 0)
DROP = """(text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "<b>Morning run</b>.gpx"));
    document.querySelector(".drop").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def square_run():
    return [at(400 * east, 400 * north, 150 * turn) for turn, (east, north) in enumerate(CORNERS)]


def lately(fixes, ago, east=0):
    """The same fixes, begun that many seconds ago and that many degrees further east."""
    return [replace(fix, lng=fix.lng + east, time=fix.time - START + time.time() - ago) for fix in fixes]


def choose(page, files):
    chosen = [{"name": name, "mimeType": "application/octet-stream", "buffer": files[name]} for name in files]
    page.set_input_files("[type=file]", chosen)


def test_a_newcomer_drops_an_old_run_on_the_practice_world(new_page):
    page = sign_up(new_page(), "runner")
    page.goto("/play/practice/uploads")
    choose(page, {"notes.txt": b"hello"})
    expect(page.locator("#faults")).to_contain_text("not a GPX, TCX, FIT or KML")

    found = page.get_by_label("Found a base at the first point")
    expect(found).not_to_be_checked()
    found.check()
    run = square_run()
    page.evaluate(DROP, gpx([*run, run[-1]]).decode())
    expect(page.locator("#gained")).to_contain_text("ha")
    expect(page.locator("#outing #map")).to_be_visible()
    expect(page.locator(".reasons")).to_contain_text("already played")

    for name, content in {
        "again.gpx": gpx(run),
        "AGAIN.TCX": tcx(run),
        "again.fit.gz": gzip.compress(fit(run)),
    }.items():
        page.goto("/play/practice/uploads")
        choose(page, {name: content})
        expect(page.locator(".note.error:visible")).to_contain_text("It counts once")


def test_several_recordings_each_show_their_own_result_and_need_no_base(new_page):
    page = sign_up(new_page(), "collector")
    page.goto("/play/hexes/uploads")
    run = [at(900 * east, 900 * north, 400 * turn) for turn, (east, north) in enumerate(CORNERS)]
    choose(
        page, {"run.gpx": gpx(lately(run, 2_000, 1)), "old.tcx": tcx(run), "zwift.fit": fit(run, maker=260)}
    )
    rows = page.locator("#uploads li")
    results = [re.compile(words) for words in ("zwift.*virtual", "old.*too old", "run.*gained")]
    expect(rows).to_have_text(results)
    expect(rows).to_have_class(["failed", "failed", "won"])

    page.get_by_role("link", name="old.tcx").click()
    page.get_by_role("button", name="Delete this upload").click()
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(rows).to_have_count(2)
    page.get_by_role("link", name="run.gpx").click()
    expect(page.locator("#outing #gained")).to_contain_text("+")


def test_three_photos_leave_a_draft_that_can_be_cancelled(new_page):
    page = sign_up(new_page(), "sketcher")
    page.goto("/play/practice-triangles/uploads")
    choose(page, {f"{fix.time}.jpg": jpeg(fix) for fix in lately(square_run()[:3], 900, 1)})
    expect(page.locator("#left-open")).to_contain_text("left your triangle open")
    page.get_by_role("link", name="Upload another").click()
    expect(page.locator("#draft")).to_contain_text("3 of 3")
    page.get_by_role("button", name="Cancel the draft").click()
    expect(page.locator("#draft")).to_have_count(0)


def test_four_photos_make_a_triangle_on_the_results_map(new_page):
    page = sign_up(new_page(), "snapper")
    page.goto("/play/practice-triangles/uploads")
    first, second, third, _, last = square_run()
    choose(page, {"3.jpg": jpeg(third), "1.heic": heic(first), "4.jpg": jpeg(last), "2.HEIC": heic(second)})
    expect(page.locator("#gained")).to_contain_text("ha")
    expect(page.locator("#map .photo")).to_have_count(5)  # The first also founds the base.
    expect(page.locator("#map .unplayed")).to_have_count(0)
    expect(page.locator("#map .land")).to_be_visible()


def test_a_device_is_added_heard_and_revoked(new_page):
    page = sign_up(new_page(), "pocketed")
    page.goto("/play/hexes/devices")
    page.get_by_role("button", name="Add the device").click()
    page.get_by_text("OwnTracks").first.click()
    expect(page.get_by_alt_text("QR code for OwnTracks")).to_be_visible()
    token = page.locator("#token").inner_text()

    def send(fix):
        sent = {
            "id": token,
            "lat": fix.lat,
            "lon": fix.lng,
            "timestamp": fix.time,
            "accuracy": fix.accuracy or 5,
        }
        return page.request.get("/track/osmand", params=sent).status

    run = [replace(fix, time=fix.time - START + time.time() - 700) for fix in square_run()]
    assert {send(fix) for fix in [*run, replace(run[0], accuracy=400)]} == {200}
    page.get_by_role("link", name="Done").click()
    expect(page.locator("dl")).to_contain_text("4 (the newest wait")
    expect(page.locator(".reasons")).to_contain_text("not accurate enough")

    page.once("dialog", lambda question: question.dismiss())
    page.get_by_role("button", name="Revoke").click()
    assert send(run[0]) == 200
    page.once("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Revoke").click()
    expect(page.locator(".empty")).to_be_visible()
    assert send(run[0]) == 401
