"""Looking at a large world of broken land: the server's share, and the page's."""

import time
from contextlib import contextmanager
from itertools import batched
from math import cos, radians
from statistics import mean, median

import h3.api.basic_int as h3
import httpx
import numpy as np
import orjson
import uvloop
from playwright.sync_api import sync_playwright
from websockets.asyncio.client import connect

from . import Row, server  # isort: skip  (server sets Django up)

from config.launcher import chromium
from territory.games.hexes import places
from territory.overview.mercator import BASE_ZOOM, squares_in
from territory.overview.pyramid import repaint
from territory.overview.views import TILES_AT_ONCE
from territory.rules import hexes
from tests.support.sockets import CountingConnection

from .clients import view_round
from .shapes import CENTRE

SCREENS = {"phone": (390, 844), "full HD": (1920, 1080)}
# Every cell is dealt at random to one of this many sides of its neighbourhood.
SIDES_IN_A_PARCEL = 24


def speckled_world(cells, sides):
    world, random = server.new_world(), np.random.default_rng(6)
    centre = hexes.parcel_of(hexes.cell_at(*CENTRE, 11))
    parcels = h3.grid_disk(centre, 40)[: -(-cells // 2401)]
    gifts = []
    for index, parcel in enumerate(parcels):
        dealt = random.integers(SIDES_IN_A_PARCEL, size=2401)
        for local in range(SIDES_IN_A_PARCEL):
            mask = int.from_bytes(np.packbits(dealt == local, bitorder="little").tobytes(), "little")
            gifts.append((parcel, mask, sides[(index * len(sides) // len(parcels) + local) % len(sides)]))
    server.give(world, gifts)
    repaint(world, {square for parcel in parcels for square in squares_in(places.box_of(parcel))})
    return world


class Viewer(CountingConnection):
    """Asks for a view as the page does: areas over the socket, or tiles if the view is too wide for that."""

    async def look(self, box):
        await self.send(orjson.dumps({"type": "view", **box._asdict()}), text=True)
        answer = orjson.loads(await self.recv())
        for _ in answer["areas"]:
            await self.recv()
        return answer["live"]

    async def view(self, http, world, zoom, screen):
        metres_a_pixel = 156_543 * cos(radians(CENTRE[0])) / 2**zoom
        box = view_round(CENTRE, [min(pixels * metres_a_pixel / 2, 4_000_000) for pixels in screen])
        start, self.received = time.perf_counter(), 0
        if not await self.look(box):
            names = [f"{z}/{x}/{y}" for z, x, y in squares_in(box, min(zoom, BASE_ZOOM))]
            for some in batched(names, TILES_AT_ONCE, strict=False):
                tiles = await http.get(f"/api/v1/worlds/{world.slug}/tiles", params={"at": ",".join(some)})
                assert len(tiles.json()["tiles"]) == len(some)
                self.received += tiles.num_bytes_downloaded
        spent, size = time.perf_counter() - start, self.received
        # Looking away empties the server's rooms, so the next view is read from the database again.
        await self.look(view_round(CENTRE, (1e6, 1e6)))
        return spent, size


async def views(stack, worlds):
    """For each zoom and screen: the large world's time and bytes, and the small one's time."""
    urls = [f"{stack.ws_url}/ws/worlds/{world.slug}" for world in worlds]
    viewers = [await connect(url, create_connection=Viewer, proxy=None) for url in urls]
    pairs, found = list(zip(viewers, worlds, strict=True)), {}
    async with httpx.AsyncClient(base_url=stack.url) as http:
        for name, screen in SCREENS.items():
            for zoom in range(2, 20):
                runs = [
                    [await viewer.view(http, world, zoom, screen) for viewer, world in pairs]
                    for _ in range(5)
                ]
                large, small = (median(spent for spent, _ in column) for column in zip(*runs, strict=True))
                found[f"zoom {zoom}, {name}"] = large, small, runs[0][0][1]
    for viewer in viewers:
        await viewer.close()
    return found


TIME_FRAMES = """() => {
  window.frames_ = [];
  let last = performance.now();
  const tick = (now) => { window.frames_.push(now - last); last = now; requestAnimationFrame(tick); };
  requestAnimationFrame((now) => { last = now; requestAnimationFrame(tick); });
}"""


@contextmanager
def phone():
    with sync_playwright() as playwright:
        # No base map: no other host's name resolves.
        flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        browser = playwright.chromium.launch(executable_path=chromium.find(), args=flags)
        size = dict(zip(("width", "height"), SCREENS["phone"], strict=True))
        yield browser.new_context(
            viewport=size, is_mobile=True, has_touch=True, service_workers="block"
        ).new_page()
        browser.close()


def drag(devtools, right, down, steps=40):
    """A finger's way through the middle of the screen, at about 600 pixels a second."""
    for step in range(steps + 1):
        finger = {"x": 195 + right * (step / steps - 0.5), "y": 380 + down * (step / steps - 0.5)}
        kind = "touchMove" if step else "touchStart"
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def pan(stack, world, zoom):
    """The percentage of slow frames while a finger drags the map, and the bytes of the first load."""
    with phone() as page:
        devtools, loaded = page.context.new_cdp_session(page), []
        devtools.send("Network.enable")
        devtools.on("Network.loadingFinished", lambda event: loaded.append(event["encodedDataLength"]))
        page.goto(f"{stack.url}/play/{world.slug}#{zoom}/{CENTRE[0]}/{CENTRE[1]}", wait_until="networkidle")
        page.wait_for_timeout(2000)
        first_load, before = sum(loaded), page.url
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.evaluate(TIME_FRAMES)
        for right, down in [(0, -400)] * 4 + [(-300, 0)] * 4 + [(200, 300)] * 4:
            drag(devtools, right, down)
        frames = page.evaluate("window.frames_")
        page.wait_for_timeout(1000)
        assert page.url != before, "The map did not move."
    return 100 * mean(frame >= 33 for frame in frames), first_load


def rows():
    sides = [player.side for player in server.new_players(10_000)]
    large, small = speckled_world(10_000_000, sides), speckled_world(1_000_000, sides[:1000])
    server.analyse()
    with server.serving() as stack:
        found = uvloop.run(views(stack, [large, small]))
        where = max(found, key=lambda view: found[view][0] / found[view][1])
        work = f"Uncached viewport among 10,000,000 cells and 10,000 sides, worst ratio ({where})"
        yield Row(work, *found[where][:2], "a world a tenth that size", at_most=2)
        where = max(found, key=lambda view: found[view][0])
        yield Row(f"… the slowest ({where})", found[where][0], 0.1, "the limit", at_most=1)
        where = max(found, key=lambda view: found[view][2])
        yield Row(
            f"… the largest answer ({where})", found[where][2] / 1000, 300, "the limit", at_most=1, unit="kB"
        )
        for zoom in 16, 15, 14, 11:
            slow, size = pan(stack, large, zoom)
            work = f"Panning it at zoom {zoom}, phone size, CPU slowed 4×: frames of 33 ms or more"
            yield Row(work, slow, 5, "the limit", at_most=1, unit="%")
            if zoom == 16:
                yield Row(
                    "The map page's first load, compressed",
                    size / 1000,
                    300,
                    "the limit",
                    at_most=1,
                    unit="kB",
                )
