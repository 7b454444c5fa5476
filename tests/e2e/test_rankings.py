"""Leaderboards, the profile, the feed and notifications, reached from the map's menu."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.e2e.phones import call, founder, sign_up
from tests.support.playing import moved, track
from tests.support.push import Subscriber
from tests.support.stack import wait_for

HARBOUR = (60.1675, 24.9535)

# A real subscription would call the browser maker's service.
PUSH_MANAGER = """
const subscription = SUBSCRIPTION;
PushManager.prototype.getSubscription = async () => localStorage.pushKey ? {
    endpoint: subscription.endpoint,
    options: { applicationServerKey: Uint8Array.from(
        atob(localStorage.pushKey.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0)) },
    toJSON: () => subscription,
    unsubscribe: async () => delete localStorage.pushKey,
} : null;
PushManager.prototype.subscribe = function ({ applicationServerKey }) {
    localStorage.pushKey = applicationServerKey;
    return this.getSubscription();
};
"""
# A browser with no desktop may drop a notification at any time, so each is noted once it is shown.
NOTE_SHOWN = """() => {
    const show = registration.showNotification.bind(registration);
    registration.showNotification = (title, options) =>
        show(title, options).then(() => (self.shown = options));
}"""
TAP = """() => new Promise((waitUntil) => dispatchEvent(
    Object.assign(new Event("notificationclick"), { notification: { ...shown, close() {} }, waitUntil })))"""
REPLACE_SUBSCRIPTION = """([oldSubscription, fresh]) => new Promise((waitUntil) => {
    PushManager.prototype.subscribe = async () => ({ toJSON: () => fresh });
    dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { oldSubscription, waitUntil }));
})"""
SUBSCRIBED = """() => {
    PushManager.prototype.getSubscription = async () => ({ unsubscribe: () => (self.ended = true) });
}"""


def from_the_menu(phone, entry):
    if not re.search("/play/[a-z]+(#|$)", phone.page.url):
        phone.open()
    phone.page.locator("[data-opens-menu]").first.click()
    phone.page.get_by_role("link", name=entry, exact=True).click()


def worker_of(page):
    """Playwright hears of it only while it is asked for something."""
    ready = "navigator.serviceWorker.ready.then(() => true)"
    (worker,) = wait_for(lambda: page.evaluate(ready) and page.context.service_workers, what="the worker")
    return worker


def push_to_worker(page, origin, message):
    devtools, registrations = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda new: registrations.extend(new["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    wait_for(lambda: page.evaluate("true") and registrations, what="the service worker")
    worker = {"origin": origin, "registrationId": registrations[0]["registrationId"]}
    devtools.send("ServiceWorker.deliverPushMessage", worker | {"data": json.dumps(message)})


@pytest.mark.whole_browser
def test_a_cut_is_pushed_and_found_in_the_news_and_the_rival_on_the_boards(new_page, stack, push_service):
    aino, browser = founder(new_page, "aino", HARBOUR, service_workers="allow"), Subscriber(push_service)
    page, switch = aino.page, aino.page.get_by_role("switch", name="Notify me on this device")
    page.context.grant_permissions(["geolocation", "notifications"])
    page.context.add_init_script(PUSH_MANAGER.replace("SUBSCRIPTION", json.dumps(browser.subscription)))
    from_the_menu(aino, "Notifications")
    switch.click()
    expect(page.get_by_text("Notifications are on.")).to_be_visible()
    page.reload()
    expect(switch).to_be_checked()

    eero, south = sign_up(new_page(), "eero"), moved(HARBOUR, 300, -250)
    call(page, "POST", "worlds/hexes/fixes", fixes=track([HARBOUR, moved(HARBOUR, 450)], speed=5))
    wait_for(lambda: aino.me()["trail_cells"] > 5, what="the trail")
    call(eero, "POST", "worlds/hexes/moves", do="found", lat=south[0], lng=south[1])
    call(eero, "POST", "worlds/hexes/fixes", fixes=track([south, moved(HARBOUR, 300, 90)], speed=5))
    (message,) = wait_for(lambda: browser.messages, what="the push")
    worker = worker_of(page)
    worker.evaluate(NOTE_SHOWN)
    push_to_worker(page, stack.url, message)
    shown = wait_for(lambda: worker.evaluate("self.shown"), what="the notification")
    assert (shown["body"], shown["data"]) == ("eero cut your trail.", message["url"])

    switch.click()
    expect(page.get_by_text("Notifications are off.")).to_be_visible()
    assert call(page, "GET", "push")["subscriptions"] == []

    # A tap moves a map that is open, without loading it again.
    aino.open().page.evaluate("window.sameLoad = true")
    worker.evaluate(TAP)
    expect(page).to_have_url(re.compile(r"#16/60\.16\d+/24\.96"))  # a cut is told to the nearest 250 m
    assert page.evaluate("window.sameLoad")

    from_the_menu(aino, "News")
    expect(page.get_by_role("link", name="eero cut your trail.")).to_have_attribute("href", message["url"])

    from_the_menu(aino, "Leaderboards")
    page.get_by_role("link", name="In view").click()
    expect(page).to_have_url(re.compile("scope=view"))
    expect(page.locator(".board li")).to_have_count(2)
    page.get_by_role("link", name="eero").click()
    expect(page.get_by_role("img", name="Land held since")).to_be_visible()

    page.goto("/account")
    worker.evaluate(SUBSCRIBED)
    page.get_by_role("button", name="Log out").click()
    wait_for(lambda: worker.evaluate("self.ended"), what="the subscription to end")


def test_a_subscription_that_the_push_service_replaces_is_renewed_with_no_page_open(new_page, push_service):
    page = sign_up(new_page(), "ilta")
    old, fresh = (Subscriber(push_service).subscription for _ in range(2))
    call(page, "POST", "push", **old)
    page.goto("/")
    worker = worker_of(page)
    page.goto("about:blank")
    worker.evaluate(REPLACE_SUBSCRIPTION, [old, fresh])
    assert [one["endpoint"] for one in call(page, "GET", "push")["subscriptions"]] == [fresh["endpoint"]]


def test_a_news_entry_stays_in_view_while_the_player_moves_and_back_is_as_it_was_left(new_page):
    otto = founder(new_page, "otto_reads", (61.4978, 23.761), ago=500)
    page = otto.page
    otto.place(0, 2000)
    otto.open().press("Start", then="Finish")
    from_the_menu(otto, "News")
    sums = page.locator(".away").inner_text()
    page.get_by_role("link", name="You founded a base").click()
    otto.connected().run((0, 2100))
    expect(page.locator("#outing-distance")).to_have_text("0.10")
    assert otto.pixel(0, 0) == pytest.approx([195, 422], abs=150)

    page.go_back()
    expect(page.get_by_role("heading", name="New", exact=True)).to_be_visible()
    assert page.locator(".away").inner_text() == sums
