"""The hex game outdoors, played through the page with an emulated GPS."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.playing import moved
from tests.support.stack import wait_for

from .phones import Phone, call, founder

# It leaves the base northward and returns from the east. INSIDE is clear of both the route and the base.
LOOP = [(0, 250), (200, 250), (200, 0), (0, 0)]
INSIDE = (100, 170)
# As in Safari, a lock is granted only just after a tap.
WAKE_LOCKS = """
window.locks = [];
addEventListener("pointerup", () => (window.tapped = true), { capture: true });
navigator.wakeLock.request = async () => {
    if (!window.tapped) throw new DOMException("No tap", "NotAllowedError");
    const lock = { released: false, release: async () => (lock.released = true) };
    return locks.push(lock) && lock;
};
"""
HELD = "locks.filter((lock) => !lock.released).length"
SINCE_2001 = """
Object.defineProperty(GeolocationPosition.prototype, "timestamp", { get: () => Date.now() - Date.UTC(2001) });
"""


def test_a_capture_and_a_cut_are_seen_live(new_page):
    origin = (48.8462, 2.3372)
    ann = Phone(new_page(at=origin, in_full=True), origin).open().sign_up("ann").found()
    ben = founder(new_page, "ben", origin, at=(-170, -260))
    ben.open()
    assert not ben.is_painted(*INSIDE)

    ann.press("Start")
    expect(ann.status).to_contain_text("On your land")
    ann.run(*LOOP[:2])
    expect(ann.status).to_contain_text("Laying a trail")
    ann.run(*LOOP[2:])
    ann.was_told("You took")
    expect(ben.owner_at(*INSIDE)).to_have_text("annLand")
    expect(ben.page.locator(".pin.name")).to_have_text("ann")
    assert ann.me()["cells"] > 19 + 15

    ann.run((0, -200))
    wait_for(lambda: not ann.saved_fixes(), what="her positions to be sent")
    wait_for(lambda: (me := ann.me())["trail_cells"] and not me["pending"], what="the trail")
    ben.press("Start")
    ben.run((-100, -160), (80, -160))
    ann.was_told("ben cut your trail")
    ben.was_told("You cut the trail of ann")
    assert ann.me()["trail_cells"] == 0

    visitor = Phone(new_page(service_workers="block"), origin).open()
    expect(visitor.owner_at(*INSIDE)).to_have_text("annLand")


def test_the_map_catches_up_after_a_dropped_socket(new_page):
    origin = (41.9142, 12.4923)
    watcher = Phone(new_page(service_workers="block"), origin).open()
    watcher.page.context.set_offline(True)
    expect(watcher.status).to_contain_text("No connection")
    founder(new_page, "dan", origin)
    assert not watcher.is_painted(0, 0)

    watcher.page.context.set_offline(False)
    expect(watcher.owner_at(0, 0)).to_contain_text("dan")


def test_old_news_says_its_age_and_a_new_browser_is_spared_the_past(new_page):
    kim = founder(new_page, "kim", (50.0755, 14.4378))
    kim.page.add_init_script("localStorage.clear()")

    def forget_and_return(hours):
        kim.put_clock_ahead(hours * 3600)
        kim.page.reload()
        kim.page.wait_for_function("() => Number(localStorage['jintori:hexes:kim:seen'])")

    forget_and_return(hours=3.5)
    kim.was_told(re.compile("You founded a base .*3 hours ago"))
    forget_and_return(hours=25)
    assert kim.notices.inner_text() == ""


def test_the_page_says_why_no_trail_is_laid_and_points_the_way_back(new_page):
    eve = founder(new_page, "eve", (59.3293, 18.0686), ago=1200, base_map=False)
    expect(eve.status).to_contain_text("Press Start")
    eve.from_menu("Found a base")
    eve.was_told("You can found a base again on")
    eve.press("Start")
    eve.run((0, 250), (100, 250))
    expect(eve.hint).to_contain_text("Head home now to gain")

    eve.place(100, 260, accuracy=120)
    expect(eve.status).to_contain_text("Poor signal: your position is good to 120 m")
    eve.finish()
    eve.place(100, 1500)
    expect(eve.open().status).to_contain_text("Your trail is still open")
    eve.press("Start")
    eve.run((100, 2050))  # out of the new doorstep
    expect(eve.status).to_contain_text("you are off your trail")
    expect(eve.page.locator(".pin.target")).to_have_text(re.compile(r"1\.[78] km"))

    eve.page.get_by_role("button", name="Menu").click()
    expect(eve.page.locator("#ignored")).to_be_visible()
    eve.press("Abandon my trail")
    eve.press("Abandon")
    expect(eve.status).to_contain_text("Come back round to your start")


def test_the_screen_stays_on_and_pocket_mode_ignores_touches(new_page):
    fay = founder(new_page, "fay", (65.0121, 25.4651))
    caution = fay.page.locator(".dock .caution")
    fay.press("Start", then="Finish")
    fay.page.add_init_script(WAKE_LOCKS)
    fay.page.reload()
    expect(caution).to_be_visible()
    caution.tap()
    expect(caution).to_be_hidden()
    assert fay.page.evaluate(HELD) == 1
    fay.page.evaluate("locks[0].release().then(() => document.dispatchEvent(new Event('visibilitychange')))")
    assert fay.page.evaluate(HELD) == 1

    stop = fay.button("Finish").bounding_box()
    fay.press("Pocket")
    slider = fay.page.get_by_role("slider").bounding_box()
    left, right, y = slider["x"] + 25, slider["x"] + slider["width"] - 10, slider["y"] + slider["height"] / 2
    fay.page.touchscreen.tap(stop["x"] + 20, stop["y"] + 20)
    fay.page.touchscreen.tap(right, y)
    expect(fay.page.get_by_role("slider")).to_have_value("0")
    expect(fay.page.locator("#pocket")).to_be_visible()

    fay.page.mouse.move(left, y)
    fay.page.mouse.down()
    fay.page.mouse.move(right, y, steps=10)
    fay.page.mouse.up()
    expect(fay.page.locator("#pocket")).to_be_hidden()
    fay.press("Finish", then="Start")
    fay.was_told("less than 200 m of walking")
    assert fay.page.evaluate(HELD) == 0


def test_a_stop_and_a_start_elsewhere_lay_no_trail_between_them(new_page):
    lea = founder(new_page, "lea", (54.6872, 25.2797), ago=400)
    lea.press("Start")
    lea.run((0, 30))
    lea.press("Finish", then="Start")
    # Near enough to be joined but for the Finish, and too far for the new doorstep to touch her land.
    lea.place(0, 900)
    lea.press("Start")
    lea.run((0, 1450))
    lea.press("Finish")
    lea.press("Finish here")
    lea.has_finished()
    wait_for(lambda: not lea.me()["pending"])
    (outing,) = call(lea.page, "GET", "worlds/hexes/outings")["outings"]
    assert (outing["metres"], lea.me()["trail_cells"]) == (550, 0)


def test_positions_count_though_the_browser_dates_them_from_2001(new_page):
    mac = Phone(new_page(at=(56.9496, 24.1052), service_workers="block"), (56.9496, 24.1052))
    mac.sign_up("mac").page.evaluate(SINCE_2001)
    mac.page.context.set_offline(True)
    mac.press("Start")
    (fix,) = wait_for(mac.saved_fixes, what="a position")
    assert abs(datetime.fromisoformat(fix["time"]) - datetime.now(UTC)) < timedelta(minutes=5)


def test_a_denied_permission_is_explained(new_page):
    gus = Phone(new_page(permissions=[]), (53.3498, -6.2603)).sign_up("gus")
    gus.press("Start")
    expect(gus.status).to_contain_text("Location is blocked")
    expect(gus.button("Start")).to_be_visible()


def test_plain_http_is_explained(new_page):
    page = new_page(service_workers="block")
    # Loopback always counts as secure, so this says what a browser says on any other http:// address.
    page.add_init_script("Object.defineProperty(window, 'isSecureContext', { value: false })")
    expect(Phone(page, (55.95, -3.19)).sign_up("joy").status).to_contain_text("only over HTTPS")


def test_land_across_the_antimeridian_shows_from_either_side(new_page):
    origin = (-16.8, 180)
    hal = founder(new_page, "hal", moved(origin, 0, 0))
    for lng in (179.99999, -179.99999):
        hal.page.goto(f"/play/hexes#16/{origin[0]}/{lng}")
        hal.page.reload()
        for east in (55, -55):
            expect(hal.owner_at(east, -20)).to_contain_text("hal")
            hal.page.keyboard.press("Escape")
        assert not hal.is_painted(250, 0)


def test_two_clanmates_see_each_other_and_close_one_loop(stack, new_page):
    origin, name = (47.4979, 19.0402), '<img src=x onerror="alert(1)">'
    ivy = founder(new_page, "ivy", origin, ago=100)
    jon = Phone(new_page(at=origin, service_workers="block"), origin, ago=135)
    jon.place(*LOOP[1])
    jon.sign_up("jon")
    # A private doorstep at his start would hide his position from her.
    lat, lng = moved(origin, *INSIDE)
    # No form accepts this name, so it goes straight into the database.
    stack.shell(f"""
from clans import charter, joining, members
from clans.models import Side
from players.models import Player
ivy, jon = (Player.objects.get(username=name) for name in ("ivy", "jon"))
clan = charter.create(ivy, name="Ivy League", tag="IVY")
joining.answer(ivy, clan.pk, joining.join(jon, clan.pk).pk, accept=True)
for player in ivy, jon: members.share_position(player, True)
jon.doorsteps.create(key=jon.pk, lat={lat}, lng={lng}, private=False, used_at=jon.date_joined)
Side.objects.filter(key=f"clan:{{clan.pk}}").update(name={name!r})
Player.objects.filter(pk=jon.pk).update(username={name!r})""")
    wait_for(lambda: jon.me()["cells"] == 19, what="her land to pass to the clan")
    for phone in (ivy, jon):
        # Only fresh positions are shown to clanmates, so each run is timed to end about now.
        phone.page.evaluate("delete localStorage.run")
        phone.page.reload()
        expect(phone.connected().page.locator("#own-name")).to_have_text(name)
    outsider = Phone(new_page(service_workers="block"), origin).open()

    base = ivy.page.locator("#own-area").inner_text()
    ivy.press("Start")
    ivy.run(*LOOP[:2], (230, 250))
    wait_for(lambda: jon.is_painted(100, 250), what="the clan's trail to show")
    expect(jon.page.locator(".pin.mate")).to_have_text("ivy")
    jon.press("Start")
    expect(jon.status).to_contain_text("Laying a trail")
    jon.run(*LOOP[2:])
    expect(ivy.page.locator(".pin.mate")).to_have_text(name)
    jon.was_told("You took")
    ivy.was_told("jon took")
    expect(outsider.owner_at(*INSIDE).locator("b")).to_have_text(name)
    expect(outsider.page.locator(".pin.name")).to_have_text(name)
    hers, his = (phone.page.locator("#own-area") for phone in (ivy, jon))
    wait_for(lambda: base != hers.inner_text() == his.inner_text(), what="both to show the clan's new area")
    expect(outsider.page.locator(".pin.mate")).to_have_count(0)
    for phone in (ivy, jon, outsider):
        expect(phone.page.locator("img[src=x]")).to_have_count(0)
