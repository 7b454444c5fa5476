"""Home, progress, units and what links unfold into."""

import html
import io
import re
from datetime import date, timedelta

import pytest
from django.utils import timezone
from PIL import Image

from clans import joining
from config.lib import units
from territory.live.news import worded
from territory.models import Event, World
from territory.rankings.totals import publish_distances
from tests.support.moderating import Moderator
from tests.support.people import browser_of
from tests.support.playing import PARK, moved, square
from tests.support.triangles import claim
from trails.outings.models import Outing
from trails.progress.badges import badges_of
from trails.progress.efforts import Effort, efforts_of
from trails.progress.goals import week_of_clan
from trails.progress.models import Goal
from trails.progress.weeks import longest_streak, streak, weeks_lived, weeks_of

LOOP = square(PARK, 1200)
MONDAY = date(2026, 1, 5)


def ago(**time):
    return timezone.now() - timedelta(**time)


def read(person, path):
    response = browser_of(person.player).get(path)
    assert response.status_code == 200
    return html.unescape(response.text)


def earned(person):
    efforts = efforts_of(person.player)
    return {badge.key for badge in badges_of(efforts, weeks_lived(person.player, efforts)) if badge.earned}


def unfolded(client, path):
    return dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', client.get(path).text))


@pytest.mark.parametrize(
    ("days_out", "goals", "today", "streaks"),
    [
        ([], [], 0, (0, 0)),
        ([0, 0], [], 3, (0, 0)),  # Twice in a day is one day.
        ([0, 6], [], 13, (1, 1)),  # The week under way breaks nothing,
        ([0, 6], [], 14, (0, 1)),  # until it is over.
        ([0, 1, 7, 8, 21, 22], [], 22, (1, 2)),
        ([0, 1, 7, 8], [(7, "days", 3)], 9, (1, 1)),  # A higher goal leaves the past alone.
        ([0, 1, 7], [(7, "distance", 5050)], 9, (2, 2)),
        ([0, 1, 7], [(7, "distance", 5100)], 9, (1, 1)),
    ],
)
def test_streaks(days_out, goals, today, streaks):
    efforts = [Effort(0, MONDAY + timedelta(day), 5000, 0, 0, 0) for day in days_out]
    kept = [Goal(since=MONDAY + timedelta(day), measure=kind, amount=amount) for day, kind, amount in goals]
    weeks = weeks_of(efforts, kept, MONDAY + timedelta(today))
    assert (streak(weeks), longest_streak(weeks)) == streaks


@pytest.mark.parametrize(
    ("key", "needed", "figures"),
    [
        ("explorer", 10, {"gained_m2": 1}),
        ("keeper", 5, {"renewed_m2": 1}),
        ("challenger", 1, {"taken_m2": 1}),
        ("far", 10, {"metres": 10_000}),
        ("realm", 20, {"gained_m2": 500_000}),
        ("regular", 8, {}),
        ("seasoned", 24, {}),
    ],
)
def test_a_badge_is_earned_by_the_outing_that_completes_its_task(key, needed, figures):
    days = [MONDAY + timedelta(weeks=number // 2, days=number % 2) for number in range(needed)]
    efforts = [Effort(0, day, 500, 0, 0, 0)._replace(**figures) for day in days]

    def has_it(done):
        badges = badges_of(done, weeks_of(done, [], days[-1]))
        return key in {badge.key for badge in badges if badge.earned}

    assert (has_it(efforts[:-1]), has_it(efforts)) == (False, True)


def test_the_longest_outing_and_the_largest_gain_are_bests_of_their_own(hexes_world, ana):
    wide = ana.goes_out(hexes_world, LOOP, ending=ago(hours=3))
    long = ana.goes_out(hexes_world, [moved(PARK, 5000), moved(PARK, 11_000)], ending=ago(hours=1))
    page = read(ana, "/progress")
    assert f'/{long["id"]}/"><b id="longest">{units.spell_distance(6000)}<' in page
    assert f'/{wide["id"]}/"><b id="largest">{units.spell_area(wide["gained_m2"])}<' in page


def test_deleting_and_rolling_back_correct_progress(hexes_world, ana):
    wide = ana.goes_out(hexes_world, LOOP, ending=ago(hours=3))
    small = ana.goes_out(hexes_world, square(moved(PARK, 5000), 700), ending=ago(hours=1))
    assert [round(one.gained_m2) for one in efforts_of(ana.player)] == [wide["gained_m2"], small["gained_m2"]]
    assert earned(ana) == {"first", "wide"}
    ana.api.delete(f"/api/v1/worlds/hexes/outings/{wide['id']}")
    assert earned(ana) == {"first"}
    Moderator().edits(hexes_world, "roll_back", player=ana.player.pk, days=1)
    assert (efforts_of(ana.player), earned(ana)) == ([], set())


def test_a_walk_counts_once_in_all_worlds_and_not_at_all_in_practice(hexes_world, practice_world, ana):
    ana.goes_out(practice_world, LOOP, ending=ago(hours=3))
    assert (Outing.objects.count(), efforts_of(ana.player)) == (1, [])
    done = [ana.goes_out(world, LOOP, ending=ago(hours=1)) for world in World.objects.filter(practice=False)]
    (effort,) = efforts_of(ana.player)
    assert len(done) == 2
    assert (round(effort.metres), round(effort.gained_m2)) == (done[0]["metres"], done[0]["gained_m2"])


def test_a_triangle_counts_for_the_outing_in_which_it_was_closed(ana):
    world = World.objects.get(slug="triangles")
    world.max_speed_kmh = None
    world.save()
    ana.does(world, "found", PARK)
    ana.run(world, LOOP)
    claim(ana, world, PARK, moved(PARK, 400), moved(PARK, 0, 400))
    done = ana.finish(world)
    assert round(efforts_of(ana.player)[0].gained_m2) == done["gained_m2"] > 50_000


@pytest.mark.parametrize("amount", ["8", "2.5", "0", "nan", ""])
def test_a_goal_that_makes_no_sense_is_refused(ana, amount):
    response = browser_of(ana.player).post("/progress", {"measure": "days", "amount": amount})
    assert (response.status_code, "errorlist" in response.text, Goal.objects.count()) == (400, True, 0)


def test_a_clans_goal_moves_only_with_the_published_distance(hexes_world, ana, ben):
    clan = ana.forms_clan_with(ben)
    browser_of(ana.player).post(f"/clans/{clan.pk}/goal", {"distance": 3})
    ben.goes_out(hexes_world, LOOP)
    assert week_of_clan(clan, ana.player)[1:] == (0, 3000)
    publish_distances()
    outing = Outing.objects.get()
    assert week_of_clan(clan, ana.player).metres == outing.public_metres < outing.metres
    assert "Goal met" in read(ana, f"/clans/{clan.pk}")
    assert "Goal met" in read(ana, "/")


def test_home_and_the_map_follow_the_world_that_is_played(ana):
    assert "Press Start" in read(ana, "/")
    triangles = World.objects.get(slug="triangles")
    ana.does(triangles, "found", PARK)
    page = read(ana, "/?world=hexes")
    assert 'href="/play/triangles"' in page
    assert not re.search("/play/(hexes|practice)", page)
    assert browser_of(ana.player).get("/play")["Location"] == "/play/triangles"


def test_a_guest_has_no_places(ana):
    assert 'class="places"' in read(ana, "/worlds")
    ana.player.is_guest = True
    ana.player.save()
    assert 'class="places"' not in browser_of(ana.player).get("/worlds", follow=True).text


def test_miles_reach_pages_reasons_and_news_and_no_other_reader(hexes_world, ana):
    done = ana.goes_out(hexes_world, square(PARK, 895), speed=3)
    browser = browser_of(ana.player)
    assert browser.post("/account/units", {"units": "leagues"}).status_code == 400
    browser.post("/account/units", {"units": "mi"})
    page = browser.get(f"/outings/{done['id']}/").text
    assert re.findall('id="(?:distance|pace)">([^<]*)', page) == ["2.2 mi", "8:59"]
    assert "656 ft" in ana.api.post("/api/v1/worlds/triangles/outings/end").text
    assert " ac" in worded(list(Event.objects.filter(kind="captured")), ana.player.pk)[0]["message"]
    assert units.spell_distance(1609) == "1.6 km"


def test_links_unfold_with_public_land_alone(hexes_world, ana, client):
    clan = ana.forms_clan_with()
    assert unfolded(client, "/play/hexes")["image"].endswith("app-512.png")
    ana.goes_out(hexes_world, LOOP)
    link = joining.invite(ana.player, clan.pk)
    on_map = re.search(r'href="(/play/hexes\?invitation=[^"]+)"', read(ana, f"/clans/{clan.pk}"))[1]
    picture = f"http://testserver/play/hexes/land/clan/{clan.pk}.png"
    for path in "/play/hexes", f"/clans/{clan.pk}", link.path, on_map, f"/play/hexes/players/{ana.player.pk}":
        assert unfolded(client, path)["image"] == picture
    image = Image.open(io.BytesIO(client.get(picture).content))
    assert (image.size, image.getpixel((600, 315))) == ((1200, 630), (0x00, 0x9E, 0x73))

    assert link.path in client.get(on_map).text
    link.delete()
    assert "invited" not in client.get(on_map).text
    World.objects.filter(slug="hexes").update(private=True)
    hexes_world.members.add(ana.player)
    assert unfolded(client, f"/clans/{clan.pk}")["image"].endswith("app-512.png")
    assert browser_of(ana.player).get(picture).status_code == 404
