"""Keeping the tiles up to date, outside the shards' locks, and reading them."""

import time
from collections import defaultdict
from collections.abc import Collection
from functools import cache

import numpy as np
from django.db import transaction

from config.lib import sql
from territory.games import GAMES
from territory.games.canvas import is_wide
from territory.models import World

from . import pictures
from .mercator import SIZE, Square, squares_in
from .models import Tile
from .pictures import Picture

PAINTER_LOCK = 0x4A03


def catch_up(seconds: float, areas_at_once: int = 3) -> None:
    """Repaints the areas that have been stale longest, for about that long."""
    deadline = time.monotonic() + seconds
    while _repaint_some(areas_at_once) and time.monotonic() < deadline:
        pass


@transaction.atomic
def _repaint_some(count: int) -> bool:
    # One painter at a time: all tiles share the top of the pyramid.
    if not sql.query("SELECT pg_try_advisory_xact_lock(%s, 0)", [PAINTER_LOCK])[0][0]:
        return False
    stale = defaultdict(set)
    for world_id, area in sql.query(
        """DELETE FROM overview_stalearea
           WHERE (world_id, area) IN (SELECT world_id, area FROM overview_stalearea ORDER BY id LIMIT %s)
           RETURNING world_id, area""",
        [count],
    ):
        stale[world_id].add(area)
    for world in World.objects.filter(pk__in=stale):
        boxes = map(GAMES[world.game].box_of, stale[world.pk])
        repaint(world, {square for box in boxes if not is_wide(box) for square in squares_in(box)})
    return bool(stale)


def repaint(world: World, squares: Collection[Square]) -> None:
    """Paints tiles of the base zoom from the land, and those above from them, as far as anything changes."""
    fresh = {square: _painted(world, square, wide=False) for square in squares}
    stored = _stored(world, fresh)
    while changed := {at: new for at, new in fresh.items() if not np.array_equal(new, stored[at])}:
        _store(world, changed)
        stored = _stored(world, {square.parent for square in changed if square.z})
        fresh = {square: picture.copy() for square, picture in stored.items()}
        half = SIZE // 2
        for square, picture in changed.items():
            if square.z:
                top, left = square.y % 2 * half, square.x % 2 * half
                fresh[square.parent][top : top + half, left : left + half] = pictures.halved(picture)


def png_of(world: World, square: Square) -> bytes:
    tile = Tile.objects.filter(world=world, **square._asdict())
    wide = _painted(world, square, wide=True)
    if wide.any():
        small = _stored(world, [square])[square]
        return pictures.as_png(np.where(small, small, wide))
    return bytes(tile.values_list("png", flat=True).first() or _blank_png())


@cache
def _blank_png() -> bytes:
    return pictures.as_png(pictures.blank())


def _painted(world: World, square: Square, wide: bool) -> Picture:
    GAMES[world.game].paint(world, canvas := square.canvas(), wide)
    return pictures.coloured(canvas)


def _stored(world: World, squares: Collection[Square]) -> dict[Square, Picture]:
    rows = sql.query(
        """SELECT z, x, y, colours FROM overview_tile
           JOIN unnest(%s::int[], %s::int[], %s::int[]) wanted (z, x, y) USING (z, x, y)
           WHERE world_id = %s""",
        [*(sql.array(square[axis] for square in squares) for axis in range(3)), world.pk],
    )
    found = {Square(z, x, y): pictures.unpack(colours) for z, x, y, colours in rows}
    return {square: found[square] if square in found else pictures.blank() for square in squares}


def _store(world: World, changed: dict[Square, Picture]) -> None:
    keyed = [({"world_id": world.pk, **square._asdict()}, picture) for square, picture in changed.items()]
    rows = [
        {**key, "colours": pictures.pack(one), "png": pictures.as_png(one)} for key, one in keyed if one.any()
    ]
    sql.upsert(Tile, ["world_id", "z", "x", "y"], rows)
    sql.delete(Tile, [key for key, picture in keyed if not picture.any()])
