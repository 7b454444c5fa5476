"""Leaderboards: who is ranked, by what, and where."""

from bisect import bisect_left
from contextlib import suppress
from typing import NamedTuple

from django.core.cache import cache
from redis import RedisError

from config.lib.sql import query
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

# The prefix of the sides' keys, and which of them have an owner: a side outlives its own.
_OWNERS = {
    "players": ("player:", "SELECT id FROM players_player WHERE is_active"),
    "clans": ("clan:", "SELECT id FROM clans_clan"),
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


def scores(world: World, board: Leaderboard) -> Scores:
    """The cache holds no name, so a name that was changed or deleted is never shown."""
    if board.scope == "view":
        return _count(world, board)
    key = f"board:{world.pk}:{board.who}:{board.by}:{board.scope}"
    with suppress(RedisError):
        if kept := cache.get(key):
            return list(kept)
    counted = _count(world, board)
    if len(counted) > LONG:
        with suppress(RedisError):
            cache.set(key, counted, KEPT_SECONDS)
    return counted


def _count(world: World, board: Leaderboard) -> Scores:
    prefix, owners = _OWNERS[board.who]
    sides = {f"{prefix}{number}" for number in query(f"SELECT ARRAY({owners})")[0][0]}
    rounded = [(side, round(value)) for side, value in _figures(world, board).items() if side in sides]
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


def _rank(ranked: Scores, value: int) -> int:
    """Equal figures share a rank."""
    return bisect_left(ranked, -value, key=lambda score: -score[1]) + 1


def place_of(world: World, board: Leaderboard, side: str) -> Json:
    ranked = scores(world, board)
    value = dict(ranked).get(side, 0)
    return {"value": value, "rank": _rank(ranked, value) if value else None}


def page_of(world: World, board: Leaderboard, page: int, own: str | None) -> Json:
    """One page of a board, and the entry of the reader's own side wherever it is."""
    ranked = scores(world, board)
    shown = ranked[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    mine = [score for score in ranked if score[0] == own]
    looks = describe_sides({side for side, _ in shown + mine})
    entries = {
        side: {"rank": _rank(ranked, value), "side": side, **looks[side], "value": value}
        for side, value in shown + mine
        if side in looks
    }
    return {
        "unit": "m2" if board.by == "land" else "m",
        "count": len(ranked),
        "best": ranked[0][1] if ranked else 0,
        "next_page": page + 1 if len(ranked) > page * PAGE_SIZE else None,
        "entries": [entries[side] for side, _ in shown if side in entries],
        "own": entries.get(own or ""),
    }
