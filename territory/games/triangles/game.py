"""The triangle game, as the server asks for it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext_lazy as _
from shapely.geometry.base import BaseGeometry

from config.lib.refusals import Refusal
from territory.games.base import Drafting, Game, Items, Lens, Reach, Table
from territory.games.canvas import Canvas
from territory.games.turns import Json, Order
from territory.models import Draft, Triangle, World
from territory.rules.blocks import Box
from territory.rules.outings import Move
from territory.rules.sphere import LatLng
from territory.rules.triangles import ACTIONS, Point, lat_lng, point_at
from territory.rules.triangles.moves import CLOSE_WITHIN_M
from territory.rules.triangles.outcomes import CANCELS

from . import measuring, painting, pieces, places
from .judging import REFUSALS
from .lots import SingleTriangles
from .news import SENTENCES
from .outlines import centre_of, outline
from .preview import preview
from .stores import Stored
from .table import TriangleTable


def _position(place: LatLng) -> Json:
    return {"lat": place[0], "lng": place[1]}


def _points_of(world_id: int, player_id: int) -> list[LatLng]:
    draft = Stored(world_id).draft(player_id)
    return list(map(lat_lng, draft.points)) if draft else []


class Triangles(Game):
    name = "triangles"
    news = SENTENCES
    moves = ACTIONS
    unstaked = "no_triangle"
    lots = SingleTriangles()
    refusals = REFUSALS
    drafting = Drafting(("p1", "p2", "p3"), tuple(CANCELS), "close", CLOSE_WITHIN_M, _points_of)

    def open(self, world_id: int, reach: Reach) -> Table:
        return TriangleTable(Stored(world_id), reach)

    def restore(self, dump: Json) -> Table:
        return TriangleTable.restore(dump)

    def order(self, world: World, do: str, place: LatLng | None) -> Order:
        if do in CANCELS:
            return Order(do, {}, places.block_of(point_at(*place)) if place else 0)
        if place is None:
            raise Refusal("required", _("This move needs lat and lng."), status=400)
        point = point_at(*place)
        return Order(do, {"at": list(point)}, places.block_of(point))

    def place_of(self, payload: Json) -> LatLng:
        return lat_lng(payload["at"])

    def follow(self, world: World, moves: Sequence[Move]) -> list[Order]:
        """The way between two points counts for nothing."""
        return []

    def may_be_overdue(self, now: float) -> Q:
        return Q(Exists(Draft.objects.filter(world=OuterRef("pk"))), draft_hours__gt=0)

    def overdue(self, world: World, now: float) -> list[Order]:
        if not world.draft_hours:
            return []
        old = Stored(world.pk).drafts_where(
            "times[cardinality(times)] <= %s", [now - world.draft_hours * 3600]
        )
        return [Order("expire", {"player": draft.player}, places.block_of(draft.points[0])) for draft in old]

    def areas_in(self, world: World, box: Box) -> list[str] | None:
        most = places.MAX_FINEST_IN_A_FIELD if world.is_match else places.MAX_FINEST_IN_VIEW
        return places.areas_in(box, most)

    def box_of(self, area: str) -> Box:
        return places.box_of(area)

    def snapshot(self, world_id: int, areas: Collection[str]) -> Items:
        store, where = Stored(world_id), ("area = ANY(%s)", [list(areas)])
        items: Items = defaultdict(dict)
        for area, key, item in (
            *map(pieces.show_claim, store.claims_where(*where)),
            *map(pieces.show_draft, store.drafts_where(*where)),
            *map(pieces.show_zone, store.zones_where(*where)),
        ):
            items[area][key] = item
        return dict(items)

    def place_of_mark(self, mark: Point) -> LatLng:
        return lat_lng(mark)

    def line_item(self, side: str, marks: Sequence[Point], shown: Sequence[bool]) -> Json | None:
        """It ends before its first hidden point, since an edge would lead there."""
        points = list(marks[: sum(takewhile(bool, shown))])
        return {"kind": "draft", "side": side, "points": points} if points else None

    def has_wide_land(self, world: World) -> bool:
        return painting.has_wide_land(world.pk)

    def paint(self, world: World, canvases: Sequence[Canvas], wide: bool) -> None:
        for canvas in canvases:
            painting.paint(world.pk, canvas, wide)

    def summary(
        self, world: World, player_id: int, side: str, pieces: int, player_state: Json, lens: Lens
    ) -> Json:
        return {
            "triangles": pieces,
            "draft": list(map(_position, _points_of(world.pk, player_id))),
            "home": self._newest_land(world, side),
        }

    def outlook(
        self,
        world: World,
        side: str,
        player_state: Json,
        place: LatLng,
        player_id: int | None = None,
        lens: Lens | None = None,
    ) -> Json:
        return preview(world, player_state.get("drafter", 0), side, place, lens)

    def land_in(self, world: World, view: Box) -> dict[str, float]:
        return measuring.land_in(world.pk, view)

    def shapes(self, world: World, side: str | None = None) -> Iterator[tuple[str, BaseGeometry]]:
        rows = Triangle.objects.filter(world=world, **({"side_id": side} if side else {}))
        for owner, corners in rows.values_list("side_id", "corners").iterator():
            yield owner, outline(pieces.paired(corners))

    def _newest_land(self, world: World, side: str) -> Json | None:
        corners = Triangle.objects.filter(world=world, side_id=side).values_list("corners", flat=True).last()
        return _position(centre_of(pieces.paired(corners))) if corners else None


TRIANGLES = Triangles()
