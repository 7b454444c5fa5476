"""Commands that crash, workers that die, wake-ups that are lost and queues that fill."""

from datetime import timedelta

import pytest
from django.db import OperationalError
from django.db.models import F

from config.lib.broker import broker
from territory.models import PlayedCommand, QueuedCommand, World
from territory.shards import crashes, waking
from territory.shards.drain import drain
from territory.verify.comparing import verify
from tests.server.tracks.conftest import fixes_along
from tests.support import trackers
from tests.support.playing import moved, play_queued, track
from trails.intake.taking import settle_waiting
from trails.models import Walker

from .conftest import FAR_EAST, FAR_WEST, WEST, give, logged, queued, shard_at


def results():
    return list(PlayedCommand.objects.order_by("seq").values_list("result", "reason"))


def three_foundings(world, ana, ben):
    return [give(world, who, "found", moved(FAR_WEST, 0, 500 * n)) for n, who in enumerate([ana, ben, ana])]


@pytest.mark.parametrize("slug", ["practice", "practice-triangles"])
@pytest.mark.parametrize("error", [ZeroDivisionError, RecursionError, FileNotFoundError])
def test_a_crashing_command_is_set_aside_and_leaves_no_trace(slug, error, ana, ben, crash, caplog):
    world = World.objects.get(slug=slug)
    given = three_foundings(world, ana, ben)
    crash(error(), given[1])
    while drain(shard_at(FAR_WEST)):
        pass
    assert logged() == given
    assert results() == [("played", ""), ("failed", error.__name__), ("played", "")]
    assert (ben.me(world)["area_m2"], ben.news(world)) == (0, [])
    assert f"Command {given[1]} (found) is set aside" in caplog.text
    assert verify() == []


def test_the_player_is_told_of_a_crash(world, ana, crash):
    crash(KeyError(), give(world, ana, "jump", FAR_WEST) + 1)
    response = ana.move(world, "found", FAR_WEST)
    assert (response.status_code, response.json()["reason"]) == (409, "failed")


def test_an_outage_sets_nothing_aside(world, ana, ben, crash, monkeypatch):
    monkeypatch.setattr("territory.shards.batch.MAX_SECONDS", 600)
    given = three_foundings(world, ana, ben)
    crash(OperationalError(), given[1])
    for _ in range(10):
        with pytest.raises(OperationalError):
            drain(shard_at(FAR_WEST))
    assert queued() == given
    monkeypatch.undo()
    play_queued()
    assert results() == [("played", "")] * 3


class Killed(BaseException):
    """Stands for SIGKILL: nothing catches it, and `die` keeps the worker from tidying up."""


def die(shard):
    """Returns whether the worker died."""
    marks = {}
    with pytest.MonkeyPatch.context() as patch:
        delete = broker().delete
        patch.setattr(broker(), "delete", lambda key: (marks.update({key: broker().get(key)}), delete(key)))
        try:
            while drain(shard):
                pass
        except Killed:
            broker().mset(marks)
            return True
    return False


def test_a_command_that_keeps_killing_its_worker_is_set_aside(world, ana, ben, crash):
    given = three_foundings(world, ana, ben)
    crash(Killed(), given[1])
    count = next(count for count in range(20) if not die(shard_at(FAR_WEST)))
    assert crashes.CRASHES_ALONE <= count <= crashes.CRASHES_ALONE + 2 * crashes.CRASHES_BEFORE_SPLITTING
    assert results() == [("played", ""), ("failed", "WorkerDied"), ("played", "")]
    assert verify() == []


def test_a_worker_killed_twice_costs_no_command(world, ana, crash, monkeypatch):
    crash(Killed(), give(world, ana, "found", FAR_WEST))
    assert [die(shard_at(FAR_WEST)) for _ in range(2)] == [True, True]
    monkeypatch.undo()
    play_queued()
    assert results() == [("played", "")]


def test_the_sweep_repeats_a_lost_wake_up_and_calls_a_stand_in_for_a_silent_worker(world, ana, monkeypatch):
    monkeypatch.setattr(waking, "SILENT_SECONDS", 600)
    give(world, ana, "found", FAR_WEST)
    shard = shard_at(FAR_WEST)
    QueuedCommand.objects.update(at=F("at") - timedelta(seconds=5))

    def sent():
        waking.sweep()
        return broker().llen(waking.queue_name(shard)), broker().llen(waking.SPARE_QUEUE)

    broker().flushdb()
    waking.awake(shard)
    assert sent() == (1, 0)
    broker().flushdb()
    assert sent() == (1, 1)


def test_a_full_shard_answers_503_and_takes_nothing_while_others_go_on(world, ana, ben, settings):
    settings.MAX_BACKLOG = 2
    waiting = [give(world, ben, "jump", FAR_WEST) for _ in range(2)]
    fixes = track([FAR_WEST, moved(FAR_WEST, 300)])
    for response in (ana.move(world, "found", FAR_WEST), ana.send(world, fixes)):
        assert (response.status_code, response.json()["reason"]) == (503, "backlog")
        assert response["Retry-After"] == "5"
    assert queued() == waiting

    ana.does(world, "found", FAR_EAST)
    again = ana.send(world, fixes)
    assert (again.status_code, again.json()["ignored"]) == (202, [])
    assert queued()


def test_a_tracker_is_told_to_try_again_when_its_shard_is_full(hexes_world, ana, ben, settings):
    token = ana.api.post("/api/v1/worlds/hexes/devices", {"name": "Pocket"}).json()["token"]
    fixes = fixes_along([FAR_WEST, moved(FAR_WEST, 1500)])
    body = {"locations": list(map(trackers.feature, fixes))}
    settings.MAX_BACKLOG = 1
    waiting = give(hexes_world, ben, "found", FAR_WEST)
    response = trackers.overland_raw(token, body)
    assert (response.status_code, response["Retry-After"], queued()) == (503, "5", [waiting])
    play_queued()
    assert trackers.overland_raw(token, body).status_code == 200
    assert queued()


def test_a_move_sent_again_is_played_once_even_when_its_shard_is_full(world, ana, ben, settings):
    assert ana.move(world, "found", FAR_WEST, key="once").status_code == 200
    settings.MAX_BACKLOG = 1
    give(world, ben, "jump", FAR_WEST)
    assert ana.move(world, "found", FAR_WEST, key="once").status_code == 200
    play_queued()
    assert PlayedCommand.objects.filter(kind="found").count() == 1


def test_a_stored_move_is_not_refused_when_the_database_goes_away(world, ana, monkeypatch):
    def restart(seconds):
        raise OperationalError

    monkeypatch.setattr("territory.shards.moves.sleep", restart)
    assert ana.move(world, "found", WEST).status_code == 202
    assert len(queued()) == 1


def test_one_players_flood_waits_for_itself_alone(world, ana, ben, monkeypatch):
    monkeypatch.setattr("territory.shards.queue.MAX_SHARE", 2)
    for _ in range(2):
        give(world, ana, "jump", WEST)
    fixes = track([WEST, moved(WEST, -200)])
    assert (ana.send(world, fixes).status_code, ben.send(world, fixes).status_code) == (503, 202)
    play_queued()
    assert ana.send(world, fixes).status_code == 202


def test_a_walk_left_in_a_deleted_world_holds_nobody_up(world, ana, ben):
    for person in ana, ben:
        person.send(world, track([WEST, moved(WEST, -200)]))
    Walker.objects.update(due_at=0)
    Walker.objects.filter(player=ana.player).update(world_id=999_999)
    settle_waiting()
    ((player_id, due_at),) = Walker.objects.values_list("player_id", "due_at")
    assert (player_id, due_at > 0) == (ben.player.pk, True)
