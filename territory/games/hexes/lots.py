"""A lot of the hex game is a side's land in one parcel."""

from collections.abc import Collection, Iterable, Sequence

import h3.api.basic_int as h3
from shapely.geometry.base import BaseGeometry

from territory.games.lots import Lot, Lots
from territory.games.turns import Order, Transfer
from territory.models import Parcel, World
from territory.rules import hexes
from territory.rules.blocks import wrap_lng
from territory.rules.hexes import Cell, Mask
from territory.rules.ownership import Patch
from territory.rules.sphere import LatLng
from territory.rules.walking import Circle

from .masks import unpack
from .outlines import outline
from .places import block_of, box_of
from .table import HexTable


class Parcels(Lots):
    def of(self, transfer: Transfer) -> Lot:
        parcel = hexes.parse(transfer.area)
        south, west, north, east = box_of(parcel)
        corners = (south, west), (south, east), (north, east), (north, west)
        return Lot(transfer.area, block_of(parcel), [(lat, wrap_lng(lng)) for lat, lng in corners])

    def patch(self, area: str, shape: bytes | memoryview) -> Patch:
        return Patch(area, unpack(shape))

    def outline(self, area: str, shape: bytes) -> BaseGeometry:
        return outline(hexes.parse(area), unpack(shape))

    def rings(self, area: str, shape: bytes) -> list[Sequence[LatLng]]:
        return list(map(h3.cell_to_boundary, hexes.cells_in(hexes.parse(area), unpack(shape))))

    def held(self, world_id: int, side: str, keys: Collection[str]) -> dict[str, LatLng]:
        rows = Parcel.objects.filter(world_id=world_id, side_id=side, parcel__in=map(hexes.parse, keys))
        return {
            hexes.spell(parcel): _spot(parcel, unpack(cells))
            for parcel, cells in rows.values_list("parcel", "cells")
        }

    def area_m2(self, world_id: int, side: str, keys: Collection[str]) -> float:
        rows = Parcel.objects.filter(world_id=world_id, side_id=side, parcel__in=map(hexes.parse, keys))
        return sum(count * hexes.cell_area(parcel) for parcel, count in rows.values_list("parcel", "count"))

    def give_up(self, table: HexTable, side: str, keys: Collection[str]) -> float:
        board, parcels, lost = table.board, sorted(map(hexes.parse, keys)), 0.0
        board.load(parcels)
        for parcel in parcels:
            if mask := board.plots[parcel].land.get(side):
                board.give(parcel, mask, None)
                lost += mask.bit_count() * hexes.cell_area(parcel)
        return lost

    def ceding(
        self, world: World, side: str, gains: Iterable[tuple[str, bytes]], circle: Circle
    ) -> tuple[list[Order], float]:
        inside = hexes.doorsteps.circle((circle.lat, circle.lng), circle.radius_m, world.resolution)
        gained = hexes.grid.union((hexes.parse(area), unpack(shape)) for area, shape in gains)
        rows = Parcel.objects.filter(world=world, side_id=side, parcel__in=inside.keys() & gained.keys())
        orders, area_m2 = [], 0.0
        for parcel, cells in rows.order_by("parcel").values_list("parcel", "cells"):
            if mask := unpack(cells) & gained[parcel] & inside[parcel]:
                orders.append(Order("cede", {"parcel": parcel, "mask": f"{mask:x}"}, block_of(parcel)))
                area_m2 += mask.bit_count() * hexes.cell_area(parcel)
        return orders, area_m2

    def clear(self, table: HexTable) -> None:
        board = table.board
        for parcel in table.everywhere():
            plot = board.plots[parcel]
            for mask in list(plot.land.values()):
                board.give(parcel, mask, None)
            for side, trail in list(plot.trails.items()):
                board.clear_trail(side, list(trail))
            for key, guard in list(plot.guards.items()):
                if guard.side:
                    board.set_guard(parcel, key, None)


def _spot(parcel: Cell, mask: Mask) -> LatLng:
    return hexes.centre(hexes.cells_in(parcel, mask & -mask)[0])
