"""A newcomer at the map page: the way to a first outing, and what stays hidden."""

import re

from playwright.sync_api import expect

from tests.support.stack import wait_for

from .phones import PASSWORD, Phone, call, founder

COUNT_TAPS = "addEventListener('pointerdown', () => (localStorage.taps = Number(localStorage.taps ?? 0) + 1))"


def test_three_taps_lead_from_the_landing_page_to_an_outing_that_wins_land(new_page):
    origin = (45.4642, 9.19)
    page = new_page(at=origin, viewport={"width": 360, "height": 640}, service_workers="block")
    page.add_init_script(COUNT_TAPS)
    nia = Phone(page, origin, ago=500)
    page.goto("/")
    page.get_by_role("link", name="Sign up and start").tap()
    page.get_by_label("Username").fill("nia")
    page.get_by_label("Password").fill(PASSWORD)
    nia.button("Sign up").tap()
    expect(page.locator("#actions button")).to_have_text(["Start"])
    nia.button("Start").tap()
    expect(page.locator("#outing-distance")).to_have_text("0.00")
    assert page.evaluate("localStorage.taps") == "3"
    nia.run((0, 20), (0, 40), (0, 60), (0, 80))  # a lone first fix may be a stray, and opens no outing
    expect(nia.status).to_contain_text("In your doorstep")
    expect(page.locator("path.doorstep")).to_have_count(1)

    nia.run((0, 600), (600, 600))
    expect(nia.status).to_contain_text("Come back round to your start")
    expect(page.locator("#outing-distance")).to_have_text("1.20")
    expect(page.locator("#outing-pace")).to_have_text("3:20")
    expect(page.locator("#outing-time")).to_have_text(re.compile(r"^\d:\d\d$"))
    expect(page.locator(".walked").last).to_have_attribute("d", re.compile("^M.+L"))
    nia.press("Finish")
    expect(page.get_by_role("dialog")).to_contain_text("too far to close the loop")
    nia.press("Cancel")

    nia.run((600, 0), (0, 0))
    # The square is 36 ha. Its edge cells add some, and the doorstep takes a corner of random size.
    expect(nia.hint).to_contain_text(re.compile(r"Finish now, and this outing gains about [234]\d(\.\d)? ha"))
    nia.finish()
    wait_for(lambda: not nia.me()["pending"])
    assert nia.me()["area_m2"] > 250_000

    cells = nia.open().me()["cells"]
    expect(page.locator("path.doorstep")).to_have_count(1)
    page.mouse.click(*nia.pixel(0, 0), button="right")
    expect(page.locator(".leaflet-popup")).to_contain_text("your land's edge runs straight here")
    page.keyboard.press("Escape")

    # A base at the door would give the door away.
    nia.from_menu("Found a base")
    expect(page.get_by_role("dialog")).to_contain_text("This is one of your doorsteps")
    expect(page.locator("path.exposed")).to_be_in_viewport()
    nia.press("Not here")
    expect(page.locator("path.exposed")).to_have_count(0)
    assert nia.me()["cells"] == cells
    assert [doorstep["private"] for doorstep in call(page, "GET", "me/doorsteps")["doorsteps"]] == [True]


def test_a_base_is_offered_on_a_rivals_ground(new_page):
    origin = (44.4949, 11.3426)
    founder(new_page, "ola", origin).page.close()
    pia = Phone(new_page(at=origin, service_workers="block"), origin)
    pia.place(0, -600)
    pia.sign_up("pia").press("Start", then="Finish")
    expect(pia.button("Found a base")).to_have_count(0)
    pia.run((0, 0))
    expect(pia.status).to_contain_text("This ground is a rival's")
    pia.press("Found a base")
    expect(pia.page.get_by_role("dialog")).to_contain_text("A base is for taking a rival's ground")


def test_a_triangles_point_in_a_doorstep_is_asked_about(stack, new_page):
    origin = (43.7696, 11.2558)
    stack.shell(
        "from territory.models import World\n"
        "World.objects.create(slug='swift', name='Swift', game='triangles', max_speed_kmh=None)"
    )
    ria = founder(new_page, "ria", origin, world="swift", ago=500)
    ria.world = "hexes"
    ria.place(0, 600)
    ria.open().press("Start")
    ria.run((0, 900), (0, 600))
    ria.finish()

    ria.world = "swift"
    ria.place(0, 0)
    ria.open().press("Set P1", then="Set P2")
    ria.page.evaluate("delete localStorage.run")
    ria.place(0, 600)
    expect(ria.status).to_contain_text("The way is clear")
    ria.press("Set P2")
    expect(ria.page.get_by_role("dialog")).to_contain_text("This is one of your doorsteps")
    ria.press("Not here")
    assert len(ria.me()["draft"]) == 1
