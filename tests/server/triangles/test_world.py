"""A triangle world as a whole: replay, shards, clans, the maps and the bots."""

from collections import Counter
from random import Random

import pytest
import shapely

from clans import charter, joining, members
from territory.bots.playing import move_bots
from territory.games.base import Unlocked
from territory.games.triangles import TRIANGLES, places
from territory.games.triangles.outlines import centre_of
from territory.games.triangles.stores import Stored
from territory.models import LandChange, PlayedCommand, Standing
from territory.overview.painter import catch_up
from territory.rules.blocks import Box, block_at
from territory.rules.triangles import Draft, lat_lng, point_at
from territory.rules.triangles.area import union_m2
from territory.shards.moves import order_for, queue_move
from territory.verify.comparing import verify
from tests.server.test_overview import colour_at
from tests.support.playing import PARK, Person, moved, play_queued
from tests.support.triangles import claim, draw, refused, settle
from tests.support.watching import seen_by

# Four blocks, on four shards, meet here.
CORNER = (0.0, 180.0)


def test_seeded_play_round_a_corner_of_four_shards_replays_exactly(desk):
    random, store = Random(3), Stored(desk.pk)
    people = [Person(name) for name in ("ana", "ben", "cleo", "dan")]

    def choose(person):
        draft, land = store.draft(person.player.pk), store.claims_of(person.side)
        if not land or random.random() < 0.03:
            return "found", moved(CORNER, random.uniform(-300, 300), random.uniform(-300, 300))
        if not draft:
            return "p1", centre_of(random.choice(land).corners)
        first = lat_lng(draft.points[0])
        if random.random() < 0.1:
            return f"cancel_p{random.randint(1, 3)}", None
        if len(draft.points) == 3:
            return "close", first
        return f"p{len(draft.points) + 1}", moved(first, random.uniform(-400, 400), random.uniform(-400, 400))

    for round_ in range(70):
        if round_ == 40:
            clan = charter.create(people[0].player, name="Owls", tag="OWL", admission="open")
            joining.join(people[1].player, clan.pk)
        for person in people:
            queue_move(desk, person.player.pk, order_for(desk, *choose(person)))
        play_queued()

    reasons = Counter(PlayedCommand.objects.values_list("reason", flat=True))
    assert {"", "occupied", "crosses"} <= set(reasons)
    assert not PlayedCommand.objects.filter(result="failed").exists()
    assert LandChange.objects.filter(kind="close").count() > 10
    assert any("draft_cut" in person.news(desk) for person in people)
    assert verify() == []
    dump = TRIANGLES.open(desk.pk, Unlocked()).dump()
    assert TRIANGLES.restore(dump).dump() == dump


class Watched(Unlocked):
    def __init__(self):
        self.blocks = set()

    def require(self, blocks):
        self.blocks.update(blocks)


def test_changing_a_piece_holds_the_blocks_of_all_of_it(ana, desk):
    far = (0.5, -175.0)
    ana.does(desk, "found", (0.5, 179.0))
    claim(ana, desk, (0.5, 179.0), far, (1.0, 179.0))
    draw(ana, desk, (0.6, 179.1), far)

    table = TRIANGLES.open(desk.pk, reach := Watched())
    (large,) = table.land_met((point_at(0.6, 179.1),))
    assert reach.blocks == {block_at(0.6, 179.1)}
    table.set_draft(Draft(ana.player.pk, ana.side, (point_at(0.6, 179.1),), (0.0,)))
    assert block_at(*far) in reach.blocks
    reach.blocks.clear()
    table.drop_triangle(large)
    assert block_at(*far) in reach.blocks


def test_transfers_sum_to_the_union_in_whatever_order_triangles_come_and_go():
    random, table, total = Random(1), TRIANGLES.restore({}), 0.0
    for _ in range(60):
        if (land := table.triangles_of()) and random.random() < 0.4:
            table.drop_triangle(random.choice(land))
        else:
            spots = (moved(CORNER, random.uniform(-500, 500), random.uniform(-500, 500)) for _ in range(3))
            table.add_triangle("a", tuple(point_at(*spot) for spot in spots), swallow=True)
        total += sum(one.area_m2 if one.after else -one.area_m2 for one in table.take_transfers())
        assert total == pytest.approx(union_m2(one.corners for one in table.triangles_of()), abs=0.01)
    table.hand_over("a", "b")
    assert sum(one.area_m2 for one in table.take_transfers()) == pytest.approx(total, abs=0.01)


def test_a_view_of_any_part_of_a_shape_has_its_area():
    random = Random(2)
    for _ in range(2000):
        size = 10 ** random.uniform(-4, 1.6)
        lat, lng = random.uniform(-44, 44), random.choice([180, random.uniform(-180, 180)])
        shape = [
            point_at(lat + random.uniform(-size, size), lng + random.uniform(-size, size)) for _ in "abc"
        ]
        lat, lng = lat_lng(random.choice(shape))
        lng += random.choice([-360, 0, 360])
        assert places.area_of(shape) in places.areas_in(Box(lat, lng, lat, lng))
    assert len(places.areas_in(Box(35, 135, 35.12, 135.08))) < 64
    assert places.areas_in(Box(35, 135, 35.24, 135.16)) is None


def test_a_clan_takes_over_land_and_drafts_and_gives_the_land_back(ana, ben, desk):
    settle(ana, desk, PARK)
    settle(ben, desk, moved(PARK, 600))
    draw(ben, desk, moved(PARK, 600), moved(PARK, 200, -200))
    apart = ana.me(desk)["area_m2"] + ben.me(desk)["area_m2"]
    clan = charter.create(ana.player, name="Owls", tag="OWL", admission="open")
    joining.join(ben.player, clan.pk)
    play_queued()
    assert (ana.me(desk)["triangles"], ana.me(desk)["area_m2"]) == (4, pytest.approx(apart, abs=1))

    draw(ana, desk, moved(PARK, 300, 10), moved(PARK, 400, -400))
    assert len(ben.me(desk)["draft"]) == 2  # crossed by a clanmate, and not cut
    drafts = [(set(item) - {"places"}, item["side"]) for item in seen_by(None, desk, "draft")]
    assert drafts == [({"kind", "side", "points"}, ana.side)] * 2

    members.leave(ben.player)
    play_queued()
    assert (ben.me(desk)["triangles"], ben.me(desk)["draft"]) == (2, [])
    assert refused(ben, desk, "p1", PARK) == "not_own_land"
    charter.disband(ana.player, clan.pk)
    play_queued()
    assert (ana.me(desk)["triangles"], TRIANGLES.open(desk.pk, Unlocked()).dump()["drafts"]) == (2, {})
    assert verify() == []


@pytest.mark.parametrize("metres", [2000, 300_000])
def test_land_across_the_antimeridian_is_painted_and_exported_on_both_sides(client, ana, desk, metres):
    home = moved((-16.8, 180), -metres / 4)
    settle(ana, desk, home, metres)
    catch_up(60)
    for east in 0.1, 0.5:
        seen = {colour_at(client, desk, moved(home, east * metres, metres / 5), zoom) for zoom in (4, 9, 13)}
        assert seen == {ana.me(desk)["colour"]}
    assert colour_at(client, desk, moved(home, 0.6 * metres, 0.6 * metres), 13) is None
    land = shapely.union_all([shape for _, shape in TRIANGLES.shapes(desk)])
    assert (land.is_valid, len(land.geoms), land.bounds[0], land.bounds[2]) == (True, 2, -180, 180)


def test_bots_claim_by_ordinary_moves_and_leave_a_beginner_alone(ana, desk):
    ana.does(desk, "found", moved(PARK, -600))
    draw(ana, desk, moved(PARK, -600), moved(PARK, 600))
    before, random = ana.me(desk), Random(1)
    for _ in range(70):
        move_bots(desk.pk, "here", PARK, random)
        play_queued()
    assert Standing.objects.filter(pieces__gt=1).count() >= 2
    assert ana.me(desk) == before
