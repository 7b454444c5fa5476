"""A whole match, with an organiser, four phones and a watcher."""

import csv
import io
import math
import re
import time
from datetime import datetime
from pathlib import Path

import psycopg
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.stack import wait_for

from .phones import DESK, RUNNERS_CLOCK, Phone, call, sign_up
from .test_accessibility import serious_findings

PARK = (48.2155, 16.4012)
HOSTILE = "=1+1<img src=x>"
NO_WORKER = {"service_workers": "block"}
# One phone stamps its positions as a run that began this many seconds ago.
AGO = 200
FAST_CLOCK = "{ const now = Date.now; Date.now = () => now() + 600_000; }"


class PlainPhone(Phone):
    """Its positions carry the real time."""

    def __init__(self, page, origin):
        self.origin = origin
        self.turn_to(page)


def look_at(page):
    assert serious_findings(page) == []
    page.emulate_media(color_scheme="light")
    assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def seconds_on(page):
    minutes, seconds = page.locator("#clock").inner_text().split(":")
    return 60 * int(minutes) + int(seconds)


def towards_the_middle(phone, *corners):
    """Corners given as metres from the phone's base towards the middle of the field, and to the left."""
    east = (PARK[1] - phone.origin[1]) * math.cos(math.radians(PARK[0]))
    heading = complex(east, PARK[0] - phone.origin[0])
    places = [complex(*corner) * heading / abs(heading) for corner in corners]
    return [(place.real, place.imag) for place in places]


def scan(new_page, link, team, **options):
    """A phone that stands at its base."""
    base = (team["base"]["lat"], team["base"]["lng"])
    phone = PlainPhone(new_page(at=base, **NO_WORKER | options), base)
    phone.place(0, 0)
    phone.page.goto(link)
    expect(phone.page.get_by_role("heading")).to_have_text(team["name"])
    return phone


def join(phone, nickname):
    phone.page.get_by_label("Nickname").fill(nickname)
    phone.press("Join the team")
    return phone


def put_the_start_back(stack, slug):
    """To before that phone's first position, so that nobody has to run in real time."""
    with psycopg.connect(stack.database_url) as database:
        database.execute(
            "UPDATE territory_match SET starts_at = starts_at - %s"
            " WHERE world_id = (SELECT id FROM territory_world WHERE slug = %s)",
            [AGO + 60, slug],
        )


def make_the_match(desk):
    sign_up(desk, "teacher", then="/matches")
    desk.get_by_role("link", name="New match").click()
    desk.get_by_label("Name of the match").fill("Year <b>7</b>")
    expect(desk.get_by_label("Name of team 4")).to_be_visible()
    desk.get_by_label("Teams", exact=True).fill("2")
    desk.get_by_label("Length in minutes").fill("20")
    press(desk, "Show where I am")
    look_at(desk)
    press(desk, "Make the match")
    expect(desk.get_by_role("heading", level=1)).to_have_text("Year <b>7</b>")
    expect(desk.locator("#summary")).to_contain_text("Nobody has joined yet")
    return desk.url.rpartition("/")[2]


def lay_out_the_field(desk, slug):
    """Drags one base, moves the other by the keyboard, and marks a no-go area at the northern edge."""
    before = call(desk, "GET", f"matches/{slug}")["teams"]
    foxes, owls = (desk.locator(".leaflet-marker-icon", has_text=name) for name in ("Foxes", "Owls"))
    with desk.expect_response(re.compile("/teams/")):
        foxes.hover()
        box = foxes.bounding_box()
        desk.mouse.down()
        desk.mouse.move(box["x"] + 30, box["y"] + 15, steps=3)
        desk.mouse.up()
    with desk.expect_response(re.compile("/teams/")):
        owls.press("ArrowLeft")
        owls.press("ArrowLeft")
    press(desk, "Add a no-go area")
    box = desk.locator("#map").bounding_box()
    for east, south in ((-150, 130), (-110, 130), (-110, 170)):
        desk.locator("#map").click(position={"x": box["width"] / 2 + east, "y": south})
    press(desk, "Done")
    expect(desk.get_by_role("button", name="Remove area 1")).to_be_visible()
    match = call(desk, "GET", f"matches/{slug}")
    assert [len(ring) for ring in match["no_go"]] == [3]
    assert match["teams"][0]["base"]["lng"] > before[0]["base"]["lng"]
    assert match["teams"][1]["base"]["lng"] < before[1]["base"]["lng"]
    assert abs(match["teams"][0]["base"]["lat"] - PARK[0]) < 0.003
    return match["teams"]


@pytest.mark.slow
def test_an_organiser_four_phones_and_a_watcher_play_a_match(new_page, stack):
    desk = new_page(at=PARK, **NO_WORKER | DESK)
    desk.on("dialog", lambda question: question.accept())
    slug = make_the_match(desk)
    foxes, owls = lay_out_the_field(desk, slug)
    watch_link = desk.get_by_role("link", name="Open the watch page").get_attribute("href")

    desk.get_by_role("link", name="Team codes").click()
    expect(desk.get_by_alt_text("The QR code of Owls")).to_be_visible()
    expect(desk.get_by_text("Phones cannot play at this address")).to_be_visible()
    fox_link, owl_link = desk.locator(".codes a").all_inner_texts()
    look_at(desk)
    desk.get_by_role("link", name="Back to the match").click()

    # Joining. A nickname that is taken is refused, and a second scan keeps the place.
    aki = join(scan(new_page, fox_link, foxes), "Aki").connected()
    ben = join(scan(new_page, owl_link, owls), "Aki")
    expect(ben.page.get_by_label("Nickname")).to_have_attribute("aria-invalid", "true")
    look_at(ben.page)
    join(ben, HOSTILE).connected()
    cho = join(scan(new_page, fox_link, foxes), "Rude").connected()
    dee = join(scan(new_page, owl_link, owls, permissions=[]), "Dee").connected()
    dee.page.add_init_script(FAST_CLOCK)
    dee.page.goto(fox_link)
    expect(dee.page.locator("#own-name")).to_have_text("Owls")
    phones = [aki, ben, cho, dee]
    for phone in phones:
        phone.place(1, 0)
        phone.press("I am ready")
    expect(aki.status).to_contain_text("You are ready")
    expect(dee.status).to_contain_text("Location is blocked")
    expect(aki.page.locator("a[href]:not(.leaflet-container a)")).to_have_text(["Leave the match"])
    look_at(aki.page)

    # The lobby.
    expect(desk.locator("#summary")).to_contain_text("Ready: 3 of 4")
    expect(desk.locator("#worries")).to_contain_text("Dee (Owls): Location blocked")
    expect(desk.locator(".pin.mate", has_text=HOSTILE)).to_be_attached()
    look_at(desk)
    desk.get_by_role("button", name="Rude").click()
    desk.get_by_label("Nickname").fill("Cho")
    desk.locator("#player").get_by_role("combobox").select_option(label="Owls")
    press(desk, "Save")
    expect(cho.page.locator("#own-name")).to_have_text("Owls")
    expect(cho.page.locator("#nickname")).to_have_text("You play as Cho.")

    watcher = new_page(**NO_WORKER | DESK)
    watcher.goto(watch_link)
    expect(watcher.locator("#clock")).to_have_text("20:00")

    aki.page.add_init_script(RUNNERS_CLOCK.replace("AGO", str(AGO)))
    aki.page.reload()
    expect(aki.status).to_contain_text("You are ready")

    # One clock, even on a phone whose own is ten minutes fast.
    press(desk, "Start now")
    for page in (aki.page, dee.page, watcher):
        expect(page.locator("#clock-label")).to_have_text("left")
    wait_for(lambda: abs(seconds_on(dee.page) - seconds_on(watcher)) <= 3, what="the clocks to agree")

    put_the_start_back(stack, slug)
    base_area = watcher.locator("#scores li", has_text="Foxes").locator("b").inner_text()
    aki.run(*towards_the_middle(aki, (0, 12), (0, 60)))

    # The server is restarted, and the loop is closed while it is down.
    ends_at = call(desk, "GET", f"matches/{slug}")["ends_at"]
    stack.stop()
    try:
        expect(watcher.locator("#connection")).to_contain_text("The clock runs on")
        aki.run(*towards_the_middle(aki, (70, 60), (70, 0), (12, 0), (0, 0)))
    finally:
        stack.start()
    foxes_area = watcher.locator("#scores li", has_text="Foxes").locator("b")
    expect(foxes_area).not_to_have_text(base_area)
    for phone in phones:
        phone.connected()
    expect(ben.page.locator("#leaders li").first).to_contain_text("Foxes")
    assert call(desk, "GET", f"matches/{slug}")["ends_at"] == ends_at
    end = datetime.fromisoformat(ends_at).timestamp()
    wait_for(lambda: abs(time.time() + seconds_on(dee.page) - end) <= 3, what="the right clock")

    ben.place(*towards_the_middle(ben, (-170, 0))[0])
    expect(desk.locator("#worries")).to_contain_text(f"{HOSTILE} (Owls): Off the field")

    desk.get_by_label("Message to all").fill("Mind the <i>pond</i>")
    press(desk, "Send")
    expect(cho.notices).to_contain_text("Mind the <i>pond</i>")
    assert not re.search("Aki|pond", watcher.content())
    look_at(watcher)

    press(desk, "Pause")
    expect(aki.status).to_contain_text("Paused")
    left = seconds_on(aki.page)
    press(desk, "Add 5 minutes")
    expect(aki.page.locator("#clock")).to_have_text("{}:{:02}".format(*divmod(left + 300, 60)))
    press(desk, "Resume")
    aki.page.reload()
    expect(aki.status).to_contain_text("On your land")

    desk.get_by_role("button", name="Dee").click()
    press(desk, "Remove from the match")
    expect(dee.status).to_contain_text("You are no longer in this match")

    # Afterwards.
    press(desk, "End now")
    expect(desk.locator("#ending")).to_be_visible()
    expect(desk.locator(".pin.mate", has_text="Aki")).to_be_attached()
    desk.get_by_role("link", name="See the results").click()
    aki.press("See the results")
    for page in (desk, watcher, aki.page):
        expect(page.locator("#winner")).to_have_text("Winner: Foxes")
        expect(page.locator("#team-figures tbody tr")).to_have_count(2)
    expect(desk.locator("#player-figures tbody tr").first).to_contain_text("Aki")
    assert "Aki" not in watcher.content()
    look_at(aki.page)

    desk.get_by_role("slider", name="Time-lapse").press("Home")
    expect(desk.locator("#scores li", has_text="Foxes").locator("b")).to_have_text(base_area)
    desk.get_by_role("slider", name="Time-lapse").press("End")
    expect(desk.locator("#scores li", has_text="Foxes").locator("b")).not_to_have_text(base_area)
    with desk.expect_download() as saved:
        press(desk, "Save a picture")
    picture = Image.open(saved.value.path()).convert("RGB").crop((0, 0, 1000, 1000))
    pixels = {"#{:02x}{:02x}{:02x}".format(*colour): count for count, colour in picture.getcolors(10**6)}
    assert pixels[foxes["colour"]] > pixels[owls["colour"]] > 0
    with desk.expect_download() as saved:
        desk.get_by_role("link", name="CSV").click()
    rows = csv.reader(io.StringIO(Path(saved.value.path()).read_text("utf-8-sig")))
    assert {"Aki", f"'{HOSTILE}"} <= {cell for row in rows for cell in row}

    # Play again takes everybody along: from the results, from the map and from the projector.
    press(desk, "Play again")
    for page in (desk, aki.page, cho.page, watcher):
        expect(page.locator("#clock-label")).to_have_text("Not started")
    expect(desk.locator(".roster li")).to_have_count(3)

    desk.goto(f"/matches/{slug}")
    expect(desk.locator("#winner")).to_have_text("Winner: Foxes")
    press(desk, "Delete the guests now")
    expect(desk.locator("#retention")).to_have_text("The guests and all positions have been deleted.")
    expect(desk.locator("#players")).to_be_hidden()
    expect(desk.locator("#scores li").first).to_contain_text("Foxes")


def test_a_regular_plays_triangles_on_a_drawn_field_from_one_phone(new_page, stack):
    phone = PlainPhone(new_page(at=PARK, **NO_WORKER), PARK)
    page = sign_up(phone.page, "captain", then="/matches/new")
    page.get_by_label("Name of the match").fill("Club night")
    page.get_by_label("Triangles").check()
    phone.press("Draw corners")
    phone.press("Make the match")
    expect(page.get_by_role("alert")).to_contain_text("at least three corners")
    for x, y in ((60, 30), (330, 30), (330, 310), (30, 310)):
        page.locator("#map").tap(position={"x": x, "y": y})
    look_at(page)
    phone.press("Make the match")

    phone.press("Start at…")
    phone.press("Save")
    expect(page.locator("#clock-label")).to_have_text("until the start")
    assert 500 < seconds_on(page) <= 600
    look_at(page)
    phone.press("Call off the start")
    expect(page.locator("#clock-label")).to_have_text("Not started")

    slug = page.url.rpartition("/")[2]
    match = call(page, "GET", f"matches/{slug}")
    assert len(match["field"]) == 4
    team = match["teams"][0]
    phone.origin = (team["base"]["lat"], team["base"]["lng"])
    phone.place(0, 0)
    page.goto(f"/join/{team['code']}")
    join(phone, "Cap").connected().press("I am ready")
    call(page, "POST", f"matches/{slug}/start")
    phone.press("Set P1", then="Set P2")
