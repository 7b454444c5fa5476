from collections import Counter
from itertools import combinations
from random import Random
from unittest.mock import Mock

import pytest

from territory.rules.triangles import Limits, MemoryBoard, Move, Outcome, Refusal, judge, play, point_at
from territory.rules.triangles.area import gained_m2, union_m2
from territory.rules.triangles.limits import smallest_angle

from .shapes import ORIGINS, geos, placed, random_shape

REAL = Limits(max_edge_m=5000, min_angle_deg=5, max_speed_kmh=22)


def random_move(random, board, origin):
    player = random.randrange(6)
    side, draft = f"side {player % 3}", board.draft(player)
    at = placed(random_shape(random, 1, reach=25, step=150), origin)[0]
    own = [corner for claim in board.claims.values() if claim.side == side for corner in claim.corners]
    if not own or random.random() < 0.02:
        return Move(player, side, "found", at)
    if random.random() < 0.1:
        return Move(player, side, f"cancel_p{random.randint(1, 3)}")
    if not draft:
        return Move(player, side, "p1", random.choice(own))
    if len(draft.points) == 3:
        return Move(player, side, "close", draft.points[0])
    return Move(player, side, f"p{len(draft.points) + 1}", at)


@pytest.mark.parametrize("origin", ORIGINS.values(), ids=ORIGINS)
def test_rivals_never_meet_and_gains_add_up(origin):
    seen = Counter()
    for seed in range(6):
        random, board, area = Random(origin[0] + seed), MemoryBoard(), Counter()
        for _ in range(400):
            before = list(board.claims.values())
            verdict = play(board, random_move(random, board, origin), Limits())
            if isinstance(verdict, Refusal):
                seen[verdict.reason] += 1
                continue
            seen.update(cuts=len(verdict.cuts), dropped=len(verdict.dropped))
            if verdict.claims:
                area[verdict.side] += gained_m2(
                    verdict.shape, [c.corners for c in before if c.side == verdict.side]
                )
        land = [(claim.side, geos(claim.corners, origin)) for claim in board.claims.values()]
        for (side, a), (other, b) in combinations(land, 2):
            assert side == other or not a.intersects(b)
        for side, total in area.items():
            own = [claim.corners for claim in board.claims.values() if claim.side == side]
            assert total == pytest.approx(union_m2(own), rel=1e-7)
    assert all(seen[kind] for kind in ("occupied", "crosses", "encloses", "cuts", "dropped"))


def drafting(*points, limits=None):
    """Player 1 of red has founded at the first point and set them all, an hour apart."""
    board = MemoryBoard()
    play(board, Move(1, "red", "found", points[0]))
    for hour, point in enumerate(points):
        assert isinstance(play(board, Move(1, "red", f"p{hour + 1}", point, hour * 3600), limits), Outcome)
    return board


def test_a_refusal_names_all_the_land_in_the_way():
    board = drafting((0, 0), (9000, 0))
    inside = board.add_claim("blue", ((2000, 2000), (2100, 2000), (2000, 2100)))
    board.add_claim("blue", ((8000, 8000), (8100, 8000), (8000, 8100)))
    move, shape = Move(1, "red", "p3", (0, 9000)), ((0, 0), (9000, 0), (0, 9000))
    assert judge(board, move) == Refusal("encloses", shape, (inside,))
    astride = board.add_claim("green", ((-50, 5000), (50, 5000), (0, 5100)))
    assert judge(board, move) == Refusal("crosses", shape, (inside, astride))


def test_a_preview_reads_once_and_writes_nothing():
    board = drafting((0, 0), (9000, 0))
    play(board, Move(2, "blue", "found", (-3000, 4000)))
    play(board, Move(2, "blue", "p1", (-3000, 4000)))
    play(board, Move(2, "blue", "p2", (2000, 4000)))
    spy, move = Mock(wraps=board), Move(1, "red", "p3", (0, 9000))
    preview = judge(spy, move)
    assert sorted(call[0] for call in spy.method_calls) == ["claims_near", "draft", "drafts_near"]
    assert [(cut.draft.player, cut.draft.points, cut.lost) for cut in preview.cuts] == [
        (2, ((-3000, 4000),), "p2")
    ]
    assert play(board, move) == preview


def test_closing_inside_land_given_to_a_rival_meanwhile_is_refused():
    board = drafting((0, 0), (900, 0), (0, 900))
    board.drop_claims(list(board.claims.values()))
    board.add_claim("blue", ((-5000, -5000), (9000, -5000), (0, 9000)))
    assert judge(board, Move(1, "red", "close", (0, 0))).reason == "crosses"


@pytest.mark.parametrize(
    ("limits", "points", "action", "at", "time", "reason"),
    [
        (Limits(), [(0, 0)], "found", (0, 85_000_000), 0, None),
        (Limits(), [(0, 0)], "found", (0, -85_000_001), 0, "too_polar"),
        (Limits(), [(0, 0)], "p2", (8_993_000, 0), 0, None),
        (Limits(), [(0, 0)], "p2", (8_994_000, 0), 0, "too_long"),
        (Limits(max_edge_m=9e9), [(0, 0)], "p2", (8_994_000, 0), 0, "too_long"),
        (REAL, [(179_990_000, 0)], "p2", (-179_990_000, 0), 3600, None),
        (REAL, [(0, 0)], "p2", (45_000, 0), 3600, "too_long"),
        (REAL, [(0, 0), (40_000, 0)], "p3", (40_000, 40_000), 7200, "too_long"),
        (REAL, [(0, 0), (10_000, 0)], "p3", (10_000, 870), 7200, "too_narrow"),
        (REAL, [(0, 0), (10_000, 0)], "p3", (10_000, 880), 7200, None),
        (REAL, [(0, 0)], "p2", (9000, 0), 160, "too_fast"),
        (REAL, [(0, 0)], "p2", (9000, 0), 170, None),
        (REAL, [(0, 0)], "p2", (400, 0), 1, None),
        (REAL, [(0, 0), (9000, 0), (0, 9000)], "close", (0, 0), 7260, "too_fast"),
        (REAL, [(0, 0), (9000, 0), (0, 9000)], "close", (269, 0), 9000, None),
        (REAL, [(0, 0), (9000, 0), (0, 9000)], "close", (270, 0), 9000, "too_far"),
    ],
)
def test_limits(limits, points, action, at, time, reason):
    verdict = judge(drafting(*points, limits=limits), Move(1, "red", action, at, time), limits)
    assert getattr(verdict, "reason", None) == reason


def test_angles_are_measured_on_the_ground():
    """At 60° north a degree of longitude is half as long as one of latitude."""
    triangle = (point_at(60, 0), point_at(60, 0.002), point_at(60.001, 0))
    assert smallest_angle(triangle) == pytest.approx(45, abs=0.01)
