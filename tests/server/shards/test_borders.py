"""Proposing borders, and putting them in force."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from config.lib.sql import query
from territory.models import PlayedCommand, QueuedCommand, ShardPlan
from territory.rules import blocks
from territory.shards.borders import Traffic, propose
from territory.shards.drain import drain
from territory.shards.plan import current_plan, default_shards
from territory.shards.replanning import apply_plan
from territory.verify.comparing import verify
from tests.support.playing import play_queued
from tests.support.stack import wait_for

from .conftest import EAST, FAR_EAST, FAR_WEST, WEST, give, logged, queued, shard_at, stuck


def test_load_is_made_even_and_borders_run_between_towns():
    """Eight towns of two blocks each: all in one pair of shards, and all cut by a border."""
    towns = [(96 * blocks.COLUMNS + 16 * n + 1, 96 * blocks.COLUMNS + 16 * n + 2) for n in range(8)]
    needs = Counter({frozenset(town): 20 for town in towns})
    needs.update({frozenset([block]): 40 for town in towns for block in town})
    traffic, before = Traffic({block: 1.0 for town in towns for block in town}, needs), default_shards()
    assert (max(traffic.shares(before).values()), traffic.crossing(before)) == (0.5, 0.2)
    after = propose(traffic, 8, before)
    assert (set(traffic.shares(after).values()), traffic.crossing(after)) == ({0.125}, 0)


def test_the_command_compares_and_applies_only_when_told(world, ana, capsys):
    ana.does(world, "found", WEST)
    ana.does(world, "walk", EAST, WEST, EAST)
    PlayedCommand.objects.filter(kind="found").update(seconds=10)  # so that no split could be even
    call_command("propose_borders")
    said = capsys.readouterr().out
    assert re.search(r"cross-shard commands +(75|100)\.0% +0\.0%", said)
    assert re.search(r"busiest shard +\d+\.\d% +100\.0%", said)
    assert not ShardPlan.objects.exists()

    waiting = [give(world, ana, "walk", place) for place in (WEST, EAST)]
    call_command("propose_borders", "--apply")
    assert set(QueuedCommand.objects.values_list("shard", flat=True)) == {shard_at(WEST)} == {shard_at(EAST)}
    drain(shard_at(WEST))
    play_queued()
    assert logged()[-2:] == waiting
    assert verify() == []
    call_command("propose_borders", "--apply")
    assert "Nothing changes" in capsys.readouterr().out


@pytest.mark.parametrize("words", [[], ["--shards=0"], ["--shards=65"], ["--days=nan"], ["--days=1e9"]])
def test_the_command_refuses_what_it_cannot_do(db, words):
    with pytest.raises(CommandError):
        call_command("propose_borders", *words)


def test_a_new_server_can_be_given_more_shards(db):
    call_command("propose_borders", "--shards=16", "--apply")
    assert current_plan().numbers == set(range(16))


@pytest.mark.django_db(transaction=True)
def test_intake_and_other_shards_go_on_while_a_plan_waits_for_a_slow_shard(world, ana, ben):
    def apply():
        try:
            apply_plan(bytes((shard + 1) % 8 for shard in default_shards()))
        finally:
            connection.close()

    waits = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
    old = shard_at(FAR_WEST)
    given = [give(world, ana, "found", FAR_WEST)]
    with ThreadPoolExecutor(1) as thread:
        with stuck(world, old):
            applying = thread.submit(apply)
            wait_for(lambda: query(waits))
            given.append(give(world, ana, "jump", FAR_WEST))
            free = give(world, ben, "found", FAR_EAST)
            wait_for(lambda: not drain(shard_at(FAR_EAST)), what="the plan to let go of the other shards")
            assert (logged(), queued()) == ([free], given)
        applying.result()
    given.append(give(world, ana, "aim", FAR_WEST))
    play_queued()
    assert logged() == [free, *given]
    assert set(PlayedCommand.objects.filter(pk__in=given).values_list("shard", flat=True)) == {(old + 1) % 8}
    assert verify() == []
