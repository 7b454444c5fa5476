"""Loops and thin holdings at resolution 11, for any benchmark to use."""

import math
from functools import cache
from itertools import groupby, pairwise

import h3.api.basic_int as h3

from territory.rules import hexes
from territory.rules.hexes import grid, parcels

RESOLUTION = 11
# Cells are of average size here.
CENTRE = (48.0, 8.0)
EARTH_KM = 6371.0088


def forget_the_grid():
    """So that a repeated run meets its cells for the first time, as real play does."""
    grid.tracts_around.cache_clear()
    grid._neighbours_from_h3.cache_clear()
    parcels.seams.cache_clear()


def point(bearing, km):
    """The place at this bearing (in radians) and distance from the centre."""
    lat, arc = math.radians(CENTRE[0]), km / EARTH_KM
    sine = math.sin(lat) * math.cos(arc) + math.cos(lat) * math.sin(arc) * math.cos(bearing)
    east = math.atan2(math.sin(bearing) * math.sin(arc) * math.cos(lat), math.cos(arc) - math.sin(lat) * sine)
    return math.degrees(math.asin(sine)), CENTRE[1] + math.degrees(east)


def circle(km):
    """The corners of a round loop of this length, the first repeated at the end."""
    return [point(math.tau * (i % 360) / 360, km / math.tau) for i in range(361)]


def cells_along(points):
    cells = (cell for start, end in pairwise(points) for cell in hexes.line(start, end, RESOLUTION))
    return [cell for cell, _ in groupby(cells)]


@cache
def loop(km):
    """The steps of a round loop, ending where it began."""
    return cells_along(circle(km))


@cache
def strip(cells):
    """A straight holding one cell wide, in order."""
    return cells_along([CENTRE, point(math.tau / 4, cells * 0.05)])[:cells]


@cache
def ring(cells):
    """A round holding one cell wide, of a little over this many cells, in order."""
    return loop(cells * 0.0392)[:-1]


def detour(holding, index, radius=20):
    """About three steps for each of the radius: off a thin holding, towards the centre, and back onto it."""
    near = set(holding[index - 3 * radius : index + 3 * radius])
    around = h3.grid_ring(holding[index], radius)
    first = next(i for i, cell in enumerate(around) if cell in near)
    around = around[first:] + around[: first + 1]
    stops = [i for i, cell in enumerate(around) if cell in near]
    halves = [around[start : end + 1] for start, end in pairwise(stops) if end - start > radius]
    return min(halves, key=lambda half: h3.great_circle_distance(hexes.centre(half[len(half) // 2]), CENTRE))
