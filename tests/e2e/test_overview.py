"""Land on a map that is zoomed far out."""

from urllib.parse import parse_qs, urlsplit

from tests.e2e.phones import founder
from tests.support.stack import wait_for

MOOR = (54.3712, -0.9024)
# The admin's maps have none.
DROP_TOKEN = """
addEventListener("DOMContentLoaded", () => document.querySelector("meta[name=csrf-token]")?.remove())"""
PAINTED_SAMPLES = """() => [...document.querySelectorAll(".overview img")].map((image) => {
    const pen = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext("2d");
    pen.drawImage(image, 0, 0);
    const { data } = pen.getImageData(0, 0, image.naturalWidth, image.naturalHeight);
    return data.filter((value, index) => index % 4 === 3 && value).length;
})"""


def test_a_wide_view_gets_all_its_tiles_in_one_request(new_page):
    founder(new_page, "far-sighted", MOOR)
    page, asked = new_page(), []
    page.on("request", lambda request: "/hexes/tiles" in request.url and asked.append(request.url))

    def shows_land():
        page.goto("about:blank")
        asked.clear()
        page.goto(f"/play/hexes#11/{MOOR[0]}/{MOOR[1]}")
        page.wait_for_selector(".overview img.leaflet-tile-loaded")
        page.wait_for_selector(".overview img:not(.leaflet-tile-loaded)", state="detached")
        return any(page.evaluate(PAINTED_SAMPLES))

    page.add_init_script(DROP_TOKEN)
    wait_for(shows_land, what="the base to be painted", pause=1)
    (url,) = asked
    (names,) = parse_qs(urlsplit(url).query)["at"]
    assert len(names.split(",")) == page.locator(".overview img").count() > 4
