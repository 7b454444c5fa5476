"""Triangles in degrees, for maps, exports and directions."""

from math import cos, radians

import shapely
from shapely.geometry.base import BaseGeometry

from territory.rules.blocks import wrap_lng
from territory.rules.sphere import LatLng
from territory.rules.triangles import Point, Shape, unwrap
from territory.rules.triangles.plane import DEGREE, HALF_TURN

from .places import flat


def centre_of(corners: Shape) -> LatLng:
    xs, ys = zip(*unwrap(corners), strict=True)
    return sum(ys) / len(ys) / DEGREE, wrap_lng(sum(xs) / len(xs) / DEGREE)


def outline(corners: Shape) -> BaseGeometry:
    """A valid shape within ±180°: two pieces, if the triangle lies across the antimeridian."""
    laid = flat(corners)
    whole = shapely.Polygon([(x / DEGREE, y / DEGREE) for x, y in laid])
    if max(x for x, _ in laid) <= HALF_TURN:
        return whole
    beyond = shapely.transform(shapely.clip_by_rect(whole, 180, -90, 540, 90), lambda xy: xy - (360, 0))
    return shapely.union(shapely.clip_by_rect(whole, -180, -90, 180, 90), beyond)


def nearest_in(corners: Shape, point: Point) -> LatLng:
    """The place in a triangle that is nearest to a point, on ground that is flat round the point."""
    x, y = point
    shrink = max(cos(radians(y / DEGREE)), 0.01)
    triangle = shapely.Polygon([((cx - x) * shrink, cy - y) for cx, cy in unwrap([point, *corners])[1:]])
    east, north = shapely.shortest_line(triangle, shapely.Point(0, 0)).coords[0]
    return (y + north) / DEGREE, wrap_lng((x + east / shrink) / DEGREE)
