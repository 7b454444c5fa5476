"""Painting tiles, outside the shards' locks, and reading them."""

from collections.abc import Collection
from functools import cache
from zlib import crc32

import numpy as np

from config.lib import sql
from territory.games import GAMES
from territory.models import World

from . import pictures
from .mercator import REGION_ZOOM, SIZE, Square
from .models import Tile
from .pictures import Picture

REGION_LOCK = 0x4A03
TOP_LOCK = 0x4A06


def lock_regions(world: World, squares: Collection[Square]) -> bool:
    """For this transaction. False if another painter has one of them."""
    keys = {_lock_key(world, square.region) for square in squares}
    locks = "SELECT pg_try_advisory_xact_lock(%s, key) FROM unnest(%s::int[]) key"
    return all(free for (free,) in sql.query(locks, [REGION_LOCK, sql.array(keys)]))


def _lock_key(world: World, square: Square) -> int:
    return crc32(repr((world.pk, *square)).encode()) - 2**31


def repaint(world: World, squares: Collection[Square]) -> None:
    """Paints tiles of the base zoom from the land, and those above from them, as far as anything changes."""
    fresh = _painted(world, squares, wide=False)
    stored = _stored(world, fresh)
    while changed := {at: new for at, new in fresh.items() if not np.array_equal(new, stored[at])}:
        _store(world, changed)
        if min(changed).z == REGION_ZOOM:  # All of a world's regions share the tiles above.
            sql.query(
                "SELECT pg_advisory_xact_lock(%s, %s::int)", [TOP_LOCK, _lock_key(world, Square(0, 0, 0))]
            )
        stored = _stored(world, {square.parent for square in changed if square.z})
        fresh = {square: picture.copy() for square, picture in stored.items()}
        half = SIZE // 2
        for square, picture in changed.items():
            if square.z:
                top, left = square.y % 2 * half, square.x % 2 * half
                fresh[square.parent][top : top + half, left : left + half] = pictures.halved(picture)


def pngs_of(world: World, squares: Collection[Square]) -> dict[Square, bytes]:
    """Wide land is painted now, beneath what is stored."""
    rows = _rows(world, squares, "png")
    pngs = dict.fromkeys(squares, _blank_png()) | {square: bytes(png) for square, (png,) in rows.items()}
    if GAMES[world.game].has_wide_land(world):
        wide = {square: one for square, one in _painted(world, squares, wide=True).items() if one.any()}
        for square, small in _stored(world, wide).items():
            pngs[square] = pictures.as_png(np.where(small, small, wide[square]))
    return pngs


@cache
def _blank_png() -> bytes:
    return pictures.as_png(pictures.blank())


def _painted(world: World, squares: Collection[Square], wide: bool) -> dict[Square, Picture]:
    GAMES[world.game].paint(world, canvases := [square.canvas() for square in squares], wide)
    return dict(zip(squares, pictures.coloured(canvases), strict=True))


def _rows(world: World, squares: Collection[Square], columns: str) -> dict[Square, list[bytes]]:
    if not squares:
        return {}
    rows = sql.query(
        f"""SELECT z, x, y, {columns} FROM overview_tile
            JOIN unnest(%s::int[], %s::int[], %s::int[]) wanted (z, x, y) USING (z, x, y)
            WHERE world_id = %s""",
        [*(sql.array(square[axis] for square in squares) for axis in range(3)), world.pk],
    )
    return {Square(z, x, y): values for z, x, y, *values in rows}


def _stored(world: World, squares: Collection[Square]) -> dict[Square, Picture]:
    rows = _rows(world, squares, "colours, png")
    return {
        square: pictures.unpack(*rows[square]) if square in rows else pictures.blank() for square in squares
    }


def _store(world: World, changed: dict[Square, Picture]) -> None:
    keyed = [({"world_id": world.pk, **square._asdict()}, picture) for square, picture in changed.items()]
    rows = [{**key, **pictures.pack(one)} for key, one in keyed if one.any()]
    sql.upsert(Tile, ["world_id", "z", "x", "y"], rows)
    sql.delete(Tile, [key for key, picture in keyed if not picture.any()])
