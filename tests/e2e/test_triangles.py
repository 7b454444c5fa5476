"""The triangle game: in two browsers on the antimeridian, and a newcomer's lesson."""

import re
from itertools import pairwise

from playwright.sync_api import expect

from tests.support.stack import wait_for

from .phones import Phone, founder

TAVEUNI = (-16.8, 180.0)
# The ring's centre, if a finger on any side of it would touch the map.
RING_IN_REACH = """() => {
    if (document.querySelector(".leaflet-pan-anim") || !document.querySelector(".pin.ring")) return null;
    const { left, right, top, bottom } = document.querySelector(".pin.ring").getBoundingClientRect();
    const isMap = (x, y) => document.elementFromPoint(x, y)?.closest("#map");
    const clear = [left, right].every((x) => isMap(x, top) && isMap(x, bottom));
    return clear && [(left + right) / 2, (top + bottom) / 2];
}"""


def test_one_claims_and_the_other_is_refused_twice_then_cuts_a_draft(new_page, stack):
    # A world of its own, played by GPS, so that no bot comes between them, and with drafts seen live.
    stack.shell(
        "from territory.models import World;"
        "World.objects.create("
        "slug='date-line', name='Date line', game='triangles', max_speed_kmh=None, trail_delay=0)"
    )
    ana = founder(new_page, "tri_ana", TAVEUNI, at=(-60, 0), world="date-line")
    ben = founder(new_page, "tri_ben", TAVEUNI, at=(0, -130), world="date-line")
    for phone in (ana, ben):
        phone.press("Set P1", then="Set P2")

    ana.place(80, 0)
    expect(ana.status).to_have_text("The way is clear: an edge of 140 m.")
    ana.press("Set P2", then="Set P3")
    ana.place(10, 140)
    expect(ana.status).to_contain_text("The triangle would gain 9,")
    ana.press("Set P3", then="Close the triangle")
    expect(ana.status).to_have_text("Walk back to P1 to close the triangle.")
    expect(ana.page.locator(".pin.target")).to_have_text("157 m")
    ana.press("Close the triangle")
    ana.was_told("You are 157 m from P1.")
    ana.place(-50, 10)
    expect(ana.status).to_contain_text("The triangle would gain")
    ana.press("Close the triangle", then="Set P1")
    ana.was_told("You took 9,")
    wait_for(lambda: ben.is_painted(-15, 40) and ben.is_painted(35, 40), what="land on both sides of 180°")
    assert not ben.is_painted(-120, 40)
    assert not ben.is_painted(120, 40)

    ben.place(20, 190)
    expect(ben.status).to_have_text("An edge would cross or touch a rival's land.")
    expect(ben.page.locator(".blocker")).to_have_count(1)
    ben.press("Set P2")
    ben.was_told("An edge would cross or touch a rival's land.")
    ben.place(220, 170)
    expect(ben.status).to_contain_text("The way is clear")
    ben.press("Set P2", then="Set P3")
    ben.place(-260, 170)
    expect(ben.status).to_have_text("A rival's land would lie inside your triangle.")
    expect(ben.page.locator(".blocker")).to_have_count(2)
    ben.press("Set P3")
    ben.was_told("A rival's land would lie inside your triangle.")
    ben.press("Cancel P2", then="Set P2")

    ana.place(60, 10)
    expect(ana.status).to_contain_text("You are on your own land")
    ana.press("Set P1", then="Set P2")
    ana.place(160, -110)
    expect(ana.status).to_contain_text("The way is clear")
    ana.press("Set P2", then="Set P3")
    ben.place(170, -50)
    expect(ben.hint).to_have_text("It would cut 1 rival draft.")
    ben.press("Set P2", then="Set P3")
    ana.was_told("tri_ben cut your draft. Set P2 again.")
    expect(ana.button("Set P2")).to_be_visible()
    ana.place(130, 60)
    expect(ana.status).to_contain_text("The way is clear")
    expect(ana.notices).to_contain_text("cut your draft")
    ana.press("Set P2", then="Set P3")
    expect(ana.notices).not_to_contain_text("cut your draft")


def test_the_lesson_leads_to_a_first_triangle_by_taps_and_keys(new_page):
    cleo = Phone(new_page(service_workers="block"), (48.2, 16.37), "practice-triangles").sign_up("tri_cleo")
    page, step = cleo.page, cleo.page.locator("#lesson-step")
    expect(step).to_have_text("Step 1 of 6")
    cleo.press("Found a base", then="Set P1")
    cleo.was_told("You founded a base")  # The ring makes way for the notice.
    cleo.press("Set P1", then="Set P2")
    expect(step).to_have_text("Step 3 of 6")
    page.touchscreen.tap(*page.wait_for_function(RING_IN_REACH).json_value())
    expect(cleo.status).to_contain_text("The way is clear: an edge of 2")
    cleo.press("Set P2", then="Set P3")

    page.locator("#map").focus()
    for _ in range(10):
        page.keyboard.press("ArrowRight")
    expect(cleo.status).to_contain_text("The triangle would gain")
    page.keyboard.press("Enter")
    cleo.press("Close the triangle", then="Set P1")
    expect(step).to_have_text("Step 6 of 6")
    cleo.was_told(re.compile(r"You took [12](\.\d)? ha"))


def test_on_a_small_phone_the_ring_stays_in_reach_and_cancel_in_its_own_place(new_page):
    # Far north, where the suggested corners lie furthest apart on the screen.
    small = new_page(service_workers="block", viewport={"width": 320, "height": 568})
    dag = Phone(small, (69.65, 18.96), "practice-triangles").sign_up("tri_dag")
    dag.press("Found a base", then="Set P1")
    dag.was_told("You founded a base")
    for move, following in pairwise(["Set P1", "Set P2", "Set P3", "Close the triangle"]):
        if move != "Set P1":
            small.wait_for_function(RING_IN_REACH)
            small.mouse.move(200, 150)
            small.mouse.down()
            small.mouse.move(120, 70, steps=3)
            small.wait_for_timeout(100)  # Let go at rest, or the map would glide on.
            small.mouse.up()
            small.touchscreen.tap(*small.wait_for_function(RING_IN_REACH).json_value())
            expect(dag.status).to_contain_text(re.compile("The way is clear|would gain"))
        pressed = dag.button(move).bounding_box()
        dag.press(move, then=following)
        cancel = dag.button(move.replace("Set", "Cancel")).bounding_box()
        assert cancel["x"] >= pressed["x"] + pressed["width"]


def test_a_news_entry_shows_its_place_while_location_is_on_and_back_is_as_it_was(new_page):
    origin = (-33.92, 18.42)
    eve = founder(new_page, "tri_eve", origin, world="triangles")
    page = eve.page
    eve.place(3000, 0)
    page.goto("/play/triangles/feed")
    sums = page.locator(".away").inner_text()
    expect(page.get_by_role("heading", name="New", exact=True)).to_be_visible()

    page.get_by_role("link", name="You founded a base").click()
    expect(page.locator(".pin.target")).to_have_text("3 km")
    eve.place(4000, 0)
    expect(page.locator(".pin.target")).to_have_text("4 km")
    x, y = eve.pixel(0, 0)
    assert 0 < x < 390
    assert 0 < y < 844
    eve.press("Show where I am")
    expect(page.locator(".pin.self")).to_be_in_viewport()

    page.go_back()
    expect(page.get_by_role("heading", name="New", exact=True)).to_be_visible()
    expect(page.locator(".away")).to_have_text(sums, use_inner_text=True)
    page.get_by_role("link", name="News", exact=True).click()
    expect(page.get_by_text("Nothing has happened since you last looked.")).to_be_visible()
