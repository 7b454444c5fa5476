"""Triangles on the zoomed-out map."""

import numpy as np

from territory.games.canvas import Canvas, is_wide
from territory.rules.triangles.plane import DEGREE, bounds, copies_near, edges, turn, unwrap

from .places import SIZES, box_of
from .stores import Stored, overlapping

# An area's name begins with its level, so the wide ones sort last.
_FIRST_WIDE = next(str(level) for level in range(len(SIZES)) if is_wide(box_of(f"{level}-0-0")))
# Wide triangles are painted while somebody waits for the tile.
_LARGEST = "ORDER BY ST_Area(shape) DESC LIMIT 1000"


def has_wide_land(world_id: int) -> bool:
    return bool(Stored(world_id).claims_where("area >= %s", [_FIRST_WIDE], "ORDER BY area LIMIT 1"))


def paint(world_id: int, canvas: Canvas, wide: bool) -> None:
    south, west, north, east = (round(degrees * DEGREE) for degrees in canvas.box)
    box = west, south, east, north
    condition, params = overlapping([box])
    level, then = ("area >= %s", _LARGEST) if wide else ("area < %s", "")
    xs, ys = canvas.lngs * DEGREE, canvas.lats * DEGREE
    for claim in Stored(world_id).claims_where(f"({condition}) AND {level}", [*params, _FIRST_WIDE], then):
        for copy in copies_near(unwrap(claim.corners), box):
            left, bottom, right, top = bounds(copy)
            columns, rows = (
                slice(*xs.searchsorted([left, right])),
                slice(*(-ys).searchsorted([-top, -bottom])),
            )
            x, y = xs[columns], ys[rows, None]
            sides = edges(copy if turn(*copy) > 0 else copy[::-1])
            inside = np.all([(bx - ax) * (y - ay) >= (by - ay) * (x - ax) for (ax, ay), (bx, by) in sides], 0)
            canvas.pixels[rows, columns][inside] = canvas.number(claim.side)
