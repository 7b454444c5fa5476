"""Random shapes on a small lattice, where touching and lying in line are common, and GEOS as the judge."""

import shapely

from territory.rules.triangles.plane import HALF_TURN, TURN, turn, wrap

ORIGINS = {"kyoto": (135_760_000, 35_010_000), "zero": (0, 0), "antimeridian": (HALF_TURN, -16_800_000)}


def random_shape(random, size, reach=4, step=1):
    while True:
        shape = tuple(
            (random.randint(-reach, reach) * step, random.randint(-reach, reach) * step) for _ in range(size)
        )
        if len(set(shape)) == size and (size != 3 or turn(*shape)):
            return shape


def placed(shape, origin):
    return tuple((wrap(x + origin[0]), y + origin[1]) for x, y in shape)


def geos(shape, origin=(0, 0)):
    """The shape as seen from `origin`, where nothing wraps."""
    points = [((x - origin[0] + HALF_TURN) % TURN - HALF_TURN, y - origin[1]) for x, y in shape]
    return (shapely.Point, shapely.LineString, shapely.Polygon)[len(shape) - 1](points)
