"""A moderator's work at a desk, while a player watches on a phone."""

from playwright.sync_api import expect

from tests.support.stack import wait_for

from .phones import DESK, Phone, founder, sign_up

HOSTILE = '<img src=x onerror="alert(1)">'


class Editor(Phone):
    def __init__(self, page, origin, world):
        super().__init__(page, origin, world)
        self.result = page.locator("#result")
        page.goto(f"/admin/moderation/edit/map/{world}/#16/{origin[0]}/{origin[1]}")
        expect(page.locator("#heading")).to_have_text("History")

    def click(self, *places):
        for place in places:
            self.page.mouse.click(*self.pixel(*place))

    def apply(self, reason):
        self.page.get_by_label("Reason").fill(reason)
        self.press("Apply")
        expect(self.page.locator("#heading")).to_have_text("History")
        latest = self.page.locator("#edits li").first
        expect(latest).to_contain_text(reason)
        expect(latest.get_by_role("button", name="Undo")).to_be_visible()


def moderator(stack, new_page, name, also=""):
    page = sign_up(new_page(service_workers="block", **DESK), name)
    stack.shell(f"""
from django.contrib.auth.models import Group
from players.models import Player
Player.objects.get(username={name!r}).groups.add(Group.objects.get(name="Moderators"))
{also}""")
    return page


def test_a_reported_place_is_repainted_while_a_player_watches_and_then_undone(stack, new_page):
    origin, field = (45.8150, 15.9819), (0, 220)
    kim = founder(new_page, "mod_kim", origin)
    lou = founder(new_page, "mod_lou", origin, at=(-150, -300))
    # No form accepts this name, so it goes straight into the database.
    rename = f"from clans.sides import restyle; restyle({lou.me()['side']!r}, name={HOSTILE!r})"
    lou.page.close()
    desk = moderator(stack, new_page, "mod_max", also=rename)

    expect(kim.owner_at(0, 0)).to_contain_text("mod_kim")
    kim.page.keyboard.press("Escape")
    assert not kim.is_painted(*field)
    kim.page.mouse.click(*kim.pixel(*field), button="right")
    kim.press("Report")
    kim.page.get_by_label("This place is unsafe or private").check()
    kim.page.get_by_label("What did you see?").fill(HOSTILE)
    kim.press("Send the report")
    kim.was_told("A moderator will look at it")
    desk.goto("/admin/moderation/report/?q=mod_kim")
    desk.locator("#result_list").get_by_role("link", name="Unsafe or private place").click()
    expect(desk.locator(".facts")).to_contain_text(HOSTILE)
    desk.get_by_role("button", name="Handled, next").click()
    expect(desk.locator(".messagelist")).to_contain_text("is closed")

    editor = Editor(desk, origin, "hexes")
    editor.press("Give to a side")
    editor.click((-170, -130), (170, -130), (170, 320), (-170, 320), (-170, -130))
    editor.press(HOSTILE)
    expect(editor.result.get_by_role("row", name="mod_kim")).to_contain_text("\N{MINUS SIGN}19")
    assert kim.me()["cells"] == 19
    editor.apply(HOSTILE)
    kim.was_told(f"of your land: {HOSTILE}")
    expect(kim.owner_at(*field).locator("b")).to_have_text(HOSTILE)
    kim.page.keyboard.press("Escape")
    expect(kim.page.locator("#own-area")).to_have_text("0 m²")

    editor.click((0, 0))
    expect(editor.result).to_contain_text(f"From mod_kim to {HOSTILE}")
    desk.locator("#edits li").first.get_by_role("button", name="Undo").click()
    expect(editor.result.get_by_role("row", name="mod_kim")).to_contain_text("+19")
    editor.apply("My mistake")
    wait_for(lambda: not kim.is_painted(*field), what="the field to turn neutral again")
    expect(kim.owner_at(0, 0).locator("b")).to_have_text("mod_kim")
    for page in (desk, kim.page):
        expect(page.locator("img[src=x]")).to_have_count(0)

    desk.goto("/admin/moderation/measure/find/?q=mod_kim")
    desk.get_by_role("link", name="mod_kim").click()
    desk.get_by_label("For how long").select_option(label="3 days")
    desk.get_by_label("Reason").first.fill("Drove a car")
    desk.get_by_role("button", name="Suspend").click()
    expect(kim.page.locator("#link")).to_have_attribute("data-state", "refused")
    expect(kim.status).to_contain_text("UTC: Drove a car")
    kim.page.reload()
    expect(kim.page.get_by_role("alert")).to_contain_text("3 days from now")


def test_a_triangle_is_reshaped_and_a_zone_shows_on_a_players_map(stack, new_page):
    origin, school = (46.0569, 14.5058), (0, 200)
    ned = founder(new_page, "mod_ned", origin, world="triangles")
    area = ned.me()["area_m2"]
    editor = Editor(moderator(stack, new_page, "mod_ola"), origin, "triangles")

    editor.press("Reshape")
    editor.click((0, 0))
    expect(editor.page.locator(".marker-icon")).to_have_count(3)
    # A new triangle's tip lies 300 millionths of a degree north of its founder.
    editor.page.mouse.move(*editor.pixel(0, 33))
    editor.page.mouse.down()
    editor.page.mouse.move(*editor.pixel(0, 110), steps=3)
    editor.page.mouse.up()
    editor.apply("It was drawn too short")
    assert 2.3 * area < ned.me()["area_m2"] < 2.8 * area

    editor.press("Protect a zone")
    editor.press("Draw a box")
    editor.click((-80, 150), (80, 260))
    editor.apply("A school")

    def zone_shows():
        ned.page.keyboard.press("Escape")
        ned.page.mouse.click(*ned.pixel(*school), button="right")
        return "A protected zone" in ned.page.locator(".leaflet-popup").inner_text()

    wait_for(zone_shows, what="the zone to show")
