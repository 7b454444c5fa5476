"""A newcomer's first outings, from the landing page to the finish screen, the list and the privacy page."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.playing import moved, square, track

from .phones import call, fill_in_sign_up
from .test_accessibility import serious_findings

DOOR = (55.95, -3.19)


def go_out(page, corners, hours_ago):
    ending = datetime.now(UTC) - timedelta(hours=hours_ago)
    call(page, "POST", "worlds/hexes/fixes", fixes=track(corners, ending=ending))
    page.goto(call(page, "POST", "worlds/hexes/outings/end")["url"])
    expect(page.locator("#renewed")).to_be_visible()


def test_a_loop_is_shown_without_its_door_and_laps_of_a_park_are_claimed_with_one_tap(new_page):
    page = new_page(at=DOOR, service_workers="block")
    page.goto("/")
    page.get_by_role("link", name="Sign up and start").click()
    fill_in_sign_up(page, "finish_fay")
    expect(page).to_have_url(re.compile("/play/hexes"))
    expect(page.locator("#actions .primary")).to_have_text("Start")

    go_out(page, square(DOOR, 1200), hours_ago=2)
    expect(page.locator("#gained")).to_have_text(re.compile(r"\+1\.\d+ km²"))
    expect(page.locator(".gain")).to_be_visible()
    expect(page.locator(".doorstep, .end")).to_have_count(0)
    found = serious_findings(page)
    page.get_by_role("switch", name="Show them and my true line").check()
    expect(page.locator(".doorstep")).to_have_count(1)
    expect(page.locator(".end")).to_have_count(2)
    found += serious_findings(page)
    page.reload()
    expect(page.locator(".way")).to_be_visible()
    expect(page.locator(".doorstep, .end")).to_have_count(0)

    # So small that it lies in its doorstep, wherever that is shifted to.
    go_out(page, square(moved(DOOR, -3000), 60) * 5, hours_ago=1)
    expect(page.locator("#why")).to_contain_text("doorstep")
    expect(page.locator("#map")).to_be_hidden()
    found += serious_findings(page)
    claim = page.get_by_role("button", name="Mark as not private")
    expect(claim).to_be_in_viewport()
    claim.tap()
    expect(page.locator("#gained")).to_be_visible()
    expect(page.locator(".way")).to_be_visible()

    page.get_by_role("link", name="More", exact=True).click()
    page.get_by_role("link", name="Privacy").click()
    switches = page.get_by_role("switch", name="Private")
    expect(switches).to_have_count(2)
    home, park = switches.all()
    expect(home).to_be_checked()
    expect(page.locator(".doorstep.public")).to_have_count(1)
    found += serious_findings(page)
    park.check()
    expect(page.locator(".doorstep.public")).to_have_count(0)
    assert [one["private"] for one in call(page, "GET", "me/doorsteps")["doorsteps"]] == [True, True]

    land = call(page, "GET", "worlds/hexes/me")["area_m2"]
    page.get_by_role("link", name="More", exact=True).click()
    page.get_by_role("main").get_by_role("link", name="Outings", exact=True).click()
    rows = page.locator(".logbook li")
    expect(rows).to_have_count(2)
    found += serious_findings(page)
    rows.last.get_by_role("button").click()
    expect(page.get_by_role("dialog")).to_contain_text("The land that it gained stays")
    found += serious_findings(page)
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(rows).to_have_count(1)
    assert call(page, "GET", "worlds/hexes/me")["area_m2"] == land
    assert found == []


def test_a_line_is_cut_at_the_very_edges_of_the_circles(new_page):
    page = new_page(service_workers="block")
    page.goto("/")
    # In metres east along the equator. Two circles overlap, and a third lies between two points of the line.
    line, circles = [0, 500, 900, 1000, 3000, 3100, 3100], [(100, 300), (2000, 300), (2200, 300), (800, 50)]
    pieces = page.evaluate(
        """async ([line, circles]) => {
            const { outsideOf } = await import("/static/js/outings/clipping.js");
            const round = circles.map(([east, radius_m]) => ({ lat: 0, lng: east / 111_195, radius_m }));
            const pieces = outsideOf([line.map((east) => [0, east / 111_195])], round);
            return pieces.map((piece) => piece.map(([, lng]) => Math.round(lng * 111_195)));
        }""",
        [line, circles],
    )
    assert pieces == [[400, 500, 750], [850, 900, 1000, 1700], [2500, 3000, 3100, 3100]]
