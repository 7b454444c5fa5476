import html
import re

from territory.rankings import feed
from tests.support.people import browser_of, refusal
from tests.support.playing import PARK, moved
from tests.support.rivalry import cut


def read(person, world, **query):
    return person.api.get(f"/api/v1/worlds/{world.slug}/feed", query).json()


def test_what_happened_since_the_last_look(world, ana, ben, cy):
    ana.does(world, "found", PARK)
    browser, page = browser_of(ana.player), f"/play/{world.slug}/feed"
    assert "You founded a base" in browser.get(page).text
    assert "Nothing has happened" in browser.get(page).text

    cut(world, ana, ben, PARK)
    news = read(ana, world)
    assert news["away"] == {"events": 1, "gained_m2": 0, "lost_m2": 0, "cuts": 1}
    latest, founding = news["entries"]
    assert (latest["new"], founding["new"]) == (True, False)
    assert latest["message"].startswith("ben cut your")
    assert latest["url"] == f"/play/{world.slug}#16/{latest['lat']:.5f}/{latest['lng']:.5f}"
    assert f'href="{latest["url"]}"' in browser.get(page).text
    assert read(ana, world)["away"]["events"] == 0
    assert read(cy, world)["entries"] == []


def test_gains_and_losses_are_summed_over_all_pages(practice_world, ana, ben, monkeypatch):
    monkeypatch.setattr(feed, "PAGE_SIZE", 2)
    ana.does(practice_world, "found", PARK)
    base = ana.me(practice_world)["area_m2"]
    ben.does(practice_world, "found", moved(PARK, 150), moved(PARK, -150))
    first = read(ana, practice_world)
    second = read(ana, practice_world, before=first["before"])
    kinds = [[entry["kind"] for entry in page["entries"]] for page in (first, second)]
    assert kinds == [["land_lost", "land_lost"], ["founded"]]
    assert second["before"] is None
    assert first["away"]["gained_m2"] == base
    assert abs(base - first["away"]["lost_m2"] - ana.me(practice_world)["area_m2"]) <= 2


def test_older_news_is_still_new_after_the_first_page_was_read(practice_world, ana, monkeypatch):
    monkeypatch.setattr(feed, "PAGE_SIZE", 1)
    ana.does(practice_world, "found", PARK, moved(PARK, 900))
    browser, page = browser_of(ana.player), "/play/practice/feed"
    first = browser.get(page)
    older = browser.get(page + html.unescape(re.search(r'href="(\?before[^"]+)"', first.text)[1]))
    assert [entry["new"] for entry in older.context["entries"]] == [True]
    assert older.context["away"] == first.context["away"]
    assert browser.get(page).context["away"]["events"] == 0
    assert browser.get(page, {"seen": "x"}).status_code == 400


def test_the_bookmark_moves_forward_and_never_past_the_present(practice_world, ana):
    route = "/api/v1/worlds/practice/feed"
    ana.does(practice_world, "found", PARK, moved(PARK, 900))
    first = read(ana, practice_world)["entries"][-1]["id"]
    for seen in 2**62, first:
        assert ana.api.post(route, {"seen": seen}).status_code == 204
    ana.does(practice_world, "found", moved(PARK, 1800))
    assert [entry["new"] for entry in read(ana, practice_world)["entries"]] == [True, False, False]
    assert refusal(ana.api.post(route, {"seen": "x"})) == (400, "invalid")
    assert refusal(ana.api.get(route, {"before": "x"})) == (400, "invalid")
