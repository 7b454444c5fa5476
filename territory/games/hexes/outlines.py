"""Cells as shapes, for export and pictures. The rules never look at a shape."""

import h3.api.basic_int as h3
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from territory.rules import hexes
from territory.rules.blocks import wrap_lng
from territory.rules.hexes import Cell, Mask

_GLOBE = shapely.box(-180, -90, 180, 90)


def outline(parcel: Cell, mask: Mask) -> BaseGeometry:
    middle = hexes.centre(parcel)[1]

    def near(lng: float) -> float:
        return lng if abs(lng - middle) < 180 else middle + wrap_lng(lng - middle)

    def ring(corners: list[tuple[float, float]]) -> list[tuple[float, float]]:
        return [(near(lng), lat) for lat, lng in corners]

    pieces = h3.cells_to_h3shape(hexes.cells_in(parcel, mask), tight=False)
    shape = shapely.MultiPolygon([(ring(one.outer), list(map(ring, one.holes))) for one in pieces])
    if _GLOBE.contains(shape.envelope) and shape.is_valid:
        return shape
    valid = shapely.make_valid(shape, method="structure", keep_collapsed=False)
    cut = [translate(valid, shift).intersection(_GLOBE) for shift in (-360, 0, 360)]
    return shapely.union_all([part for part in shapely.get_parts(cut) if part.area])
