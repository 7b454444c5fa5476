"""The main journeys in Firefox and in WebKit, the engine of every browser on an iPhone."""

import io
from datetime import UTC, datetime, timedelta

import pytest
from PIL import Image
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By

from territory.rules.walking.fixes import Fix
from tests.support.playing import moved, square, track
from tests.support.samples import gpx
from tests.support.stack import Stack

from . import engines
from .phones import OVER_THE_LAND, PASSWORD, SET_OPACITY

pytestmark = pytest.mark.slow

TOWNS = {"firefox": (48.2, 16.37), "webkit": (50.08, 14.42)}
# WebDriver cannot move a device, so this stands in for its receiver. `report` gives the page a position.
RECEIVER = """(first) => {
    const watchers = new Map();
    let last = first, count = 0;
    const position = ({ lat, lng, accuracy, time }) =>
        ({ coords: { latitude: lat, longitude: lng, accuracy }, timestamp: Date.parse(time) });
    window.report = (fix) => watchers.forEach((found) => found(position((last = fix))));
    navigator.geolocation.clearWatch = (id) => watchers.delete(id);
    navigator.geolocation.watchPosition = (found) => {
        queueMicrotask(() => found(position(last))); // A timer might fire after the test's next report.
        watchers.set(++count, found);
        return count;
    };
}"""
# The map page's script throws on any other page.
RUN_OUT_OF_PLACE = """() => document.head.append(
    Object.assign(document.createElement("script"), { type: "module", src: "/static/js/play/main.js" }))"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """With no base map, since Selenium cannot answer in a third party's place."""
    data = tmp_path_factory.mktemp("engines") / "data"
    # This is also the run that makes a first start as a new host does.
    with Stack(data, env={"JINTORI_TILE_URL": ""}, from_nothing=True) as running:
        yield running


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def engine(request):
    return request.param


@pytest.fixture(scope="module")
def log(engine, tmp_path_factory):
    return tmp_path_factory.mktemp(engine) / "console.log"


@pytest.fixture(scope="module")
def driver(engine, log):
    """Started once, since that takes as long as a test."""
    with getattr(engines, engine)(log) as browser:
        yield browser


@pytest.fixture
def window(driver, server, log):
    """With nobody logged in. In Firefox the test fails if a page throws."""
    size, logged_before = driver.get_window_size(), len(log.read_text())
    yield (window := engines.Window(driver, server.url))
    window.goto("/accounts/logout/")
    driver.delete_all_cookies()
    driver.set_window_size(size["width"], size["height"])
    assert [line for line in log.read_text()[logged_before:].splitlines() if engines.FAULT.search(line)] == []


def sign_up(window, name):
    window.goto("/")
    window.press("Sign up and start")
    window.fill(username=name, password1=PASSWORD)
    window.press("Sign up", "button")
    window.see("#own-name", name)
    window.see("#link[data-state=open]")
    assert not window.shown(".too-old")


def is_painted(window, without=OVER_THE_LAND):
    """Whether the middle of the map shows a side's colour: the bare ground is nearly grey."""
    # Found in the page, since WebKit's driver garbles a list of elements.
    window.run(f"(selector) => ({SET_OPACITY})(document.querySelectorAll(selector), 0)", without)
    box = window.run("(map) => map.getBoundingClientRect().toJSON()", window.see("#map"))
    x, y = box["x"] + box["width"] // 2, box["y"] + box["height"] // 2
    # Of the whole window, since WebKit's picture of a single element is not what the screen shows.
    shot = Image.open(io.BytesIO(window.browser.get_screenshot_as_png())).convert("RGB")
    colours = shot.crop((x - 80, y - 80, x + 80, y + 80)).getcolors(200 * 200)
    return sum(count for count, colour in colours if max(colour) - min(colour) > 25) > 400


def test_a_newcomer_signs_up_and_wins_land_with_an_outing(window, engine):
    door = TOWNS[engine]
    sign_up(window, f"{engine}_runner")
    first, *others = track(square(door, 900), speed=5, spacing=50)
    window.run(RECEIVER, first)
    window.press("Start")
    window.see("#outing-distance", "0.00")
    window.run("(fixes) => fixes.forEach(report)", others)
    window.see("#outing-distance", "3.60")
    window.see("#hint", "Finish now")
    window.press("Finish")
    window.see("#gained", r"\+(8\d|9[01])(\.\d)? ha")  # 81 to 90, as the doorstep happens to lie.
    window.see("#distance", "3.6 km")
    window.until(lambda: is_painted(window, without=".way"), "the gain to be drawn")
    window.see("#reveal").click()
    window.see(".doorstep")

    for zoom in (16, 12):  # Cells are painted by the page, and from afar by the server.
        window.goto("/outings/")
        window.see(".logbook li", "3.6 km")
        window.goto("/play/hexes#{}/{}/{}".format(zoom, *moved(door, 500, 500)))
        window.until(lambda: is_painted(window), f"the land to be painted at zoom {zoom}")


def test_a_recording_is_uploaded(window, engine, tmp_path):
    sign_up(window, f"{engine}_sender")
    run = track(square(moved(TOWNS[engine], 5000), 1200), ending=datetime.now(UTC) - timedelta(hours=1))
    fixes = [
        Fix(lat=one["lat"], lng=one["lng"], time=datetime.fromisoformat(one["time"]).timestamp())
        for one in run
    ]
    (file := tmp_path / "Morning run.gpx").write_bytes(gpx(fixes))
    window.goto("/play/hexes/uploads")
    window.browser.find_element(By.CSS_SELECTOR, "[type=file]").send_keys(str(file))
    window.see("#gained", r"\+1\.\d+ km²")
    window.see(".way")


def test_an_administrator_edits_a_world_and_clears_a_triangle(window, engine, server):
    name = f"{engine}_host"
    sign_up(window, name)
    server.shell(f"""
from players.models import Player
Player.objects.filter(username={name!r}).update(is_superuser=True, is_staff=True)""")
    view = "#17/{}/{}".format(*TOWNS[engine])
    window.goto(f"/play/triangles{view}")
    window.run(RECEIVER, track([TOWNS[engine]])[0])
    window.press("Found a base")
    window.press("Found it here")
    window.see("#actions button", "Set P1")

    window.browser.set_window_size(1100, 850)
    window.goto("/admin/")
    window.press("Worlds")
    window.press("Triangles", "#result_list a")
    window.see(".leaflet-container")
    window.fill(description=f" Saved in {engine}.")
    window.see("[name=_continue]").click()
    window.see(".messagelist", "changed successfully")
    assert f"Saved in {engine}." in window.see("[name=description]").get_property("value")

    window.goto(f"/admin/moderation/edit/map/triangles/{view}")
    window.until(lambda: is_painted(window), "the base to be painted")
    window.press("Clear land")
    window.press("Draw a box")
    for offset in (-120, 120):
        ActionChains(window.browser).move_to_element_with_offset(
            window.see("#map"), offset, offset
        ).click().perform()
    window.see("#result", name)
    window.fill(reason="A school")
    window.press("Apply")
    window.see("#edits li", "A school")
    window.until(lambda: not is_painted(window), "the base to go")


def test_a_page_that_throws_is_noticed(server, tmp_path):
    """Or the console's wording may have changed, and the tests above would hear nothing."""
    log = tmp_path / "console.log"
    with engines.firefox(log) as browser:
        window = engines.Window(browser, server.url)
        window.goto("/")
        window.run(RUN_OUT_OF_PLACE)
        window.until(lambda: engines.FAULT.search(log.read_text()), "the console to tell")
