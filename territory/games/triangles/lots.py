"""A lot of the triangle game is one triangle. Its key spells its corners."""

from collections.abc import Collection, Iterable, Sequence

from shapely.geometry.base import BaseGeometry

from territory.games.lots import Lot, Lots
from territory.games.turns import Order, Transfer, Turn
from territory.models import Triangle, World
from territory.rules.ownership import Patch
from territory.rules.sphere import LatLng
from territory.rules.triangles import ACTIONS, Shape, lat_lng, point_at
from territory.rules.triangles.area import union_m2
from territory.rules.walking import Circle

from . import pieces
from .outlines import centre_of, nearest_in, outline
from .places import block_of
from .table import TriangleTable


class SingleTriangles(Lots):
    def of(self, transfer: Transfer) -> Lot:
        corners = pieces.unpack(transfer.shape)
        return Lot(transfer.shape.hex(), block_of(corners[0]), list(map(lat_lng, corners)))

    def patch(self, area: str, shape: bytes | memoryview) -> Patch:
        return Patch(shape.hex(), 1)

    def outline(self, area: str, shape: bytes) -> BaseGeometry:
        return outline(pieces.unpack(shape))

    def rings(self, area: str, shape: bytes) -> list[Sequence[LatLng]]:
        return [list(map(lat_lng, pieces.unpack(shape)))]

    def held(self, world_id: int, side: str, keys: Collection[str]) -> dict[str, LatLng]:
        named = {pieces.number_of(_corners(key)): key for key in keys}
        rows = Triangle.objects.filter(world_id=world_id, side_id=side, number__in=named)
        return {named[number]: centre_of(_corners(named[number])) for (number,) in rows.values_list("number")}

    def area_m2(self, world_id: int, side: str, keys: Collection[str]) -> float:
        return union_m2([_corners(key) for key in self.held(world_id, side, keys)])

    def whereabouts(self, turn: Turn) -> LatLng | None:
        return lat_lng(turn.payload["at"]) if turn.kind in ACTIONS and "at" in turn.payload else None

    def give_up(self, table: TriangleTable, side: str, keys: Collection[str]) -> float:
        claims = [table.triangle(_corners(key)) for key in sorted(keys)]
        return sum(table.drop_triangle(claim) for claim in claims if claim and claim.side == side)

    def ceding(
        self, world: World, side: str, gains: Iterable[tuple[str, bytes]], circle: Circle
    ) -> tuple[list[Order], float]:
        """A triangle goes whole if any of it is in the circle."""
        centre = point_at(circle.lat, circle.lng)
        met = {
            shape.hex() for _area, shape in gains if circle.holds(nearest_in(pieces.unpack(shape), centre))
        }
        keys = sorted(self.held(world.pk, side, met))
        orders = [Order("cede", {"lot": key}, block_of(_corners(key)[0])) for key in keys]
        return orders, union_m2(list(map(_corners, keys)))

    def clear(self, table: TriangleTable) -> None:
        sides = {claim.side for claim in table.triangles_of()} | {draft.side for draft in table.drafts_of()}
        for side in sorted(sides):
            table.hand_over(side, None)


def _corners(key: str) -> Shape:
    return pieces.unpack(bytes.fromhex(key))
