"""The triangle game: in two browsers on the antimeridian, and a newcomer's lesson."""

import re

from playwright.sync_api import expect

from tests.support.stack import wait_for

from .phones import Phone, founder

TAVEUNI = (-16.8, 180.0)


def test_one_claims_and_the_other_is_refused_twice_then_cuts_a_draft(new_page, stack):
    # A world of its own, played by GPS, so that no bot comes between them.
    stack.shell(
        "from territory.models import World;"
        "World.objects.create(slug='date-line', name='Date line', game='triangles', max_speed_kmh=None)"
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
    expect(ana.notices).to_contain_text("You are 157 m from P1.")
    ana.place(-50, 10)
    expect(ana.status).to_contain_text("The triangle would gain")
    ana.press("Close the triangle", then="Set P1")
    expect(ana.notices).to_contain_text("You took 9,")
    wait_for(lambda: ben.is_painted(-15, 40) and ben.is_painted(35, 40), what="land on both sides of 180°")
    assert not ben.is_painted(-120, 40)
    assert not ben.is_painted(120, 40)

    ben.place(20, 190)
    expect(ben.status).to_have_text("An edge would cross or touch a rival's land.")
    expect(ben.page.locator(".blocker")).to_have_count(1)
    ben.press("Set P2")
    expect(ben.notices).to_contain_text("An edge would cross or touch a rival's land.")
    ben.place(220, 170)
    expect(ben.status).to_contain_text("The way is clear")
    ben.press("Set P2", then="Set P3")
    ben.place(-260, 170)
    expect(ben.status).to_have_text("A rival's land would lie inside your triangle.")
    expect(ben.page.locator(".blocker")).to_have_count(2)
    ben.press("Set P3")
    expect(ben.notices).to_contain_text("A rival's land would lie inside your triangle.")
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
    expect(ana.notices).to_contain_text("tri_ben cut your draft. Set P2 again.")
    expect(ana.button("Set P2")).to_be_visible()


def test_the_lesson_leads_to_a_first_triangle_by_taps_and_keys(new_page):
    cleo = Phone(new_page(service_workers="block"), (48.2, 16.37), "practice-triangles").sign_up("tri_cleo")
    page, step = cleo.page, cleo.page.locator("#lesson-step")
    expect(step).to_have_text("Step 1 of 6")
    cleo.press("Found a base", then="Set P1")
    cleo.press("Set P1", then="Set P2")
    expect(step).to_have_text("Step 3 of 6")
    ring = page.locator(".pin.ring").bounding_box()
    page.touchscreen.tap(ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2)
    expect(cleo.status).to_contain_text("The way is clear: an edge of 2")
    cleo.press("Set P2", then="Set P3")

    page.locator("#map").focus()
    for _ in range(10):
        page.keyboard.press("ArrowRight")
    expect(cleo.status).to_contain_text("The triangle would gain")
    page.keyboard.press("Enter")
    cleo.press("Close the triangle", then="Set P1")
    expect(step).to_have_text("Step 6 of 6")
    expect(cleo.notices).to_contain_text(re.compile(r"You took [12](\.\d)? ha"))
