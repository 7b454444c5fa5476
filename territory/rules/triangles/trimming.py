"""Cutting a triangle back from others, so that it can belong to their rival."""

from collections.abc import Sequence

import shapely

from .plane import Shape, bounds, copies_near, is_degenerate, unwrap, wrap
from .predicates import meets

# In millionths of a degree: half a metre, which rounding to whole ones cannot close.
GAP = 5
# Crumbs of under a square metre or so are not worth a triangle.
SMALLEST = 100


def trimmed(triangle: Shape, others: Sequence[Shape]) -> list[Shape]:
    """Triangles that cover what this one covers outside the others, but for a narrow gap. None meets them."""
    flat = unwrap(triangle)
    away = [shapely.Polygon(copy) for other in others for copy in copies_near(unwrap(other), bounds(flat))]
    rest = shapely.Polygon(flat).difference(shapely.union_all(away).buffer(GAP, join_style="mitre"))
    pieces = {
        tuple(sorted((wrap(round(x)), round(y)) for x, y in piece.exterior.coords[:3]))
        for piece in shapely.get_parts(shapely.constrained_delaunay_triangles(rest))
        if piece.area >= SMALLEST
    }
    return sorted(one for one in pieces if not is_degenerate(one) and not any(meets(one, o) for o in others))
