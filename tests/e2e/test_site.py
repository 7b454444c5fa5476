"""What holds for every page: second taps, the reader's time zone, long names on a phone."""

import time
from http.client import HTTPConnection

import psycopg
import pytest
from playwright.sync_api import expect

from tests.support.stack import wait_for

from .phones import call, sign_up

# A page that is being left takes no orders, so it asks when to tap again.
TAP_TWICE = """(button) => {
    fetch("/when").then(() => button.click());
    setTimeout(() => button.click());
}"""
WAITING = "SELECT count(*) FROM pg_locks WHERE NOT granted AND (relation = %s::regclass OR objsubid = 1)"
FITS = "(box) => box.scrollWidth <= box.clientWidth"


def test_a_second_tap_that_cuts_off_the_first_and_a_reload_make_one_token(stack, new_page):
    page = sign_up(new_page(), "site_tess")
    page.get_by_label("What the new token is for").fill("Watch")
    with psycopg.connect(stack.database_url) as database:

        def are_waiting(taps):
            wait_for(lambda: database.execute(WAITING, ["players_token"]).fetchone() == (taps,), what="a tap")

        database.execute("LOCK players_token")
        page.route("**/when", lambda route: (are_waiting(1), route.fulfill()))
        with page.expect_request("**/account**") as first:
            page.locator("form:has([name=name]) button").evaluate(TAP_TWICE)
        first.value.response()  # None comes: the second tap cuts it off.
        are_waiting(2)
    token = page.locator(".note code").inner_text()
    page.reload()
    expect(page.locator(".note code")).to_have_text(token)
    page.goto("/account")
    expect(page.get_by_role("row", name="Watch")).to_have_count(1)

    for answer, left in (lambda asked: asked.dismiss(), 1), (lambda asked: asked.accept(), 0):
        page.once("dialog", answer)
        page.get_by_role("button", name="Revoke").click()
        expect(page.get_by_role("row", name="Watch")).to_have_count(left)


@pytest.mark.parametrize(("language", "tag"), [("en", "WEN"), ("ru", "WRU")])
def test_a_leaders_pages_fit_a_phone_and_give_its_time(new_page, language, tag):
    leader = sign_up(new_page(timezone_id="Asia/Tokyo"), tag.ljust(40, "W"))
    asker = sign_up(new_page(), tag.ljust(40, "M"))
    clan = call(leader, "POST", "clans", name=tag.ljust(40, "W"), tag=tag, confirm=True)
    call(asker, "POST", f"clans/{clan['id']}/join", confirm=True, message="W" * 200)
    leader.context.add_cookies([{"name": "django_language", "value": language, "url": leader.url[:-7]}])
    leader.goto("/clans")
    expect(leader.locator(".places .count")).to_contain_text("1")
    assert len({link.bounding_box()["y"] for link in leader.locator(".places a").all()}) == 1
    assert all(link.evaluate(FITS) for link in leader.locator(".places a").all())
    for page, wanted in (
        ("", ".answer"),
        ("clans/joinrequest/", ".answer"),
        ("clans/membership/", ".field-standing"),
    ):
        leader.goto(f"/admin/{page}")
        box = leader.locator(wanted).bounding_box()
        assert box["x"] + box["width"] < 390
        assert leader.locator("html").evaluate(FITS)
    expect(leader.locator("#footer")).to_contain_text("Asia/Tokyo")


def test_an_idle_connection_outlasts_uvicorns_own_five_seconds(stack):
    connection = HTTPConnection("127.0.0.1", stack.port)
    for pause in 0, 6:
        time.sleep(pause)
        connection.request("GET", "/healthz")
        with connection.getresponse() as answer:
            assert answer.read()
    connection.close()
