"""Exact tests between shapes. Edges and corners belong to a shape: to touch is to meet."""

from collections.abc import Sequence
from itertools import pairwise

from .plane import Point, Shape, bounds, copies_near, edges, turn, unwrap


def meets(a: Shape, b: Shape) -> bool:
    """Whether two points, edges or filled triangles share a point."""
    flat = unwrap(a)
    for other in copies_near(unwrap(b), bounds(flat)):
        if not (_separates(flat, other) or _separates(other, flat)):
            return True
    return False


def covers(triangle: Shape, shape: Shape) -> bool:
    """Whether the shape lies wholly in the triangle."""
    flat = unwrap(triangle)
    sides = edges(flat if turn(*flat) > 0 else flat[::-1])
    return any(
        all(turn(a, b, point) >= 0 for a, b in sides for point in other)
        for other in copies_near(unwrap(shape), bounds(flat))
    )


def meets_polygon(shape: Shape, rings: Sequence[Sequence[Point]]) -> bool:
    """Whether a shape meets a polygon, given as its outline and then its holes, closed or not."""
    inside = False
    for ring in rings:
        closed = unwrap([*ring, ring[0]])
        for copy in copies_near(closed, bounds(unwrap(shape))):
            if any(meets(shape, edge) for edge in pairwise(copy)):
                return True
            # No border is met, so the shape is wholly on the side where any of its points is.
            inside ^= _surrounds(copy, shape[0])
    return inside


def _separates(shape: Shape, other: Shape) -> bool:
    """Whether `other` lies strictly beyond an edge of `shape`.

    Two flat convex shapes whose bounds meet are apart only if an edge of one of them separates them.
    """
    if len(shape) == 1:
        return False
    if len(shape) == 3 and turn(*shape) < 0:
        shape = shape[::-1]
    ax, ay = shape[-1]
    for bx, by in shape:  # An edge is walked both ways, which tries both of its sides.
        dx, dy = bx - ax, by - ay
        for x, y in other:
            if dx * (y - ay) >= dy * (x - ax):
                break
        else:
            return True
        ax, ay = bx, by
    return False


def _surrounds(closed: Shape, point: Point) -> bool:
    """Whether a ray due east from a point off the flat ring crosses it an odd number of times."""
    crossings = sum(
        (a[1] > point[1]) != (b[1] > point[1]) and (turn(a, b, point) > 0) == (b[1] > a[1])
        for a, b in pairwise(closed)
    )
    return crossings % 2 == 1
