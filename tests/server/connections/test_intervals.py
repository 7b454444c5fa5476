from datetime import date
from io import BytesIO
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from django.core.cache import cache
from django.utils import timezone

from config.lib import clock
from territory.push import delivery
from tests.server.privacy.conftest import tables_holding
from tests.server.tracks.conftest import upload
from tests.support.intervals import CUT_SHORT, HANG_UP, KEY, PAGE, SPEC, faults_in
from tests.support.people import HOSTILE, browser_of
from tests.support.push import PushService, Subscriber
from tests.support.samples import fit, gpx
from trails.privacy.erasure import close_account
from trails.privacy.export import download
from trails.sources.connections import arrivals, fetching, intervals
from trails.sources.connections.activities import read_activity
from trails.sources.connections.models import Arrival, Connection
from trails.sources.recordings.readers.sports import ON_FOOT

from .conftest import add_run, connect, do_chores, loop, outings_of, page_of

DAY = 86_400


def test_the_stand_in_objects_to_what_the_openapi_file_lacks():
    assert faults_in("/api/v1/athlete/0/activities?oldest=2024-01-01&fields=id,type") == []
    for url in ("activities", "activities?oldest=1&page=2", "activities?oldest=1&fields=sport", "runs"):
        assert faults_in(f"/api/v1/athlete/0/{url}")


def test_a_new_run_is_played_once_and_its_gain_is_pushed(ana, hexes_world, service, after, settings):
    with PushService() as push:
        settings.PUSH_SERVICES = [push.origin]
        phone = Subscriber(push)
        ana.api.post("/api/v1/push", phone.subscription)
        connect(ana)
        do_chores()
        assert "Connected." in page_of(ana)
        file = add_run(service, source="GARMIN_CONNECT", device_name=f"Venu {HOSTILE}"[:50])
        after(minutes=9)
        assert len(service.calls) == 1
        after(minutes=1, seconds=1)
        after(minutes=11)
        delivery.deliver(seconds=5)
    (outing,), (message,) = outings_of(ana), phone.messages
    assert service.calls.count(file) == 1
    gain = f"{outing['gained_m2'] / 10_000:.1f} ha"
    assert message["body"] == f"Your outing has arrived, and gained {gain}."
    assert f"{gain} gained" in page_of(ana)
    for url in "/connections", "/outings/", message["url"]:
        page = browser_of(ana.player).get(url, follow=True).text
        assert "Garmin Venu" in page
        assert HOSTILE[:10] not in page


def test_an_outing_counts_once_by_whatever_ways_it_comes(ana, hexes_world, service, after):
    live, sent = loop(0), loop(1)
    fixes = [{"lat": fix.lat, "lng": fix.lng, "time": clock.moment(fix.time).isoformat()} for fix in live]
    ana.send(hexes_world, fixes)
    ana.finish(hexes_world)
    upload(ana, hexes_world, gpx(sent))
    before = outings_of(ana)
    for fixes in live, sent, sent:
        service.add(fixes[0].time, fit(fixes))
    connect(ana)
    do_chores()
    assert (len(before), outings_of(ana)) == (2, before)
    assert page_of(ana).count("You have already played this walk") == 3


def test_a_deleted_outing_is_not_fetched_again(ana, hexes_world, service, after):
    file = add_run(service)
    connect(ana)
    do_chores()
    ana.api.delete(f"/api/v1/worlds/hexes/outings/{outings_of(ana)[0]['id']}")
    browser_of(ana.player).post("/connections/intervals/delete")
    connect(ana)
    after(minutes=11)
    assert (service.calls.count(file), outings_of(ana)) == (1, [])
    assert "<li class" not in page_of(ana).partition('id="arrivals"')[2].partition("</section>")[0]


def test_only_chosen_outdoor_sports_are_fetched_and_the_rest_is_explained(ana, hexes_world, service, after):
    hike, ride = add_run(service, 0, type="Hike"), add_run(service, 1, type="GravelRide")
    add_run(service, 2, trainer=True)
    add_run(service, 3, type="VirtualRun")
    add_run(service, 4, type="Yoga", stream_types=["heartrate"])
    add_run(service, 5, ago=7.5 * DAY)
    service.add_stub(clock.now() - DAY)
    connect(ana)
    do_chores()
    page = page_of(ana)
    assert service.calls[1:] == [hike]
    assert [page.count(words) for words in ("through Strava", "not chosen", "indoors")] == [1, 1, 2]
    assert Arrival.objects.count() == 5
    browser_of(ana.player).post("/connections/sports", {"sports": ["run", "ride"]})
    after(minutes=11)
    assert (service.calls[3:], len(outings_of(ana))) == ([ride], 2)


@pytest.mark.parametrize(
    ("where", "trouble", "said"),
    [
        ("activities", 503, "not answering"),
        ("activities", HANG_UP, "not answering"),
        ("activities", 302, "not answering"),
        ("activities", 404, "not answering"),
        ("activities", 403, "does not accept your key"),
        ("file", 429, "asked for a pause"),
        ("file", CUT_SHORT, "not answering"),
        ("file", PAGE, "not answering"),
        ("file", 404, "has no file"),
    ],
)
def test_trouble_is_shown_and_loses_no_run(where, trouble, said, ana, hexes_world, service, after, caplog):
    add_run(service)
    service.troubles[where] = trouble
    connect(ana)
    do_chores()
    assert said in page_of(ana)
    assert (outings_of(ana), KEY in caplog.text, "/elsewhere" in service.calls) == ([], False, False)
    service.troubles.clear()
    after(minutes=61)
    assert said not in page_of(ana)
    assert outings_of(ana)[0]["gained_m2"] > 0


def test_a_file_that_always_fails_holds_up_no_other(ana, hexes_world, service, after):
    service.troubles[add_run(service, 1)] = 500
    add_run(service, 0)
    connect(ana)
    do_chores()
    after(minutes=11)
    assert len(outings_of(ana)) == 1


def test_a_backlog_comes_a_few_files_at_a_time(ana, hexes_world, service, after, monkeypatch):
    monkeypatch.setattr(fetching, "MAX_FILES", 1)
    newer, older = add_run(service, 0), add_run(service, 1)
    connect(ana)
    do_chores()
    assert service.calls[1:] == [older]
    after(seconds=61)
    assert service.calls[3:] == [newer]


def test_a_long_time_with_a_bad_key_leaves_no_gap_and_repeats_nothing(ana, hexes_world, service, after):
    first = add_run(service)
    connect(ana)
    do_chores()
    connect(ana, "not-the-right-key")
    after(days=1)
    missed = add_run(service, 1)
    after(days=40)
    arrivals.forget_old()
    connect(ana)
    do_chores()
    assert (service.calls.count(first), service.calls.count(missed)) == (1, 1)
    arrivals.forget_old()
    after(minutes=11)
    assert (Arrival.objects.filter(activity="i100").exists(), service.calls.count(first)) == (False, 1)


def test_retry_after_is_kept_whatever_the_player_taps(ana, hexes_world, service, after):
    service.troubles["activities"], service.retry_after = 429, "30000"
    after(minutes=5)  # From here the clock moves only when told.
    connect(ana)
    do_chores()
    browser_of(ana.player).post("/connections/intervals/check")
    connect(ana)
    after(seconds=29_990)
    assert len(service.calls) == 1
    after(seconds=20)
    assert len(service.calls) == 2


def test_the_server_keeps_within_the_services_limits(service, monkeypatch):
    now = SimpleNamespace(s=1000.0)

    def sleep(seconds):
        now.s += seconds

    fake = SimpleNamespace(time=lambda: now.s, monotonic=lambda: now.s, sleep=sleep)
    for module in ("config.lib.rates", intervals.__name__):
        monkeypatch.setattr(f"{module}.time", fake)
    monkeypatch.setattr(intervals, "SERVER_CALLS", (2, 60))
    monkeypatch.setattr(intervals, "KEY_CALLS", ((3, 900),))
    cache.clear()
    client, times = intervals.Intervals(KEY), []
    for _ in range(3):
        client.activities(date(2024, 1, 1))
        times.append(round(now.s))
    with pytest.raises(intervals.Failed) as failure:
        client.activities(date(2024, 1, 1))
    assert (times, len(service.calls), failure.value.wait_s) == ([1000, 1000, 1020], 3, 780)


@pytest.mark.parametrize("row", [{}, {"id": "../../athlete/0"}, {"id": "i1", "start_date": "soon"}])
def test_a_row_that_makes_no_sense_is_left_out(row):
    assert read_activity(row, timezone.now()) is None


def test_the_key_is_in_no_page_table_or_download(ana, hexes_world, service, settings):
    assert KEY not in connect(ana, world="triangles").text
    assert "That is not a key" in connect(ana, "ключ от двери").text
    assert not Connection.objects.exists()
    connect(ana, f" {KEY}\n")
    connect(ana, "")
    do_chores()
    sealed, archive = (
        bytes(Connection.objects.get().sealed_key),
        ZipFile(BytesIO(download(ana.player).content)),
    )
    data = b"".join(map(archive.read, archive.namelist()))
    assert "tables/connections.connection.json" in archive.namelist()
    assert (KEY.encode() in data + sealed, sealed[:20] in data) == (False, False)
    assert (KEY in page_of(ana), "Connected." in page_of(ana)) == (False, True)
    assert not tables_holding(KEY)

    settings.SECRET_KEY = "another"
    browser_of(ana.player).post("/connections/intervals/check")
    do_chores()
    assert "can no longer read your key" in page_of(ana)
    close_account(ana.player)
    assert not Connection.objects.exists()


def test_nothing_is_fetched_for_a_world_that_takes_no_recordings(ana, hexes_world, service):
    connect(ana)
    type(hexes_world).objects.filter(pk=hexes_world.pk).update(uploads=False)
    do_chores()
    assert (service.calls, "takes no recordings" in page_of(ana)) == ([], True)


def test_of_all_the_services_sports_only_those_on_foot_and_outdoors_count_by_default():
    read = {kind: read_activity({"id": "i1", "type": kind}, timezone.now()) for kind in SPEC["types"]}
    counted = {kind for kind, one in read.items() if one.is_outdoors and one.sport in ON_FOOT}
    assert counted == {"Run", "TrailRun", "Walk", "Wheelchair", "Hike", "Snowshoe"}
