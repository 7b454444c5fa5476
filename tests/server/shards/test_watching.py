"""What a host sees of the shards: the metrics and the admin."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.db.models import F
from django.urls import reverse
from prometheus_client.parser import text_string_to_metric_families
from redis import Redis

from players.admin_site.site import MODERATORS
from territory.models import QueuedCommand
from territory.shards import meters
from tests.support.people import browser_of, person
from tests.support.playing import play_queued

from .conftest import FAR_EAST, FAR_WEST, give, shard_at

MAP, SET_ASIDE = "admin:shards_shardmap_changelist", "admin:shards_setaside_changelist"


@pytest.fixture
def host(db):
    return browser_of(person("host", is_superuser=True, is_staff=True))


@pytest.fixture
def crashed(world, ana, ben, crash):
    """One command was played and one set aside, and two have waited for a minute."""
    give(world, ana, "found", FAR_EAST)
    crash(ZeroDivisionError(), crashed := give(world, ben, "found", FAR_WEST))
    play_queued()
    for _ in range(2):
        give(world, ana, "jump", FAR_WEST)
    QueuedCommand.objects.update(at=F("at") - timedelta(minutes=1))
    return crashed


def read(response):
    families = text_string_to_metric_families(response.text)
    return {(one.name, *one.labels.values()): one.value for family in families for one in family.samples}


def test_metrics_are_not_public(client, host, ana, settings):
    def status(token):
        return client.get("/metrics", headers={"Authorization": f"Bearer {token}"}).status_code

    assert [client.get("/metrics").status_code, status("")] == [404, 404]
    settings.METRICS_TOKEN = "for-prometheus"
    assert [status(token) for token in ("", "för", ana.token, "for-prometheus")] == [404, 404, 404, 200]
    assert browser_of(person("staff", is_staff=True)).get("/metrics").status_code == 404
    assert host.get("/metrics").status_code == 200


def test_metrics_give_backlog_delay_capture_time_and_sockets(host, crashed):
    meters.report_sockets(7)
    found, west, east = read(host.get("/metrics")), str(shard_at(FAR_WEST)), str(shard_at(FAR_EAST))
    assert (found["jintori_backlog_commands", west], found["jintori_backlog_commands", east]) == (2, 0)
    assert found["jintori_backlog_seconds", west] >= 60
    assert found["jintori_commands_total", "played"] == found["jintori_commands_total", "failed"] == 1
    assert found["jintori_delay_seconds_bucket", "+Inf"] == 2
    assert found["jintori_capture_seconds_bucket", "+Inf"] == 1
    assert found["jintori_capture_seconds_sum",] > 0
    assert (found["jintori_set_aside_commands",], found["jintori_sockets",]) == (1, 7)


def test_the_backlog_is_reported_while_the_broker_is_down(host, crashed, monkeypatch, tmp_path):
    monkeypatch.setattr(meters, "broker", lambda: Redis.from_url(f"unix://{tmp_path}/gone", retry=None))
    found = read(host.get("/metrics"))
    assert found["jintori_broker_up",] == 0
    assert found["jintori_backlog_commands", str(shard_at(FAR_WEST))] == 2


def test_the_admin_shows_each_shard_with_backlog_and_delay(host, crashed):
    rows = {row.number: row for row in host.get(reverse(MAP)).context["rows"]}
    assert set(rows) == set(range(8))
    west, east = rows[shard_at(FAR_WEST)], rows[shard_at(FAR_EAST)]
    assert (west.waiting, west.behind, west.share) == (2, True, 50)
    assert west.delay >= 60
    assert (east.waiting, east.delay, east.behind, east.share) == (0, 0, False, 50)
    assert west.place == pytest.approx(FAR_WEST, abs=1)


def test_the_admin_lists_what_was_set_aside_without_saying_where(host, crashed, ben):
    response = host.get(reverse(SET_ASIDE))
    assert [command.pk for command in response.context["cl"].result_list] == [crashed]
    assert "ZeroDivisionError" in response.text
    assert ">ben<" in response.text
    cell = str(response.context["cl"].result_list[0].payload["cell"])
    assert cell not in response.text + host.get(f"{reverse(SET_ASIDE)}{crashed}/change/").text
    assert host.post(f"{reverse(SET_ASIDE)}{crashed}/delete/", {"post": "yes"}).status_code == 404

    ben.player.delete()
    assert "ZeroDivisionError" in host.get(reverse(SET_ASIDE)).text


@pytest.mark.parametrize("page", [MAP, SET_ASIDE])
def test_those_pages_are_the_hosts(page, client, db):
    moderator = person("moderator")
    moderator.groups.add(Group.objects.get_or_create(name=MODERATORS)[0])
    assert client.get(reverse(page)).status_code == 302
    assert browser_of(moderator).get(reverse(page)).status_code == 403
