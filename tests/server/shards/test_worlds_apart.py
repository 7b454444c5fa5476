"""What goes on in one world holds up no other."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial

import pytest
from django.conf import settings as configured
from django.db import connection, connections
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from config.celery import app
from config.lib import leases
from config.lib.broker import broker, first_within
from territory.games import GAMES
from territory.games.turns import Order
from territory.models import PlayedCommand, World
from territory.seasons.fading import queue_fading
from territory.shards import bulk, waking
from territory.shards.drain import Lane, Left, drain, tables_in_memory
from territory.shards.queue import enqueue
from territory.tasks import play_bulk
from territory.verify import tasks
from territory.verify.checkpoints import checkpoint_if_due, settled_seq
from territory.verify.comparing import verify
from territory.worlds.expiry import queue_expiries
from tests.support.playing import moved, play_queued
from trails.intake.taking import Delivery, take_unless_busy
from trails.outings.models import Outing
from trails.outings.staking import restake_marked

from .conftest import EAST, FAR_WEST, WEST, give, logged, queued, shard_at, stuck
from .test_trouble import Killed, die

HOME = 0  # The shard of the commands that have no place.


@pytest.fixture
def other(db):
    return World.objects.create(slug="other", name="Other", practice=True)


def test_a_world_plays_while_all_of_another_is_held(world, other, ana):
    waiting, free = give(world, ana, "found", FAR_WEST), give(other, ana, "found", FAR_WEST)
    with ExitStack() as held:
        for shard in range(8):
            held.enter_context(stuck(world, shard))
        assert drain(shard_at(FAR_WEST)) is Left.BLOCKED
        assert (logged(), queued()) == ([free], [waiting])


def test_a_merger_neither_needs_nor_empties_another_world(world, other, ana, ben):
    ana.does(world, "found", FAR_WEST)
    give(other, ben, "found", FAR_WEST)
    play_queued()
    (kept,) = (kept for kept in tables_in_memory.values() if kept.hold.world_id == other.pk)
    enqueue(world.pk, [Order("join", {"from": ana.side})], ana.player.pk, ben.side)
    with stuck(other, shard_at(FAR_WEST)):
        assert drain(HOME) is Left.NOTHING
    assert ben.me(world)["cells"] == 19
    ben.does(other, "jump", FAR_WEST)
    assert tables_in_memory[kept.hold.keys] is kept


def test_bulky_commands_keep_their_place_and_stay_off_the_live_worker(world, other, ana, ben):
    shard, jump = shard_at(FAR_WEST), [GAMES["hexes"].order(world, "jump", FAR_WEST)]
    before = give(world, ben, "found", FAR_WEST)
    bulky = enqueue(world.pk, jump, ana.player.pk, ana.side, bulky=True)
    behind, elsewhere = give(world, ben, "jump", FAR_WEST), give(other, ben, "found", FAR_WEST)

    while drain(shard, Lane.LIVE):
        pass
    assert (logged(), broker().llen(configured.BULK)) == ([before, elsewhere], 1)
    bulk.play(world.pk, shard)
    assert (logged()[2:], queued()) == (bulky, [behind])
    assert broker().llen(waking.queue_name(shard)) == 1


def test_each_worlds_bulky_commands_are_a_task_of_their_own(world, other, ana, monkeypatch):
    monkeypatch.setattr(waking, "first_within", lambda name, seconds: first_within(name, 600))
    shard = shard_at(FAR_WEST)
    held_up, free = (
        enqueue(one.pk, [GAMES["hexes"].order(one, "jump", FAR_WEST)], ana.player.pk, ana.side, bulky=True)
        for one in (world, other)
    )
    for _ in range(2):
        drain(shard, Lane.LIVE)
    assert broker().llen(configured.BULK) == 2
    with stuck(world, shard):
        for one in world, other:
            bulk.play(one.pk, shard)
    assert (logged(), queued()) == (free, held_up)
    assert broker().llen(configured.BULK) == 3, "the one that was held up is asked for again"


def test_a_second_call_for_one_bulky_batch_does_nothing(world, ana):
    shard, jump = shard_at(FAR_WEST), [GAMES["hexes"].order(world, "jump", FAR_WEST)]
    first, batch = (
        enqueue(world.pk, jump, ana.player.pk, ana.side, bulky=True),
        waking.bulk_batch(world.pk, shard),
    )
    play_bulk(world.pk, shard, batch)
    second = enqueue(world.pk, jump, ana.player.pk, ana.side, bulky=True)
    play_bulk(world.pk, shard, batch)
    assert (logged(), queued()) == (first, second)
    play_bulk(world.pk, shard, waking.bulk_batch(world.pk, shard))
    assert not queued()


def test_a_full_shard_refuses_only_its_own_world(world, other, ana, ben, settings):
    settings.MAX_BACKLOG = 1
    give(world, ben, "jump", FAR_WEST)
    assert [ana.move(where, "found", FAR_WEST).status_code for where in (world, other)] == [503, 200]


def test_trouble_in_one_world_leaves_those_that_share_its_transaction_whole(world, other, ana, crash):
    third = World.objects.create(slug="third", name="Third", practice=True)
    ana.does(third, "found", WEST)
    sound = [give(other, ana, "found", WEST), give(other, ana, "walk", moved(WEST, -300))]
    crash(ZeroDivisionError(), crashing := give(world, ana, "found", WEST))
    spanning = give(third, ana, "walk", EAST)
    play_queued()
    results = dict(PlayedCommand.objects.values_list("pk", "result"))
    assert [results[id_] for id_ in (*sound, spanning, crashing)] == ["played"] * 3 + ["failed"]
    assert verify() == []


def test_a_command_that_kills_its_worker_is_found_among_several_worlds(world, other, ana, crash):
    crash(Killed(), give(world, ana, "found", FAR_WEST))
    give(other, ana, "found", FAR_WEST)
    assert any(not die(shard_at(FAR_WEST)) for _ in range(20))
    results = dict(PlayedCommand.objects.values_list("world_id", "result"))
    assert results == {world.pk: "failed", other.pk: "played"}


def test_idle_worlds_add_no_query_to_the_chores_or_to_play(world, ana):
    def count():
        give(world, ana, "jump", FAR_WEST)
        with CaptureQueriesContext(connection) as queries:
            for work in waking.sweep, queue_expiries, queue_fading, checkpoint_if_due, play_queued:
                work()
        return len(queries)

    *_, before = count(), count(), count()
    for number in range(10):
        World.objects.create(slug=f"idle-{number}", name="Idle")
    assert count() == before


@pytest.mark.django_db(transaction=True)
def test_a_locked_player_is_passed_over_and_not_waited_for(world, ana, ben):
    upload = connections.create_connection("default")
    try:
        upload.cursor().execute(
            "BEGIN; SELECT FROM players_player WHERE id = %s FOR NO KEY UPDATE", [ana.player.pk]
        )
        hers, his = take_unless_busy([Delivery(world, one.player.pk, []) for one in (ana, ben)])
    finally:
        upload.close()
    assert (hers, his.waiting) == (None, 0)


@pytest.mark.django_db(transaction=True)
def test_a_restake_waits_for_no_player(world, ana, ben):
    now = timezone.now()
    for one in ana, ben:
        Outing.objects.create(
            id=one.player.pk,
            world=world,
            player=one.player,
            started_at=now,
            ended_at=now,
            stored_at=now,
            metres=1,
            public_metres=1,
            restake=True,
        )
    with closing(connections.create_connection("default")) as upload:
        upload.cursor().execute(
            "BEGIN; SELECT FROM players_player WHERE id = %s FOR NO KEY UPDATE", [ana.player.pk]
        )
        restake_marked()
    assert Outing.objects.get(restake=True).player == ana.player


def elsewhere(work):
    """On another connection, as on another machine."""

    def and_close():
        with closing(connections["default"]):
            return work()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(and_close).result()


def test_a_lease_lasts_as_long_as_its_work(world):
    def gets_it():
        with leases.leased("work") as ours:
            return ours

    with leases.leased("work") as first:
        settled_seq(world)  # It passes through the shards' locks, as a checkpoint does.
        assert (first, elsewhere(gets_it)) == (True, False)
    assert elsewhere(gets_it)


def test_a_slow_chore_runs_on_one_machine_at_a_time(db, monkeypatch):
    monkeypatch.setattr(tasks, "checkpoint_if_due", partial((runs := []).append, 1))
    chore = app.tasks["territory.verify.tasks.checkpoint"]
    with leases.leased(chore.name):
        elsewhere(chore)
    assert runs == []
    elsewhere(chore)
    assert runs == [1]


def test_a_flag_ends_though_the_brokers_clock_was_set_back(db):
    assert [first_within("flag", 600) for _ in range(2)] == [True, False]
    broker().expire("flag", 600 + 3600)
    assert [first_within("flag", 600) for _ in range(2)] == [True, False]
