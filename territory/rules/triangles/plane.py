"""The plane of the game: integer millionths of a degree, rolled into a cylinder at the antimeridian."""

from collections.abc import Sequence

from territory.rules.sphere import LatLng, distance_m

DEGREE = 1_000_000
HALF_TURN = 180 * DEGREE
TURN = 360 * DEGREE

Point = tuple[int, int]  # longitude, latitude
Shape = tuple[Point, ...]  # a point, an edge or a triangle
Box = tuple[int, int, int, int]  # west, south, east, north


def wrap(x: int) -> int:
    """The same longitude in [-180°, 180°)."""
    return (x + HALF_TURN) % TURN - HALF_TURN


def point_at(lat: float, lng: float) -> Point:
    return wrap(round(lng * DEGREE)), round(lat * DEGREE)


def lat_lng(point: Point) -> LatLng:
    return point[1] / DEGREE, point[0] / DEGREE


def metres(a: Point, b: Point) -> float:
    return distance_m(lat_lng(a), lat_lng(b))


def unwrap(points: Sequence[Point]) -> Shape:
    """Lay points flat: each is reached from the one before the short way, so longitudes may pass ±180°."""
    flat = []
    last = points[0][0]
    for x, y in points:
        last += (x - last + HALF_TURN) % TURN - HALF_TURN
        flat.append((last, y))
    return tuple(flat)


def shifted(flat: Shape, east: int) -> Shape:
    return tuple((x + east, y) for x, y in flat) if east else flat


def bounds(flat: Shape) -> Box:
    xs, ys = zip(*flat, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def copies_near(flat: Shape, box: Box) -> list[Shape]:
    """The copies of a flat shape, whole turns apart, whose bounds meet the box."""
    west, south, east, north = bounds(flat)
    if south > box[3] or north < box[1]:
        return []
    first, last = -((east - box[0]) // TURN), (box[2] - west) // TURN
    return [shifted(flat, turns * TURN) for turns in range(first, last + 1)]


def boxes(shape: Shape) -> list[Box]:
    """What to ask an index for: the shape's bounds within ±180°, in two pieces at the antimeridian."""
    west, south, east, north = bounds(unwrap(shape))
    west, east = wrap(west), wrap(west) + east - west
    if east < HALF_TURN:
        return [(west, south, east, north)]
    return [(west, south, HALF_TURN, north), (-HALF_TURN, south, east - TURN, north)]


def turn(a: Point, b: Point, c: Point) -> int:
    """Positive when flat `c` is left of the line from `a` to `b`, negative when right, zero when on it."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def is_degenerate(triangle: Shape) -> bool:
    """Whether three corners have no inside: they are in line, or their edges run round the globe.

    Three edges of under 1,000 km can circle a pole at 85°, so the guard of a world does not rule that out.
    """
    flat = unwrap(triangle)
    west, _, east, _ = bounds(flat)
    return turn(*flat) == 0 or east - west >= HALF_TURN


def edges(shape: Shape) -> list[Shape]:
    """P1P2, then P2P3 and P3P1, as far as the shape has them."""
    if len(shape) == 3:
        a, b, c = shape
        return [(a, b), (b, c), (c, a)]
    return [shape] if len(shape) == 2 else []
