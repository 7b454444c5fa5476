"""Leaderboards: who is ranked, by what, and where."""

from contextlib import suppress
from itertools import batched
from typing import Any, NamedTuple, cast

import orjson

from clans.sides import CLAN, PLAYER, key_of, numbers_of
from config.lib.broker import BROKER_ERRORS, broker
from config.lib.sql import array, query
from territory.games import GAMES
from territory.games.turns import Json
from territory.live.changes import describe_sides
from territory.models import World
from territory.rules.blocks import Box

from .models import ALL_TIME
from .totals import week_start

PAGE_SIZE = 50
# A board longer than this is worked out once in so many seconds, however many read it.
LONG, KEPT_SECONDS = 500, 30

# The role of the sides, and which of them have an owner: a side outlives its own.
_OWNERS = {
    "players": (PLAYER, "SELECT id FROM players_player WHERE id = ANY(%s::bigint[]) AND is_active"),
    "clans": (CLAN, "SELECT id FROM clans_clan WHERE id = ANY(%s::bigint[])"),
}
_HELD = "SELECT side_id, area_m2 FROM territory_standing WHERE world_id = %s AND pieces > 0"
_GAINED = "SELECT side_id, sum(area_m2) FROM rankings_growth WHERE world_id = %s AND hour >= %s GROUP BY 1"
# What is taken back goes at once.
_WALKED = """SELECT side_id, least(metres, published_metres) FROM rankings_distance
             WHERE world_id = %s AND since = %s"""

# Sides with whole square metres or metres, the best first.
Scores = list[tuple[str, int]]


class Leaderboard(NamedTuple):
    who: str = "players"
    by: str = "land"
    scope: str = "world"
    view: Box | None = None


def _look_up(world: World, board: Leaderboard, *fields: str) -> list[Any]:
    """Some fields of `_laid_out`. A long board is kept in the broker, and only these are read of it.

    It holds no name, so a name that was changed or deleted is never shown.
    """
    key, may_keep = f"board:{world.pk}:{board.who}:{board.by}:{board.scope}", board.scope != "view"
    with suppress(*BROKER_ERRORS):
        kept = cast(list[bytes | None], broker().hmget(key, ["count", *fields])) if may_keep else [None]
        if kept[0]:
            return [value and orjson.loads(value) for value in kept[1:]]
    laid_out = _laid_out(scores(world, board))
    if may_keep and laid_out["count"] > LONG:
        with suppress(*BROKER_ERRORS), broker().pipeline() as pipeline:
            pipeline.delete(key)
            pipeline.hset(key, mapping={name: orjson.dumps(value) for name, value in laid_out.items()})
            pipeline.expire(key, KEPT_SECONDS)
            pipeline.execute()
    return [laid_out.get(name) for name in fields]


def _laid_out(ranked: Scores) -> Json:
    """Each side's line and each page's lines: a side, its figure and its rank, which equals share."""
    ranks: dict[int, int] = {}
    lines = [(side, value, ranks.setdefault(value, place)) for place, (side, value) in enumerate(ranked, 1)]
    return {
        "count": len(lines),
        "best": ranked[0][1] if ranked else 0,
        **{f"page {number}": page for number, page in enumerate(batched(lines, PAGE_SIZE, strict=False), 1)},
        **{line[0]: line for line in lines},
    }


def scores(world: World, board: Leaderboard) -> Scores:
    role, owners = _OWNERS[board.who]
    figures = _figures(world, board)
    living = query(owners, [array(numbers_of(figures, role))])
    rounded = [(side, round(figures[side])) for side in (key_of(role, number) for (number,) in living)]
    return sorted((score for score in rounded if score[1] > 0), key=lambda score: (-score[1], score[0]))


def _figures(world: World, board: Leaderboard) -> dict[str, float]:
    if board.scope == "view":
        assert board.view
        land = GAMES[world.game].land_in(world, board.view)
        if board.by == "land":
            return land
        # Land is public, and where somebody walked is not: a narrow view must not give that away.
        walked = query(_WALKED, [world.pk, ALL_TIME])
        return {side: metres for side, metres in walked if side in land}
    week = board.scope == "week"
    if board.by == "distance":
        return dict(query(_WALKED, [world.pk, week_start().date() if week else ALL_TIME]))
    # In a season's first week all that is held was gained in it, and the old map is nobody's loss.
    if week and not world.seasons.filter(ended_at__gte=week_start()).exists():
        return dict(query(_GAINED, [world.pk, week_start()]))
    return dict(query(_HELD, [world.pk]))


def place_of(world: World, board: Leaderboard, side: str) -> Json:
    (line,) = _look_up(world, board, side)
    _, value, rank = line or (side, 0, None)
    return {"value": value, "rank": rank}


def page_of(world: World, board: Leaderboard, page: int, own: str | None) -> Json:
    """One page of a board, and the entry of the reader's own side wherever it is."""
    count, best, shown, mine = _look_up(world, board, "count", "best", f"page {page}", own or "")
    lines = [*(shown or ()), *([mine] if mine else ())]
    looks = describe_sides({side for side, _, _ in lines})
    entries = {
        side: {"rank": rank, "side": side, **looks[side], "value": value}
        for side, value, rank in lines
        if side in looks
    }
    return {
        "unit": "m2" if board.by == "land" else "m",
        "count": count,
        "best": best,
        "next_page": page + 1 if count > page * PAGE_SIZE else None,
        "entries": [entries[side] for side, _, _ in shown or () if side in entries],
        "own": entries.get(own or ""),
    }
