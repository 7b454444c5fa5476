"""The order of play, within a shard and across borders."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from random import Random

import pytest
from django.db import connection

from territory.games import GAMES
from territory.games.turns import Order
from territory.models import Parcel, PlayedCommand, Trail, World
from territory.rules import blocks
from territory.shards import waiting
from territory.shards.drain import drain
from territory.shards.queue import enqueue
from territory.shards.waking import waiting_shards
from territory.verify.comparing import verify
from tests.support.moderating import Moderator
from tests.support.playing import Person, moved, play_queued
from tests.support.triangles import draw

from .conftest import CORNER, EAST, FAR_EAST, FAR_WEST, SOUTH, WEST, give, logged, queued, shard_at, stuck


def test_a_shard_plays_first_in_first_out_across_batches_in_each_world(world, ana, ben, monkeypatch):
    monkeypatch.setattr(waiting, "MAX_COMMANDS", 3)
    desk = World.objects.get(slug="practice-triangles")
    turns = [(world, ana), (desk, ben), (world, ben), (desk, ana)] * 3
    given = [give(where, who, "found", FAR_WEST) for where, who in turns]
    play_queued()
    for ids in given[0::2], given[1::2]:
        assert [id_ for id_ in logged() if id_ in ids] == ids
    assert (ana.me(world)["cells"], ben.me(world)["cells"]) == (0, 19)  # the last to found takes a hex base
    assert (ana.me(desk)["triangles"], ben.me(desk)["triangles"]) == (0, 1)  # the first keeps a triangle


def test_a_players_commands_keep_their_order_across_borders(world, ana):
    places = [FAR_WEST, FAR_EAST, SOUTH, FAR_WEST, FAR_EAST]
    assert len(set(map(shard_at, places))) == 3
    given = [give(world, ana, "jump", place) for place in places]
    while drain(shard_at(FAR_EAST)):
        pass
    assert logged() == given


def test_a_spanning_command_finds_its_shards_in_step(world, ana, ben):
    """Ben's trail came first, so Ana cuts it although its own shard has had no worker yet."""
    home = moved(EAST, 0, 400)
    ana.does(world, "found", WEST)
    ben.does(world, "found", home)
    laid = give(world, ben, "walk", moved(EAST, 0, -400))
    cut = give(world, ana, "walk", moved(EAST, 40))
    later = give(world, ben, "jump", FAR_WEST)
    while drain(shard_at(WEST)):
        pass
    assert logged()[2:] == [laid, cut, later]
    assert "trail_cut" in ben.news(world)


def test_a_loop_through_four_shards_is_played_whole_or_not_at_all(world, ana):
    corners = [moved(CORNER, 900 * x, 900 * y) for x, y in [(-1, -1), (1, -1), (1, 1), (-1, 1)]]
    assert len(set(map(shard_at, corners))) == 4
    ana.does(world, "found", corners[0])
    ana.does(world, "walk", *corners[1:])
    before = ana.me(world)
    closing = give(world, ana, "walk", corners[0])
    with stuck(world, shard_at(corners[2])):
        for shard in range(8):
            drain(shard)
        assert queued() == [closing]
        assert ana.me(world) == before | {"pending": 1}
    for shard in [*range(8), *range(8)]:  # every wake-up comes twice
        while drain(shard):
            pass
    assert logged().count(closing) == ana.news(world).count("captured") == 1
    assert len(set(Parcel.objects.values_list("block", flat=True))) == 4
    assert not Trail.objects.exists()
    assert verify() == []


def test_a_triangle_across_a_border_meets_what_came_before_it_on_the_other_side(ana, ben):
    desk = World.objects.get(slug="practice-triangles")
    ana.does(desk, "found", WEST)
    draw(ana, desk, WEST, moved(EAST, 0, 900), moved(EAST, 0, -900))
    inside = give(desk, ben, "found", moved(EAST, -300))
    closing = give(desk, ana, "close", WEST)
    with stuck(desk, shard_at(EAST)):
        drain(shard_at(WEST))
        assert queued() == [inside, closing]
    while drain(shard_at(WEST)):
        pass
    assert logged()[-2:] == [inside, closing]
    assert PlayedCommand.objects.get(pk=closing).reason == "encloses"
    assert verify() == []


def test_an_edit_across_a_border_is_played_whole_or_not_at_all(world, ana, ben, monkeypatch):
    ana.does(world, "found", WEST, EAST)
    middle = moved(WEST, 950)
    edit = {
        "reason": "A test",
        "to": ben.side,
        "outline": [WEST, moved(middle, 0, 200), EAST, moved(middle, 0, -200)],
    }
    moderator, before = Moderator(), list(Parcel.objects.order_by("pk").values())
    monkeypatch.setattr("territory.moderation.edits.wait_for", lambda *_: None)
    assert moderator.post(world, "apply", "give", **edit).status_code == 202
    (given,) = queued()
    for place in (WEST, EAST):
        with stuck(world, shard_at(place)):
            for shard in waiting_shards():
                drain(shard)
        assert (queued(), list(Parcel.objects.order_by("pk").values())) == ([given], before)
    play_queued()
    assert logged()[2:] == [given]
    assert len(set(Parcel.objects.filter(side_id=ben.side).values_list("block", flat=True))) == 2
    assert verify() == []


def test_a_slow_shard_delays_only_who_needs_it_and_who_is_behind_them(world, ana, ben):
    cy = Person("cy")
    ana.does(world, "found", EAST)
    in_slow = give(world, cy, "jump", FAR_EAST)
    ahead = give(world, ben, "found", FAR_WEST)
    elsewhere = give(world, ben, "jump", SOUTH)
    spanning = give(world, ana, "walk", WEST)
    behind = give(world, ben, "jump", FAR_WEST)
    with stuck(world, shard_at(EAST)):
        for shard in waiting_shards() * 2:
            drain(shard)
        assert logged()[1:] == [ahead, elsewhere]
    play_queued()
    assert logged()[3:] == [in_slow, spanning, behind]


def test_the_log_names_the_blocks_of_a_command_even_on_a_warm_table(world, ana):
    """Borders are proposed from them."""
    ana.does(world, "found", WEST)
    for place in (EAST, WEST, EAST, WEST):
        give(world, ana, "walk", place)
    play_queued()
    both = {blocks.block_at(*WEST), blocks.block_at(*EAST)}
    for walk in PlayedCommand.objects.filter(kind="walk"):
        assert {walk.block, *(walk.blocks or ())} == both


@pytest.mark.django_db(transaction=True)
def test_racing_workers_on_one_corner_neither_deadlock_nor_double():
    random = Random(5)
    worlds = list(World.objects.filter(practice=True))
    people = [Person(f"player{number}") for number in range(6)]
    people[0].forms_clan_with(people[1])
    moves = {"hexes": ["found", "walk", "walk", "walk"], "triangles": ["found", "p1", "p2", "p3", "close"]}
    given = {(world, person): [] for world in worlds for person in people}
    for lap in range(3):
        homes = {one: moved(CORNER, random.uniform(-600, 600), random.uniform(-600, 600)) for one in people}
        for world in worlds:
            for step, do in enumerate(moves[world.game]):
                for person, home in homes.items():
                    away = moved(CORNER, random.uniform(-600, 600), random.uniform(-600, 600))
                    at_home = do in ("found", "p1", "close") or (do, step) == ("walk", 3)
                    given[world, person].append(give(world, person, do, home if at_home else away))
        enqueue(worlds[lap % 2].pk, [Order("release", {})], side=people[2].side)  # needs every shard

    def work(seed):
        order = Random(seed)
        try:
            for shards in islice(iter(waiting_shards, []), 2000):
                drain(order.choice(shards))
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as workers:
        list(workers.map(work, range(4)))  # PostgreSQL would end a deadlock with an error
    assert queued() == []
    log = logged()
    for ids in given.values():
        assert [id_ for id_ in log if id_ in ids] == ids
    assert {world.game for world in worlds} == set(GAMES)
    assert not PlayedCommand.objects.filter(result="failed").exists()
    assert verify() == []
