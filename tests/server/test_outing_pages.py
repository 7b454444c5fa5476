"""The finish screen, the list of outings, and the doorsteps on the privacy page."""

import html
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from config.lib.units import spell_area
from territory.models import World
from tests.support.people import browser_of
from tests.support.playing import PARK, moved, play_queued, square, track
from trails.logbook import pages
from trails.privacy import retention


def go_out(person, world, corners, **options):
    """The outing's page. Its land is not yet counted."""
    assert person.send(world, track(corners, **options)).status_code == 202
    return person.api.post(f"/api/v1/worlds/{world.slug}/outings/end").json()["url"]


def read(person, path, **query):
    response = browser_of(person.player).get(path, query)
    assert response.status_code == 200
    return html.unescape(response.text)


def figure(page, name):
    found = re.search(f'id="{name}">([^<]*)<', page)
    return found and found[1]


def details(person, world, path):
    return person.api.get(f"/api/v1/worlds/{world.slug}{path.rstrip('/')}").json()


def test_the_screen_waits_for_the_land_and_then_gives_the_figures(hexes_world, ana):
    path = go_out(ana, hexes_world, square(PARK, 895), speed=3)
    waiting = read(ana, path)
    assert "Counting your land" in waiting
    assert figure(waiting, "gained") is None
    assert "No new land" not in waiting

    play_queued()
    page = read(ana, path)
    assert "Counting your land" not in page
    assert figure(page, "gained") == "+" + spell_area(ana.me(hexes_world)["area_m2"])
    assert [figure(page, name) for name in ("distance", "time", "pace")] == ["3.6 km", "20:00", "5:35"]
    assert "Where you started and finished" in page


def test_the_same_loop_again_says_why_it_gained_nothing_and_what_was_ignored(hexes_world, ana):
    go_out(ana, hexes_world, square(PARK, 900), ending=timezone.now() - timedelta(hours=1))
    play_queued()
    fixes = track(square(PARK, 900))
    fixes[100]["accuracy"] = 400
    ana.send(hexes_world, fixes)
    path = ana.api.post("/api/v1/worlds/hexes/outings/end").json()["url"]
    play_queued()
    page, known = read(ana, path), details(ana, hexes_world, path)
    assert figure(page, "gained") is None
    assert known["why"]["message"] in page
    assert known["renewed_m2"] > 500_000
    assert figure(page, "renewed") == spell_area(known["renewed_m2"])
    assert "The position was not accurate enough." in page


@pytest.mark.parametrize(("seconds", "shown"), [(59.6, "1:00"), (3599, "59:59"), (3753, "1:02:33")])
def test_times_read_as_on_a_watch(seconds, shown):
    assert pages._clock(timedelta(seconds=seconds)) == shown


def test_the_list_has_my_outings_of_all_worlds_newest_first_and_nobody_elses(
    hexes_world, ana, ben, monkeypatch
):
    monkeypatch.setattr(pages, "PAGE_SIZE", 2)
    assert "No outings yet" in read(ana, "/outings/")
    triangles, way = World.objects.get(slug="triangles"), [PARK, moved(PARK, 900)]
    oldest, middle, newest = (
        go_out(ana, world, way, ending=timezone.now() - timedelta(hours=hours))
        for world, hours in [(hexes_world, 3), (triangles, 2), (hexes_world, 1)]
    )
    bens = go_out(ben, hexes_world, way)
    play_queued()

    def listed(**query):
        return re.findall(r'href="(/outings/\d+/)"', read(ana, "/outings/", **query))

    assert listed() == listed(page="x") == [newest, middle]
    assert listed(page=2) == listed(page=10**30) == [oldest]
    assert figure(read(ana, middle), "distance") == "900 m"
    assert browser_of(ana.player).get(bens).status_code == 404

    World.objects.filter(slug="triangles").update(private=True)
    assert listed() == [newest, oldest]
    assert browser_of(ana.player).get(middle).status_code == 404


def test_the_figures_outlast_the_route(hexes_world, ana, monkeypatch):
    path = go_out(ana, hexes_world, square(PARK, 900))
    play_queued()
    later = timezone.now() + timedelta(days=31)
    monkeypatch.setattr(timezone, "now", lambda: later)
    retention.forget_old()
    monkeypatch.undo()
    page = read(ana, path)
    assert "The route is no longer kept" in page
    assert figure(page, "distance") == "3.6 km"


def test_the_privacy_page_lists_my_doorsteps_alone(hexes_world, ana, ben):
    go_out(ana, hexes_world, [PARK, moved(PARK, 2000)])
    listed = re.findall(r'data-doorstep="(\d+)"', read(ana, "/account/privacy"))
    assert listed == [str(doorstep.pk) for doorstep in ana.player.doorsteps.all()]
    assert len(listed) == 2
    assert "You have none yet" in read(ben, "/account/privacy")
