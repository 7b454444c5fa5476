"""The hex game, as the server asks for it."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import compress

from django.db.models import Exists, OuterRef, Q
from django.db.models.expressions import RawSQL
from django.utils.translation import gettext_lazy as _
from shapely.geometry.base import BaseGeometry

from config.lib import clock
from config.lib.refusals import Refusal
from territory.games import founding
from territory.games.base import Game, Items, Lens, Reach, Table, Unlocked
from territory.games.canvas import Canvas
from territory.games.turns import Json, Order
from territory.models import Guard, Parcel, Trail, World
from territory.rules import hexes
from territory.rules.blocks import Box
from territory.rules.hexes import Board, Cell, Rules
from territory.rules.outings import Line, Move
from territory.rules.settings import Settings
from territory.rules.sphere import LatLng, distance_m

from . import doorsteps, measuring, painting, places
from .finding import nearest_among
from .lots import Parcels
from .masks import items_of, shown_trail, unpack
from .outlines import outline
from .seen import Seen, trail_seen
from .source import Stored
from .steps import orders_for, stake_order
from .table import HexTable

MAX_WALK_M = 2000
# Further from home than this, nobody is told what the way back would enclose.
MAX_OUTLOOK_M = 25_000


@lru_cache(maxsize=256)
def rules_of(settings: Settings) -> Rules:
    return Rules(settings.inner, settings.crumb, settings.max_pocket, settings.home_radius, settings.stake)


def _position(cell: Cell | None) -> Json | None:
    return dict(zip(("lat", "lng"), hexes.centre(cell), strict=True)) if cell else None


class Hexes(Game):
    name = "hexes"
    moves = ("found", "aim", "abandon", "walk", "jump")
    unstaked = "trails_only"
    lots = Parcels()
    only_in_memory = frozenset({"steps", "home"})
    refusals = {
        **founding.REFUSALS,
        "protected": _("All the ground here is protected. Found your base a little further away."),
        "too_far": _("You can walk %(metres_length)s at a time. Tap a nearer place."),
        "no_trail": _("You have no trail to abandon."),
    }

    def open(self, world_id: int, reach: Reach) -> Table:
        return HexTable(Stored(world_id, reach))

    def restore(self, dump: Json) -> Table:
        return HexTable.restore(dump)

    def order(self, world: World, do: str, place: LatLng | None) -> Order:
        if do in ("walk", "jump") and not world.practice:
            raise Refusal("practice_only", _("In this world you move by really walking."))
        if do == "abandon":
            return Order(do, {})
        if place is None:
            raise Refusal("required", _("This move needs lat and lng."), status=400)
        cell = hexes.cell_at(*place, world.resolution)
        return Order(do, {"cell": cell}, places.block_of(hexes.parcel_of(cell)))

    def place_of(self, payload: Json) -> LatLng:
        return hexes.centre(payload["cell"])

    def follow(self, world: World, moves: Sequence[Move]) -> list[Order]:
        return orders_for(moves, world.resolution)

    def stakes(self, world: World) -> bool:
        return world.stake != World.Stake.OFF

    def stake(self, world: World, outing: int, fence: Sequence[Line], neutral: bool) -> list[Order]:
        if not (fence and self.stakes(world)):
            return []
        order = stake_order(outing, fence, neutral, world.resolution)
        if world.is_atlas:
            order.payload["dated"] = fence[len(fence) // 2].time
        return [order]

    def may_be_overdue(self, now: float) -> Q:
        trails = Exists(Trail.objects.filter(world=OuterRef("pk")))
        shields = Exists(Guard.objects.filter(world=OuterRef("pk"), until__lte=now))
        return Q(trails, trail_hours__gt=0) | Q(shields)

    def overdue(self, world: World, now: float) -> list[Order]:
        parcels = set(Guard.objects.filter(world=world, until__lte=now).values_list("parcel", flat=True))
        if world.trail_hours:
            old = Trail.objects.filter(
                world=world, oldest_at__lte=clock.moment(now - world.trail_hours * 3600)
            )
            parcels.update(old.values_list("parcel", flat=True))
        return [Order("expire", {"parcel": parcel}, places.block_of(parcel)) for parcel in sorted(parcels)]

    def areas_in(self, world: World, box: Box) -> list[str] | None:
        parcels = places.parcels_in(box, world.resolution)
        return None if parcels is None else list(map(hexes.spell, parcels))

    def box_of(self, area: str) -> Box:
        return places.box_of(hexes.parse(area))

    def snapshot(self, world_id: int, areas: Collection[str]) -> Items:
        stored = Stored(world_id, Unlocked())
        plots = stored.plots(list(map(hexes.parse, areas)))
        return {hexes.spell(parcel): items_of(parcel, plot, stored.signs) for parcel, plot in plots.items()}

    def place_of_mark(self, mark: Cell) -> LatLng:
        return hexes.centre(mark)

    def line_item(self, side: str, marks: Sequence[Cell], shown: Sequence[bool]) -> Json | None:
        return shown_trail(side, compress(marks, shown))

    def paint(self, world: World, canvases: Sequence[Canvas], wide: bool) -> None:
        painting.paint(world.pk, world.resolution, canvases)

    def summary(
        self, world: World, player_id: int, side: str, pieces: int, player_state: Json, lens: Lens
    ) -> Json:
        trail = trail_seen(world.pk, side, lens)
        end = player_state.get("trail_end")
        laid = end and trail.get(hexes.parcel_of(end), 0) >> hexes.bit_of(end) & 1
        place = (
            hexes.centre(player_state["cell"])
            if player_state.get("cell")
            else (world.start_lat, world.start_lng)
        )
        return {
            "cells": pieces,
            "trail_cells": hexes.grid.count(trail),
            "position": _position(player_state.get("cell")),
            "trail_end": _position(end if laid else None),
            "aim": _position(player_state.get("aim")),
            "home": _position(self._nearest_land(world, side, place)),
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
        home = self._nearest_land(world, side, place)
        if home is None:
            return {"gain_cells": 0, "gain_m2": 0, "nearest": None}
        lat, lng = hexes.centre(home)
        metres, gain = distance_m(place, (lat, lng)), 0
        if metres <= MAX_OUTLOOK_M:
            way = hexes.line(place, (lat, lng), world.resolution)
            board = Board(Seen(world.pk, side, lens))
            own = doorsteps.of_players(world, [player_id] if player_id else [])
            gain = hexes.gain_if_closed(board, side, way, rules_of(world.settings), clock.now(), own)
        return {
            "gain_cells": gain,
            "gain_m2": round(gain * hexes.cell_area(hexes.parcel_of(home))),
            "nearest": {"lat": lat, "lng": lng, "metres": round(metres)},
        }

    def land_in(self, world: World, view: Box) -> dict[str, float]:
        return measuring.land_in(world, view)

    def shapes(self, world: World, side: str | None = None) -> Iterator[tuple[str, BaseGeometry]]:
        rows = Parcel.objects.filter(world=world, **({"side_id": side} if side else {}))
        for owner, parcel, cells in rows.values_list("side_id", "parcel", "cells").iterator():
            yield owner, outline(parcel, unpack(cells))

    def _nearest_land(self, world: World, side: str, place: LatLng) -> Cell | None:
        rows = Parcel.objects.filter(world=world, side_id=side)
        # As geography, so that distance is on the ground and takes the short way round.
        away = RawSQL("centre::geography <-> ST_MakePoint(%s, %s)::geography", [place[1], place[0]])
        nearest = rows.order_by(away).values_list("parcel", "cells")[:7]
        return nearest_among(((parcel, unpack(cells)) for parcel, cells in nearest), place)


HEXES = Hexes()
