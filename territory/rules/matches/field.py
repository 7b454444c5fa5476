"""A match's field: its ground, the size of its cells, and fair places for the bases."""

from collections.abc import Sequence
from itertools import combinations
from math import cos, radians, sin, sqrt, tau

import numpy as np
import shapely
from numpy.typing import NDArray

from territory.rules.blocks import wrap_lng
from territory.rules.sphere import LatLng, distance_m
from territory.rules.walking.fences import METRES_PER_DEGREE

MIN_FIELD_M, MAX_FIELD_M = 100, 10_000
MAX_LATITUDE = 84
# By H3 resolution: how wide a cell is, and the widest field that gets it. Finer cells would only show noise.
CELL_M = {12: 19, 11: 50, 10: 131}
WIDEST_M = {12: 1500, 11: 4000}
# By `home_radius`, in cells: how far a base reaches from its middle. A crowded field gets the smaller one.
BASE_REACH = {1: 1.5, 0: 0.9}
# How far in from the edge the bases stand, as a share of the way to the middle.
INSETS = (0.4, 0.2)
SPOTS_FOR_A_BASE = 24
# Bases stay evenly spaced if the least ground nearest to one is this share of the most.
FAIR_ENOUGH = 0.9

Ring = Sequence[Sequence[float]]
Points = NDArray[np.float64]


class BadField(Exception):
    def __init__(self, fault: str) -> None:
        super().__init__(fault)
        self.fault = fault


def circle(middle: LatLng, radius_m: float, corners: int = 48) -> list[LatLng]:
    """A ring whose first corner is to the north."""
    plane = Plane(middle)
    turns = (tau * number / corners for number in range(corners))
    return [plane.place(radius_m * sin(turn), radius_m * cos(turn)) for turn in turns]


def round_field(middle: LatLng, radius_m: float) -> list[LatLng]:
    _check_size(2 * radius_m)
    return circle(middle, radius_m)


def base_reach_m(resolution: int, home_radius: int) -> float:
    return BASE_REACH[home_radius] * CELL_M[resolution]


def base_spacing_m(resolution: int, home_radius: int) -> int:
    """Bases this far apart never share a cell, wherever on Earth they are."""
    return 2 * (home_radius + 1) * CELL_M[resolution]


def _check_size(across_m: float) -> None:
    # A circle of just the limit has corners that are rounded.
    if not MIN_FIELD_M * 0.99 <= across_m <= MAX_FIELD_M * 1.01:
        raise BadField("size")


class Plane:
    """Metres east and north of a place, which is true enough over a few kilometres."""

    def __init__(self, origin: Sequence[float]) -> None:
        self.lat, self.lng = origin
        self.across = METRES_PER_DEGREE * cos(radians(self.lat))

    def point(self, place: Sequence[float]) -> tuple[float, float]:
        return wrap_lng(place[1] - self.lng) * self.across, (place[0] - self.lat) * METRES_PER_DEGREE

    def place(self, east: float, north: float) -> LatLng:
        lat, lng = self.lat + north / METRES_PER_DEGREE, wrap_lng(self.lng + east / self.across)
        return round(float(lat), 7), round(float(lng), 7)

    def in_degrees(self, shape: shapely.Geometry) -> shapely.Geometry:
        """In longitude and latitude. At the antimeridian it runs on past ±180°."""
        scale, origin = np.array([self.across, METRES_PER_DEGREE]), np.array([self.lng, self.lat])
        return shapely.transform(shape, lambda points: points / scale + origin)


class Field:
    """Raises `BadField` for one that cannot be played on."""

    def __init__(self, ring: Ring, no_go: Sequence[Ring] = ()) -> None:
        if any(abs(lat) > MAX_LATITUDE for one in (ring, *no_go) for lat, _lng in one):
            raise BadField("polar")
        self._plane = Plane(ring[0])
        self._outline = self._polygon(ring)
        self.radius_m = float(shapely.minimum_bounding_radius(self._outline))
        _check_size(2 * self.radius_m)
        if not self._outline.is_valid:
            raise BadField("crossed")
        closed = [
            shapely.make_valid(self._polygon(one), method="structure", keep_collapsed=False) for one in no_go
        ]
        left = self._outline.difference(shapely.union_all(closed)) if closed else self._outline
        self._ground = _largest(left)
        # A sliver that a no-go area cuts off at the edge is given up without a word.
        if self._ground.is_empty or self._ground.area < 0.95 * left.area:
            raise BadField("split")

    @property
    def middle(self) -> LatLng:
        middle = shapely.minimum_bounding_circle(self._outline).centroid
        return self._plane.place(middle.x, middle.y)

    @property
    def resolution(self) -> int:
        fitting = (res for res, widest in WIDEST_M.items() if 2 * self.radius_m <= widest * 1.01)
        return next(fitting, min(CELL_M))

    @property
    def bounds(self) -> shapely.Geometry:
        return self._plane.in_degrees(self._ground)

    def holds(self, place: LatLng) -> bool:
        return bool(shapely.intersects_xy(self._ground, *self._plane.point(place)))

    def check_bases(self, bases: Sequence[LatLng], home_radius: int) -> None:
        if not all(map(self.holds, bases)):
            raise BadField("off_field")
        if not self._are_apart(bases, home_radius):
            raise BadField("too_near")

    def fair_bases(self, count: int, home_radii: Sequence[int] = (1, 0)) -> tuple[list[LatLng], int]:
        """Places round the field, each nearest to as much ground as any other, and the radius that fits."""
        samples = self._samples()
        for home_radius in home_radii:
            for inset in INSETS:
                spots = self._spots(count, inset, base_reach_m(self.resolution, home_radius))
                # With a margin, since the bases are checked on the sphere and chosen on the plane.
                spacing = base_spacing_m(self.resolution, home_radius) * 1.01
                if len(spots) >= count and (chosen := _fairest(spots, samples, count, spacing)):
                    return [self._plane.place(*spots[index]) for index in chosen], home_radius
        raise BadField("crowded")

    def _polygon(self, ring: Ring) -> shapely.Polygon:
        points = list(map(self._plane.point, ring))
        return shapely.Polygon([*points, points[0]])

    def _are_apart(self, bases: Sequence[LatLng], home_radius: int) -> bool:
        spacing = base_spacing_m(self.resolution, home_radius)
        return all(distance_m(a, b) >= spacing for a, b in combinations(bases, 2))

    def _samples(self) -> Points:
        """Some thousands of points, spread evenly over the ground."""
        west, south, east, north = self._ground.bounds
        step = max(sqrt(self._ground.area / 3000), self.radius_m / 150)
        # Rows that are askew, or whole rows of points would lie just between two bases.
        x, y = np.meshgrid(np.arange(west, east, step), np.arange(south - step, north, step))
        y = y + np.arange(x.shape[1]) * 0.618 % 1 * step
        inside = shapely.intersects_xy(self._ground, x, y)
        return np.column_stack([x[inside], y[inside]])

    def _spots(self, count: int, inset: float, reach_m: float) -> Points:
        """Where a base could stand, in order along a line that follows the field's edge."""
        depth = shapely.maximum_inscribed_circle(self._outline).length
        line = _largest(self._outline.buffer(-inset * depth)).exterior
        if line.is_empty:
            return np.empty((0, 2))
        shares = np.linspace(0, 1, count * SPOTS_FOR_A_BASE, endpoint=False)
        spots = shapely.get_coordinates(shapely.line_interpolate_point(line, shares, normalized=True))
        roomy: Points = spots[shapely.intersects_xy(self._ground.buffer(-reach_m), spots[:, 0], spots[:, 1])]
        return roomy


def _largest(shape: shapely.Geometry) -> shapely.Polygon:
    parts = [part for part in shapely.get_parts(shape) if isinstance(part, shapely.Polygon)]
    return max(parts, key=lambda part: part.area, default=shapely.Polygon())


def _fairest(spots: Points, samples: Points, count: int, spacing_m: float) -> list[int] | None:
    """Of the evenly spaced choices the fairest, and then bases are nudged while that is still unfair."""
    reach = np.linalg.norm(spots[:, None] - samples[None], axis=2)
    between = np.linalg.norm(spots[:, None] - spots[None], axis=2)
    pairs, total = np.triu_indices(count, 1), len(spots)

    def shares(chosen: list[int]) -> NDArray[np.intp]:
        return np.bincount(reach[chosen].argmin(axis=0), minlength=count)

    def gap(chosen: list[int]) -> float:
        return float(between[np.ix_(chosen, chosen)][pairs].min())

    def is_fair(chosen: list[int]) -> bool:
        return bool((each := shares(chosen)).min() >= FAIR_ENOUGH * each.max())

    def merit(chosen: list[int]) -> tuple[float, bool, float]:
        fair = is_fair(chosen)
        return min(gap(chosen), spacing_m), fair, gap(chosen) if fair else -float(shares(chosen).std())

    even = [round(total * number / count) for number in range(count)]
    best = max(([(first + one) % total for one in even] for first in range(total // count)), key=merit)
    for shift in (8, 8, 4, 4, 4, 2, 2, 2, 1, 1):
        if gap(best) >= spacing_m and is_fair(best):
            break
        for index in range(count):
            nudged = (
                [*best[:index], (best[index] + by) % total, *best[index + 1 :]] for by in (-shift, shift)
            )
            best = max(best, *nudged, key=merit)
    return best if gap(best) >= spacing_m else None
