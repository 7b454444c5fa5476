"""The map at a desk, with no GPS: a newcomer's first minute, the keyboard and the menu."""

from playwright.sync_api import expect

from territory.rules.sphere import distance_m
from tests.support.playing import moved
from tests.support.stack import wait_for

from .phones import DESK, Phone


def test_the_lesson_leads_to_a_capture_by_taps(new_page):
    small = new_page(viewport={"width": 360, "height": 600}, service_workers="block")
    # Signing up from the map leads back to the same place.
    phone = Phone(small, (-33.8688, 151.2093), "practice").open().sign_up("tapper")
    lesson = phone.page.locator("#lesson")
    expect(lesson).to_contain_text("Step 1 of 5")
    phone.press("Found a base")
    expect(phone.status).to_contain_text("On your land")
    for step in (2, 3, 4):
        expect(lesson).to_contain_text(f"Step {step} of 5")
        # A ring lets touches through to the map, so this taps the map under it once it is at rest.
        expect(phone.page.locator(".leaflet-pan-anim")).to_have_count(0)
        phone.page.locator(".pin.ring").tap(force=True)
    expect(lesson).to_contain_text("Step 5 of 5")
    me = phone.me()
    assert me["cells"] > 19 + 10
    assert distance_m((me["home"]["lat"], me["home"]["lng"]), phone.origin) < 50

    phone.page.reload()
    expect(phone.page.locator("#own-area")).to_contain_text("ha")
    expect(lesson).to_be_hidden()


def test_the_keyboard_alone_founds_and_captures(new_page):
    desk = Phone(new_page(**DESK), (-34.6037, -58.3816), "practice").sign_up("typist")
    desk.page.get_by_role("button", name="Found a base").press("Enter")
    expect(desk.status).to_contain_text("On your land")
    # Held keys are paced, so these alternate.
    out = ["Up", "Right"] * 5 + ["Down", "Right"] * 3
    for key in out + ["Down", "Left"] * 3 + ["Up", "Left", "Down", "Left"] * 3:
        desk.page.keyboard.press(f"Arrow{key}")
    wait_for(lambda: desk.me()["cells"] > 19 + 10, timeout=120, what="some thirty moves to be played")


def test_the_menu_sets_a_colour_shares_the_view_and_leads_away(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"], service_workers="block", **DESK)
    desk = Phone(page, (19.42, -99.19), "practice").sign_up("painter")
    page.get_by_role("button", name="Menu").click()
    # The player may have either from the start, but not both.
    page.get_by_label("Amber").check()
    wait_for(lambda: desk.me()["colour"] == "#e69f00")
    page.get_by_label("Violet").check()
    wait_for(lambda: desk.me()["colour"] == "#7b3294")
    desk.press("Share this view")
    desk.was_told("The link is copied")
    assert page.evaluate("navigator.clipboard.readText()").endswith("/play/practice#16/19.42000/-99.19000")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Jintori").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("No land yet")


def test_a_player_aims_where_the_world_leaves_the_choice_to_them(stack, new_page):
    stack.shell(
        "from territory.models import World;"
        "World.objects.create(slug='choice', name='Choice', practice=True, inner='choice')"
    )
    phone = Phone(new_page(service_workers="block"), (37.77, -122.48), "choice").sign_up("archer")
    phone.press("Found a base")
    phone.press("Aim")
    expect(phone.status).to_contain_text("Tap the part")
    phone.page.touchscreen.tap(*phone.pixel(-150, 200))
    expect(phone.page.locator(".pin.aim")).to_be_visible()
    me = phone.me()
    assert distance_m((me["aim"]["lat"], me["aim"]["lng"]), moved(phone.origin, -150, 200)) < 40
    assert me["trail_cells"] == 0
