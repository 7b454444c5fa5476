"""A new player's first fortnight, on a phone. SCREENSHOTS may name a folder for each screen."""

import os
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psycopg
from PIL import Image
from playwright.sync_api import expect

from tests.support.playing import moved
from tests.support.stack import wait_for

from .phones import call, sign_up
from .test_accessibility import serious_findings
from .test_finish_screen import go_out
from .test_site import FITS

DOOR = (50.06, 19.94)
# The day of the fortnight, and the corners of its loop in metres east and north of the door.
RUNS = [
    (0, [(700, -100), (1100, 400), (800, 900), (100, 800)]),
    (3, [(100, 800), (-500, 1000), (-1000, 500), (-800, -100)]),
    (8, [(-800, -100), (-900, -700), (-200, -900), (300, -600)]),
    (12, [(300, -600), (1200, -800), (1800, -200), (1100, 400), (700, -100)]),
    (14, [(-500, 100), (-1500, -300), (-2000, 300), (-1600, 900), (-700, 600)]),
]
BACKDATE = """UPDATE outings_outing SET started_at = %(at)s, ended_at = %(at)s + (ended_at - started_at)
              WHERE id = %(key)s"""
NEGLECT = """UPDATE seasons_lastvisit SET seen_at = now() - interval '36 days', warned_at = now()
             WHERE side_id = %s"""
SHARE_SHEET = """() => {
    navigator.canShare = () => true;
    navigator.share = async ({ files, text }) => (window.shared = [files[0].type, text]);
}"""


def test_every_screen_of_a_fortnight_says_what_to_do_next(stack, new_page):
    page = sign_up(new_page(at=DOOR, service_workers="block", timezone_id="UTC"), "Mira", "/")
    page.context.add_init_script("navigator.canShare = undefined")
    step, found = page.locator("#step"), []

    def go_to(place):
        page.get_by_role("navigation", name="Site").get_by_role("link", name=place).click()

    def look(name, judged=False):
        page.wait_for_load_state()
        assert page.locator("html").evaluate(FITS)
        found.extend(serious_findings(page) if judged else [])
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{name}.png"), full_page=name.endswith("whole"))
        page.emulate_media(color_scheme="light")

    expect(step).to_contain_text("Press Start")
    expect(page.locator("#start")).to_be_in_viewport()
    expect(page.get_by_role("navigation", name="Worlds")).to_have_count(0)
    look("0-newcomer", judged=True)

    today = datetime.now(UTC).replace(hour=9, minute=0)
    first_day = today - timedelta(days=14 + today.weekday())
    with psycopg.connect(stack.database_url, autocommit=True) as database:
        for number, (day, corners) in enumerate(RUNS):
            go_out(page, [DOOR, *(moved(DOOR, *corner) for corner in corners), DOOR], hours_ago=9 - number)
            key = re.search(r"/outings/(\d+)", page.url)[1]
            if not day:
                with page.expect_download() as saved:
                    page.get_by_role("button", name="Share").tap()
                assert Image.open(saved.value.path()).size == (1080, 1350)
                look("1-finish")
                gained = page.locator("#gained").inner_text()
                go_to("Home")
                expect(page.locator(".portrait .held")).to_be_visible()
                expect(page.locator("#held")).to_have_text(gained.removeprefix("+"))
            database.execute(BACKDATE, {"at": first_day + timedelta(days=day), "key": key})

        go_to("Home")
        expect(page.locator("#streak")).to_have_text("2")
        expect(page.locator("#goal")).to_contain_text("1 of 2")
        look("2-home")
        # If today is Monday, Home would rather have her rest than win anything back.
        database.execute(BACKDATE, {"at": first_day + timedelta(days=13), "key": key})
        with page.expect_download() as saved:
            page.get_by_role("button", name="Share").press("Enter")
        picture = Image.open(saved.value.path()).convert("RGB")
        me = call(page, "GET", "worlds/hexes/me")
        commonest = max(picture.getcolors(2**24))[1]
        assert "#{:02x}{:02x}{:02x}".format(*commonest) == me["colour"]
        if folder := os.environ.get("SCREENSHOTS"):
            picture.save(Path(folder, "poster.png"))

        page.evaluate(SHARE_SHEET)
        page.get_by_role("button", name="Share").tap()
        shared = page.wait_for_function("() => window.shared").json_value()
        assert shared[0] == "image/png"
        assert page.request.get(shared[1].split()[-1]).text().count("Mira") > 1

        rival = sign_up(new_page(service_workers="block"), "Otto")
        lat, lng = moved(DOOR, 650, 500)
        call(rival, "POST", "worlds/hexes/moves", do="found", lat=lat, lng=lng)
        wait_for(lambda: not call(rival, "GET", "worlds/hexes/me")["pending"], what="Otto's base")
        assert database.execute(NEGLECT, [me["side"]]).rowcount
    page.reload()
    expect(page.locator("#away")).to_contain_text("Otto")
    expect(page.locator(".note.warning")).to_contain_text("about to fade")
    expect(step).to_contain_text("Win back")
    look("3-away-whole", judged=True)

    go_to("More")
    page.get_by_role("button", name="Miles").click()
    expect(page.get_by_role("button", name="Miles", pressed=True)).to_be_visible()
    look("4-more", judged=True)
    go_to("Progress")
    page.get_by_text("Change my goal").click()
    page.get_by_role("spinbutton", name="Weekly goal").fill("10")
    page.get_by_label("Counted in").select_option("distance")
    page.get_by_role("button", name="Set the goal").click()
    expect(page.locator("#goal")).to_contain_text("of 10.0 mi")
    expect(page.locator("#streak")).to_have_text("2")
    expect(page.locator("#badge-first")).to_contain_text("Earned")
    expect(page.locator("#next-badge")).to_contain_text("Keeper")
    look("5-progress-whole", judged=True)

    page.goto("/play/hexes/profile")
    expect(page.locator(".portrait .held")).to_be_visible()
    look("6-profile", judged=True)
    go_to("Map")
    expect(page.locator("#own-area")).to_contain_text("mi²")
    look("7-map")
    go_to("Home")
    page.get_by_role("link", name="Start", exact=True).tap()
    expect(page.get_by_role("button", name="Finish", exact=True)).to_be_visible()
    expect(page.locator("#figures")).to_contain_text("min/mi")
    expect(page.get_by_role("navigation", name="Site")).to_be_hidden()
    assert found == []
