"""The chore that repaints stale areas. Machines share it by world and by region."""

import time
from collections import defaultdict
from collections.abc import Sequence
from itertools import batched, zip_longest
from typing import NamedTuple

from django.db import transaction

from config.lib.sql import array, query
from territory.games import GAMES
from territory.games.canvas import is_wide
from territory.models import World

from .mercator import Square, squares_in
from .pyramid import lock_regions, repaint

ROWS_AT_ONCE = 20_000
AREAS_AT_ONCE = 100
# A world with no more stale areas than this is painted at once. A busier one is left to gather them.
FEW_AREAS = 20


class Stale(NamedTuple):
    rows: list[int]
    squares: set[Square]


def behind_s() -> float:
    """For how long the oldest change has waited for its tiles."""
    oldest = query("SELECT date_part('epoch', now() - at) FROM overview_stalearea ORDER BY id LIMIT 1")
    return max(0.0, oldest[0][0]) if oldest else 0.0


def catch_up(seconds: float, gather_s: float = 0) -> None:
    """Repaints for about that long at most. The worlds take turns.

    A busy world waits until a change is `gather_s` old, since one painting then serves many changes.
    """
    deadline = time.monotonic() + seconds
    due = _due(gather_s)
    shares = [[(world, some) for some in _in_parts(world, due[world.pk])] for world in _worlds(list(due))]
    for turns in zip_longest(*shares):
        for world, some in filter(None, turns):
            _repaint(world, some)
            if time.monotonic() > deadline:
                return


def _due(gather_s: float) -> dict[int, dict[str, list[int]]]:
    """The ids of the rows by world and area, the oldest first."""
    stale: dict[int, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    ripe = set()
    for pk, world_id, area, waited in query(
        """SELECT id, world_id, area, date_part('epoch', now() - at) FROM overview_stalearea
           ORDER BY id LIMIT %s""",
        [ROWS_AT_ONCE],
    ):
        stale[world_id][area].append(pk)
        if abs(waited) >= gather_s:  # It is negative after the clock was set back.
            ripe.add(world_id)
    return {id_: areas for id_, areas in stale.items() if id_ in ripe or len(areas) <= FEW_AREAS}


def _worlds(ids: Sequence[int]) -> list[World]:
    worlds = World.objects.in_bulk(ids)
    if gone := set(ids) - set(worlds):
        query("DELETE FROM overview_stalearea WHERE world_id = ANY(%s::bigint[])", [array(gone)])
    return [worlds[id_] for id_ in ids if id_ in worlds]


def _in_parts(world: World, areas: dict[str, list[int]]) -> list[Sequence[Stale]]:
    """Neighbours go together, since they share tiles."""
    regions = defaultdict(list)
    for area, rows in areas.items():
        box = GAMES[world.game].box_of(area)
        squares = set() if is_wide(box) else squares_in(box)
        regions[min(squares).region if squares else None].append(Stale(rows, squares))
    return [
        some
        for region in regions.values()
        for some in batched(sorted(region, key=lambda one: sorted(one.squares)), AREAS_AT_ONCE, strict=False)
    ]


@transaction.atomic
def _repaint(world: World, stale: Sequence[Stale]) -> None:
    """Passes over what another machine is painting, or has painted meanwhile."""
    squares = {square for one in stale for square in one.squares}
    rows = array(pk for one in stale for pk in one.rows)
    if lock_regions(world, squares) and query(
        "DELETE FROM overview_stalearea WHERE id = ANY(%s::bigint[]) RETURNING id", [rows]
    ):
        repaint(world, squares)
