"""A player at the map page, as the browser tests drive one."""

import io
import json
import math
import re

from PIL import Image
from playwright.sync_api import expect

from tests.support.playing import moved
from tests.support.stack import wait_for

PASSWORD = "over the hill and back"
FINISH_SCREEN = re.compile(r"/outings/\d+/$")
DESK = {"viewport": {"width": 1100, "height": 750}, "is_mobile": False, "has_touch": False}

# Emulated positions arrive in an instant, which the server would take for riding. This stamps them as a run
# at 5 m/s that began AGO seconds ago, and shows on <html> which one the page has seen.
RUNNERS_CLOCK = """
Object.defineProperty(GeolocationPosition.prototype, "timestamp", { get() {
    const { latitude: lat, longitude: lng } = this.coords;
    const last = JSON.parse(localStorage.run ?? "null") ?? { lat, lng, time: Date.now() - AGO * 1000 };
    const east = ((lng - last.lng + 540) % 360 - 180) * Math.cos(lat * Math.PI / 180);
    const time = Math.round(last.time + 111_195 * Math.hypot(lat - last.lat, east) * 200);
    localStorage.run = JSON.stringify({ lat, lng, time });
    document.documentElement.dataset.at = `${lat.toFixed(6)},${lng.toFixed(6)}`;
    return time;
}});
"""

# Playwright's own clock replaces every timer too, and on a busy page that has hung the browser.
CLOCK_AHEAD = """{
    const now = (window.trueNow ??= Date.now);
    window.ahead = Math.max(window.ahead ?? 0, SECONDS * 1000);
    Date.now = () => now() + ahead;
}"""

# A notice goes after some seconds, which a test on a busy machine may miss. This keeps their words on <html>.
KEEP_NOTICES = """
addEventListener("DOMContentLoaded", () => {
    const list = document.getElementById("notices"), said = new Set();
    const note = () => {
        for (const notice of list.children) said.add(notice.textContent);
        document.documentElement.dataset.said = [...said].join("\\n");
    };
    if (list) new MutationObserver(note).observe(list, { childList: true }), note();
});
"""

# Found from where a tile of the base map lies, and so without the page's own arithmetic.
PIXEL = """async ([x, y]) => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    do await new Promise(requestAnimationFrame);
    while (all(".leaflet-pan-anim, .leaflet-zoom-anim").length || !all(".basemap img").length);
    const tile = all(".basemap img").at(-1);
    const [zoom, column, row] = tile.src.match(/(\\d+)\\/(\\d+)\\/(\\d+)\\.png/).slice(1).map(Number);
    const { left, top, width } = tile.getBoundingClientRect();
    const east = x - column / 2 ** zoom;
    return [left + (east - Math.round(east)) * 2 ** zoom * width, top + (y * 2 ** zoom - row) * width];
}"""
OVER_THE_LAND = ".leaflet-overlay-pane, .leaflet-marker-pane, #notices"
SET_OPACITY = "(all, opacity) => all.forEach((one) => (one.style.opacity = opacity))"


def fill_in_sign_up(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up", exact=True).click()
    page.wait_for_url(lambda url: "/signup/" not in url)


def sign_up(page, name, then="/account"):
    """Sends the form without showing it, which spares a page's load."""
    page.request.get("/accounts/signup/")
    form = {"username": name, "password1": PASSWORD, "csrfmiddlewaretoken": _csrf_token(page)}
    answer = page.request.post("/accounts/signup/", form=form, max_redirects=0)
    assert answer.status == 302, answer.text()
    page.goto(then)
    return page


def _csrf_token(page):
    return next(cookie["value"] for cookie in page.context.cookies() if "csrf" in cookie["name"])


def call(page, method, route, **body):
    """What a route under /api/v1 answers to the page's player."""
    response = page.request.fetch(
        f"/api/v1/{route}", method=method, data=body, headers={"X-CSRFToken": _csrf_token(page)}
    )
    assert response.ok, response.text()
    return response.json()


def founder(new_page, name, origin, at=(0, 0), world="hexes", ago=240, service_workers="block", **options):
    """A new player, who has founded a base so far east and north of `origin`."""
    phone = Phone(new_page(at=origin, service_workers=service_workers, **options), origin, world, ago)
    phone.place(*at)
    return phone.sign_up(name).found()


class Phone:
    """Places are metres east and north of `origin`."""

    stride_m = 50

    def __init__(self, page, origin, world="hexes", ago=240):
        self.origin, self.world = origin, world
        self.at = (0, 0)
        self.turn_to(page)
        page.context.add_init_script(RUNNERS_CLOCK.replace("AGO", str(ago)) + KEEP_NOTICES)

    @property
    def address(self):
        return f"/play/{self.world}#16/{self.origin[0]}/{self.origin[1]}"

    def turn_to(self, page):
        """Goes on in this tab."""
        self.page = page
        self.status = page.locator("#status")
        self.hint = page.locator("#hint")
        self.notices = page.locator("#notices")
        return page

    def open(self):
        self.page.goto(self.address)
        return self.connected()

    def connected(self):
        expect(self.page.locator("#link")).to_have_attribute("data-state", "open")
        return self

    def sign_up(self, name):
        """From the map if it is open, and else without seeing the form."""
        if self.page.url == "about:blank":
            sign_up(self.page, name, then=self.address)
        else:
            self.page.get_by_role("link", name="Sign up to play").click()
            fill_in_sign_up(self.page, name)
        expect(self.page.locator("#own-name")).to_have_text(name)
        return self.connected()

    def put_clock_ahead(self, seconds):
        """Of the true time, on this page and the next ones. It never goes back."""
        script = CLOCK_AHEAD.replace("SECONDS", str(seconds))
        self.page.add_init_script(script)
        self.page.evaluate(f"() => {script}")

    def was_told(self, words):
        """Waits until a notice with these words, or this pattern, has been shown since the page loaded."""
        pattern = re.compile(re.escape(words)) if isinstance(words, str) else words
        expect(self.page.locator("html")).to_have_attribute("data-said", pattern)

    def button(self, label):
        return self.page.get_by_role("button", name=label, exact=True)

    def press(self, label, then=None):
        """`then` is the button that shows once the move is played."""
        self.button(label).click()
        if then:
            expect(self.button(then)).to_be_enabled()

    def from_menu(self, label):
        self.page.get_by_role("button", name="Menu").click()
        self.page.locator("#menu").get_by_role("button", name=label, exact=True).click()

    def finish(self):
        self.press("Finish")
        self.has_finished()

    def has_finished(self):
        """Waits for the finish screen as it stays: it loads itself afresh once the land is counted."""
        expect(self.page.locator("#outing:not(:has(#pending)) #distance")).to_be_visible()
        self.page.wait_for_url(FINISH_SCREEN)

    def found(self, seen_by="Anyone will be able to see it"):
        """From the dock where a base is the only way to begin, and else from the menu."""
        expect(self.page.locator("#actions button").first).to_be_visible()
        (self.press if self.button("Found a base").count() else self.from_menu)("Found a base")
        expect(self.page.get_by_role("dialog")).to_contain_text("Do not found at your home")
        expect(self.page.get_by_role("dialog")).to_contain_text(seen_by)
        self.press("Found it here")
        expect(self.page.locator("#own-area")).not_to_have_text("0 m²")
        return self

    def place(self, east, north, accuracy=5):
        self.at = (east, north)
        lat, lng = self._degrees()
        self.page.context.set_geolocation({"latitude": lat, "longitude": lng, "accuracy": accuracy})

    def _degrees(self):
        return [round(degrees, 6) for degrees in moved(self.origin, *self.at)]

    def has_seen_its_place(self):
        seen = "{:.6f},{:.6f}".format(*self._degrees())
        self.page.wait_for_function("(at) => document.documentElement.dataset.at === at", arg=seen)

    def run(self, *corners):
        """Through each corner in turn, with a position every stride or so."""
        self.has_seen_its_place()
        for east, north in corners:
            from_east, from_north = self.at
            count = math.ceil(math.dist(self.at, (east, north)) / self.stride_m)
            for share in (step / count for step in range(1, count + 1)):
                self.place(from_east + (east - from_east) * share, from_north + (north - from_north) * share)
                self.has_seen_its_place()

    def me(self):
        return self.page.request.get(f"/api/v1/worlds/{self.world}/me").json()

    def pixel(self, east, north):
        """Where a place is on the screen, once the map is at rest."""
        lat, lng = moved(self.origin, east, north)
        mercator = [lng / 360 + 0.5, 0.5 - math.atanh(math.sin(math.radians(lat))) / math.tau]
        return self.page.evaluate(PIXEL, mercator)

    def tap(self, east, north):
        self.page.touchscreen.tap(*self.pixel(east, north))

    def is_painted(self, east, north):
        """Whether the screen shows a side's colour there: the bare ground is nearly grey."""
        x, y = self.pixel(east, north)
        self.page.locator("#map").blur()  # The keyboard's cross would hide the centre.
        self.page.locator(OVER_THE_LAND).evaluate_all(SET_OPACITY, "0")
        shot = self.page.screenshot(clip={"x": x - 6, "y": y - 6, "width": 12, "height": 12})
        self.page.locator(OVER_THE_LAND).evaluate_all(SET_OPACITY, "")
        colour = Image.open(io.BytesIO(shot)).convert("RGB").resize((1, 1), Image.BOX).getpixel((0, 0))
        return max(colour) - min(colour) > 25

    def owner_at(self, east, north):
        """The popup that a long press opens, once the place is painted."""
        wait_for(lambda: self.is_painted(east, north), what="land to be painted")
        self.page.mouse.click(*self.pixel(east, north), button="right")
        return self.page.locator(".leaflet-popup .owner")

    def saved_fixes(self):
        entries = self.page.evaluate("Object.entries(localStorage)")
        return [json.loads(value) for key, value in entries if re.search(":walk:.*Z$", key)]
