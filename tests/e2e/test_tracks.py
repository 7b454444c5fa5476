"""Uploads and tracker apps, with the real workers."""

import gzip
import time
from dataclasses import replace

from playwright.sync_api import expect

from tests.support.samples import fit, gpx, heic, jpeg, tcx
from tests.support.strolls import START, at

from .phones import sign_up

DROP = """(text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "<b>Morning run</b>.gpx"));
    document.querySelector(".drop").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def square_run():
    corners = [(0, 0), (400, 0), (400, 400), (0, 400), (0, 0)]
    return [at(east, north, 150 * index) for index, (east, north) in enumerate(corners)]


def choose(page, files):
    chosen = [{"name": name, "mimeType": "application/octet-stream", "buffer": files[name]} for name in files]
    page.set_input_files("[type=file]", chosen)


def test_a_newcomer_drops_an_old_run_on_the_practice_world(new_page):
    page = sign_up(new_page(), "runner")
    page.goto("/play/practice/uploads")
    choose(page, {"notes.txt": b"hello"})
    expect(page.locator("#faults")).to_contain_text("not a GPX, TCX or FIT")

    expect(page.get_by_label("Found a base at the first point")).to_be_checked()
    run = square_run()
    page.evaluate(DROP, gpx([*run, run[-1]]).decode())
    expect(page.locator("#gained")).to_contain_text("ha")
    expect(page.locator("#map .route").first).to_be_visible()
    expect(page.locator("#map .land")).to_be_visible()
    expect(page.locator(".reasons")).to_contain_text("already played")

    for name, content in {
        "again.gpx": gpx(run),
        "AGAIN.TCX": tcx(run),
        "again.fit.gz": gzip.compress(fit(run)),
    }.items():
        page.get_by_role("link", name="Upload another").click()
        choose(page, {name: content})
        expect(page.locator(".note.error")).to_contain_text("It counts once")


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
    expect(page.locator("dl")).to_contain_text("4 (each waits")
    expect(page.locator(".reasons")).to_contain_text("not accurate enough")

    page.once("dialog", lambda question: question.dismiss())
    page.get_by_role("button", name="Revoke").click()
    assert send(run[0]) == 200
    page.once("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Revoke").click()
    expect(page.locator(".empty")).to_be_visible()
    assert send(run[0]) == 401
