"""A warning of fading and a season's end, as a player meets them."""

from playwright.sync_api import expect

from tests.support.stack import wait_for

from .phones import founder

ORIGIN = (59.3293, 18.0686)
SET_UP = """
from territory.models import World
World(slug="league", name="League").save()
"""
NEGLECT = """
from datetime import timedelta
from django.utils import timezone
from territory.seasons.fading import queue_fading
from territory.seasons.models import LastVisit
LastVisit.objects.filter(world__slug="league").update(seen_at=timezone.now() - timedelta(days=36))
queue_fading()
"""
END = """
from django.utils import timezone
from territory.models import World
World.objects.filter(slug="league").update(season_ends_at=timezone.now())
"""
COLOURS_IN_THE_MIDDLE = """(canvas) => {
    const { width, height } = canvas;
    const { data } = canvas.getContext("2d").getImageData(width / 2 - 8, height / 2 - 8, 16, 16);
    return new Set(new Uint32Array(data.buffer)).size;
}"""


def test_a_warning_is_shown_at_every_visit_and_a_season_ends_in_the_archive(stack, new_page):
    stack.shell(SET_UP)
    ida = founder(new_page, "ida", ORIGIN, world="league")
    page = ida.page
    stack.shell(NEGLECT)
    ida.was_told("Some of your land is about to fade")
    page.goto("/account")
    page.goto("/play/league#16/10/10")
    ida.press("Show")
    expect(ida.owner_at(0, 0)).to_contain_text("idaLand")

    stack.shell(END)
    ida.was_told("Season 1 is over, and your rank is 1")
    expect(page.locator("#own-area")).to_have_text("0 m²")
    page.locator("[data-opens-menu]").first.click()
    page.get_by_role("link", name="Seasons and fading").click()
    page.get_by_role("link", name="Season 1").click()
    expect(page.get_by_role("row").last).to_contain_text("ida")
    wait_for(lambda: 'id="map"' in page.request.get(page.url).text(), what="the map to be drawn", pause=0.5)
    page.reload()
    expect(page.locator("#map")).to_have_attribute("aria-busy", "false")
    wait_for(lambda: page.locator("#map canvas").evaluate(COLOURS_IN_THE_MIDDLE) > 1, what="the pattern")
    page.locator("#map").click()
    expect(page.locator(".leaflet-popup")).to_contain_text("ida")
