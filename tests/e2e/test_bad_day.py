"""Outings on a phone whose network, browser and server let it down. BAD_DAY_SEED gives another day."""

import os
import random
import re

import pytest
from playwright.sync_api import expect

from tests.support.relay import BAD_GATEWAY, BREAKING, DEAD, HANGING, NO_SOCKETS, WORKING, Relay
from tests.support.stack import wait_for

from .phones import Phone, call

# Round a square of 600 m. Each trouble gets a stretch of its two far sides, which no doorstep reaches.
OUT, HOME = (0, 600), (0, 0)
STRETCHES = [(150, 600), (300, 600), (450, 600), (600, 600), (600, 450), (600, 300), (600, 150), (600, 0)]
KEPT = "(urls) => Promise.all(urls.map(async (url) => !!(await caches.match(url, { ignoreVary: true }))))"
REMEMBERED = """async () => {
    const cache = await caches.open("jintori");
    const request = (await cache.keys()).find(({ url }) => url.includes("remembered"));
    return request && (await cache.match(request)).text();
}"""

# The page keeps nothing of the map, as when it has been open for only a moment.
FORGETFUL = "Cache.prototype.put = async () => {}"
# The player's standing never comes, and the page never gives up on it.
NO_STANDING = """{
    const real = fetch;
    window.fetch = (url, options) => (url.endsWith("/me") ? new Promise(() => {}) : real(url, options));
}"""


class Runner(Phone):
    # Each connection is a new source, whose fixes within 60 m and 10 s of the last one's count as an echo.
    # With shorter strides, the moment of a reconnection would decide whether a corner is cut.
    stride_m = 75

    def __init__(self, page, *place, **options):
        super().__init__(page, *place, **options)
        # Any route turns off the browser's own cache, which would hide what the service worker lacks.
        page.context.route("**/nothing", lambda route: route.abort())


@pytest.fixture
def relay(stack):
    with Relay(stack.port) as running:
        yield running


def wait_until_kept(phone):
    loaded = phone.page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    needed = [url for url in loaded if re.search(r"\.(js|css)$", url)] + [f"/play/{phone.world}"]
    wait_for(lambda: all(phone.page.evaluate(KEPT, needed)), what="the page to be kept")


def reload_and_go_on(phone):
    phone.page.reload()
    expect(phone.button("Finish")).to_be_visible()


def the_outing(phone):
    wait_for(lambda: not phone.me()["pending"], what="the stake")
    (listed,) = call(phone.page, "GET", f"worlds/{phone.world}/outings")["outings"]
    return call(phone.page, "GET", f"worlds/{phone.world}/outings/{listed['id']}")


class Troubles:
    """Each befalls the phone on its way to a place."""

    def __init__(self, phone, relay, stack):
        self.phone, self.relay, self.stack = phone, relay, stack

    def reload(self, place):
        self.phone.run(place)
        reload_and_go_on(self.phone)

    def closed_tab(self, place):
        self.relay.become(DEAD)
        context = self.phone.page.context
        self.phone.page.close()
        self.phone.place(*place)
        self.phone.turn_to(context.new_page()).goto(self.phone.address)
        expect(self.phone.button("Finish")).to_be_visible()
        self.phone.has_seen_its_place()

    def no_signal(self, place):
        self.relay.become(DEAD)
        self.phone.run(place)
        expect(self.phone.status).to_contain_text("positions are saved")
        reload_and_go_on(self.phone)

    def hanging_network(self, place):
        self.phone.connected()
        self.relay.become(HANGING)
        self.phone.run(place)
        expect(self.phone.status).to_contain_text("No connection")
        expect(self.phone.page.locator("#link")).to_have_attribute("data-state", "down")
        reload_and_go_on(self.phone)

    def bad_gateway(self, place):
        self.relay.become(BAD_GATEWAY)
        reload_and_go_on(self.phone)
        self.phone.run(place)

    def no_sockets(self, place):
        self.relay.become(NO_SOCKETS)
        self.phone.run(place)
        expect(self.phone.status).to_contain_text("your positions get through")
        wait_for(lambda: not self.phone.saved_fixes(), what="the fixes to go by HTTP")

    def restart(self, place):
        self.stack.stop()
        try:
            self.phone.run(place)
        finally:
            self.stack.start()


@pytest.mark.slow
def test_a_bad_day_ends_with_the_land_of_an_unbroken_one(stack, relay, new_page):
    seed, origin = int(os.environ.get("BAD_DAY_SEED", 1)), (52.3579, 4.8686)
    stack.shell(
        "from territory.models import World\n"
        "for slug in 'good-day', 'bad-day': World.objects.create(slug=slug, name=slug)"
    )
    # One player in two worlds, so that both outings go round the same doorstep.
    phone = Runner(new_page(at=origin, base_url=relay.url), origin, "good-day", ago=490).sign_up("cat")
    phone.press("Start")
    phone.run(OUT, *STRETCHES, HOME)
    phone.finish()
    unbroken = the_outing(phone)
    assert unbroken["gained_m2"] > 250_000

    phone.page.evaluate("delete localStorage.run")
    phone.world = "bad-day"
    wait_until_kept(phone.open())
    phone.press("Start")
    phone.run(OUT)
    troubles = Troubles(phone, relay, stack)
    day = [troubles.reload] * 2 + [troubles.closed_tab, troubles.no_signal, troubles.hanging_network]
    day += [troubles.bad_gateway, troubles.no_sockets, troubles.restart]
    random.Random(seed).shuffle(day)
    print(f"Seed {seed}:", *(trouble.__name__ for trouble in day))
    for trouble, place in zip(day, STRETCHES, strict=True):
        trouble(place)
        relay.become(WORKING)
    phone.run(HOME)
    expect(phone.page.locator("#outing-distance")).to_have_text("2.40")
    phone.press("Finish")
    phone.has_finished()

    broken = the_outing(phone)
    assert (broken["land"], broken["metres"]) == (unbroken["land"], unbroken["metres"])
    assert phone.saved_fixes() == []


def test_an_outing_wholly_out_of_reach_shows_itself_and_counts_on_return(relay, new_page):
    origin = (53.5511, 9.9937)
    dot = Runner(new_page(at=origin, base_url=relay.url), origin, ago=300).sign_up("dot").found()
    side = dot.me()["side"]
    wait_until_kept(dot)
    wait_for(lambda: (dot.page.evaluate(REMEMBERED) or "").count(side) > 2, what="the map to be kept")

    relay.become(DEAD)
    dot.page.reload()
    expect(dot.status).to_contain_text("No connection")
    expect(dot.owner_at(0, 0)).to_contain_text("dot")
    dot.page.keyboard.press("Escape")
    dot.press("Start")
    dot.run((0, 350), (350, 350))
    reload_and_go_on(dot)
    expect(dot.page.locator(".pin.target")).to_have_text(re.compile(r"^[45]\d\d m$"))
    dot.run((350, 0), (0, 0))
    expect(dot.page.locator("#outing-distance")).to_have_text("1.40")
    expect(dot.page.locator("#outing-pace")).to_have_text("3:20")
    dot.press("Finish", then="Start")
    expect(dot.status).to_contain_text("Your outing is saved on this device")
    expect(dot.page.locator(".walked").last).to_be_visible()

    relay.become(WORKING)
    dot.has_finished()
    assert the_outing(dot)["gained_m2"] > 100_000


def test_an_outing_goes_on_with_no_map_remembered_and_answers_that_break_off(relay, new_page):
    origin = (51.2194, 4.4025)
    page = new_page(at=origin, base_url=relay.url)
    page.add_init_script(FORGETFUL)
    fox = Runner(page, origin).sign_up("fox")
    wait_until_kept(fox)
    fox.press("Start")
    fox.run((0, 250))

    page.add_init_script(NO_STANDING)
    relay.become(BREAKING)
    reload_and_go_on(fox)
    assert page.evaluate(REMEMBERED) is None
    fox.run((0, 0))
    expect(page.locator("#outing-distance")).to_have_text("0.50")
    relay.become(WORKING)
    fox.finish()
    assert the_outing(fox)["metres"] == 500


def test_a_page_that_stayed_closed_says_that_the_outing_ended(new_page):
    origin = (55.6761, 12.5683)
    eli = Phone(new_page(at=origin, service_workers="block"), origin).sign_up("eli")
    eli.press("Start")
    eli.run((0, 400))
    eli.page.goto("/account")
    eli.put_clock_ahead(3600)
    eli.open()
    eli.was_told("Recording stopped while this page was closed")
    expect(eli.button("Start")).to_be_visible()
    eli.press("See it")
    eli.has_finished()
