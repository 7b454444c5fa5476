"""Square metres on the globe of land whose edges are straight in longitude and latitude."""

from collections.abc import Iterable
from itertools import pairwise
from math import fsum, radians, sin

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from territory.rules.sphere import EARTH_RADIUS_M

from .board import Claim
from .memory import MemoryBoard
from .plane import DEGREE, HALF_TURN, Box, Shape, bounds, copies_near, unwrap

WORLD = (-HALF_TURN, -HALF_TURN, HALF_TURN, HALF_TURN)


def union_m2(triangles: Iterable[Shape], within: Box = WORLD) -> float:
    """The area that the triangles cover in a box, overlaps counted once."""
    land = shapely.union_all([Polygon(copy) for t in triangles for copy in copies_near(unwrap(t), within)])
    return _measure(land.intersection(shapely.box(*within)))


def gained_m2(triangle: Shape, others: Iterable[Shape]) -> float:
    """What a triangle adds to the union of the others, which is also what removing it would take away."""
    flat = unwrap(triangle)
    held = [Polygon(copy) for other in others for copy in copies_near(unwrap(other), bounds(flat))]
    return _measure(Polygon(flat).difference(shapely.union_all(held)) if held else Polygon(flat))


def shares_m2(claims: Iterable[Claim]) -> list[float]:
    """What each triangle adds to those before it. The shares sum to the area of the union."""
    earlier: MemoryBoard[int] = MemoryBoard()
    shares = []
    for claim in claims:
        shares.append(gained_m2(claim.corners, (one.corners for one in earlier.claims_near(claim.corners))))
        earlier.put_claim(claim)
    return shares


def _measure(land: BaseGeometry) -> float:
    polygons = [part for part in shapely.get_parts(land) if isinstance(part, Polygon)]
    return max(0.0, fsum(_ring_m2(p.exterior) - fsum(map(_ring_m2, p.interiors)) for p in polygons))


def _ring_m2(ring: BaseGeometry) -> float:
    """Green's theorem: R² times the integral of sin(lat) d(lng), which has a closed form on each edge."""
    terms = []
    for (x1, y1), (x2, y2) in pairwise(shapely.get_coordinates(ring).tolist()):
        middle, half = radians((y1 + y2) / 2 / DEGREE), radians((y2 - y1) / 2 / DEGREE)
        terms.append(radians((x2 - x1) / DEGREE) * sin(middle) * (sin(half) / half if half else 1))
    return abs(fsum(terms)) * EARTH_RADIUS_M**2
