"""Editing the hex game."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import h3.api.basic_int as h3
import shapely
from django.db.models import BooleanField
from django.db.models.expressions import RawSQL
from django.utils.translation import gettext_lazy as _
from shapely.geometry.base import BaseGeometry

from clans.sides import side_key
from config.lib.clock import moment
from config.lib.refusals import Refusal
from territory import models
from territory.games.hexes import HEXES
from territory.games.hexes.outlines import outline as shape_of
from territory.games.hexes.table import HexTable
from territory.games.turns import Json, Turn
from territory.models import LandChange, World
from territory.rules import hexes
from territory.rules.blocks import wrap_lng
from territory.rules.hexes import Board, Cell, Guard, Mask
from territory.rules.ownership import Patch
from territory.rules.sphere import LatLng

from ..outlines import Outline
from .base import Editor, Work
from .hex_marks import marked_parcels, noting_marks, reverse_marks

MAX_CELLS = 250_000


class HexEditor(Editor):
    game = HEXES
    tools = {
        "give": _("Draw an area. The cells whose centres lie in it go to the side."),
        "clear": _("Draw an area. The cells whose centres lie in it turn neutral."),
        "sweep": _("Draw an area. The trails in it are removed, and the land stays."),
        "protect": _("Draw an area. Nobody can take a cell that it touches. Land already there stays."),
    }
    pieces = _("cells")
    trails = _("trail cells")
    settings = (
        "resolution",
        "home_radius",
        "stake",
        "inner",
        "crumb",
        "max_pocket",
        "trail_hours",
        "found_loss_percent",
    )

    def select(self, world: World, action: str, outline: Outline, piece: Any) -> Json:
        outline.check_span()
        if outline.area_m2 > MAX_CELLS * h3.cell_area(
            hexes.cell_at(*outline.centre, world.resolution), "m^2"
        ):
            message = _("An edit covers at most %(most)d cells. Draw it in parts.") % {"most": MAX_CELLS}
            raise Refusal("too_large", message, status=400)
        drawn = h3.LatLngPoly([(lat, wrap_lng(lng)) for lat, lng in outline.corners])
        # A zone along a road may be narrower than a cell, and must have no gaps.
        contain: Any = "overlap" if action in ("protect", "unprotect") else "center"
        masks = hexes.masks_of(h3.h3shape_to_cells_experimental(drawn, world.resolution, contain))
        return {"cells": [[parcel, f"{mask:x}"] for parcel, mask in sorted(masks.items())]}

    def draw(self, table: HexTable, turn: Turn, work: Work) -> None:
        board, asked = table.board, turn.payload
        masks = {parcel: int(mask, 16) for parcel, mask in asked["cells"]}
        action, only = asked["action"], asked.get("only")
        with noting_marks(board, masks, work):
            for parcel, mask in masks.items():
                plot = board.plots[parcel]
                if action == "protect":
                    board.set_guard(parcel, f"zone:{turn.id}", Guard(mask))
                elif action == "unprotect":
                    board.set_guard(parcel, f"zone:{asked['zone']}", None)
                elif action == "sweep":
                    for side in [only] if only else sorted(plot.trails):
                        trail = plot.trails.get(side, ())
                        board.clear_trail(side, [cell for cell in trail if mask >> hexes.bit_of(cell) & 1])
                else:
                    _give(
                        board, parcel, mask & plot.land.get(only, 0) if only else mask, asked.get("to"), work
                    )

    def hold_all(self, table: HexTable) -> None:
        table.require_all()

    def restore(
        self, table: HexTable, land: Sequence[tuple[Patch, str | None]], back: Json, work: Work
    ) -> None:
        board, laid = table.board, {side: set(times) for side, times in back.get("laid", {}).items()}
        trails = [(side, parcel) for side in sorted(laid) for parcel in table.marks_of(side, "trail")]
        parcels = {hexes.parse(patch.slot) for patch, _side in land} | marked_parcels(back["marks"])
        with noting_marks(board, parcels | {parcel for _side, parcel in trails}, work):
            for side, parcel in trails:
                trail = board.plots[parcel].trails.get(side, {})
                board.clear_trail(side, [cell for cell, at in trail.items() if at in laid[side]])
            for patch, heir in land:
                _give(board, hexes.parse(patch.slot), patch.mask, heir, work)
            work.skipped_marks = reverse_marks(board, back["marks"], back["heirs"])

    def laid_by(self, world_id: int, player_id: int, since: float) -> Json:
        """By side, the times of their cells. In a clan's trail, those are the times of their own commands."""
        log = models.PlayedCommand.objects.filter(
            world_id=world_id, player_id=player_id, at__gte=moment(since)
        )
        played = {at.timestamp() for at in log.values_list("at", flat=True).iterator()}
        own = side_key(player_id)
        laid: dict[str, set[int]] = defaultdict(set)
        sides = {own, *log.values_list("side", flat=True).distinct()}
        trails = models.Trail.objects.filter(world_id=world_id, side_id__in=sides)
        for side, cells in trails.values_list("side_id", "cells"):
            laid[side].update(at for _cell, at in cells if at in played or (side == own and at >= since))
        return {side: sorted(times) for side, times in laid.items() if times}

    def shape(self, patch: Patch, rough: bool) -> BaseGeometry:
        parcel = hexes.parse(patch.slot)
        if not rough:
            return shape_of(parcel, patch.mask)
        middle = hexes.centre(parcel)[1]
        return shapely.Polygon([(middle + wrap_lng(x - middle), y) for y, x in h3.cell_to_boundary(parcel)])

    def history(self, world: World, place: LatLng) -> Iterator[LandChange]:
        cell = hexes.cell_at(*place, world.resolution)
        # A mask is stored without its trailing zeros.
        test = "CASE WHEN bit_length(shape) > %s THEN get_bit(shape, %s) = 1 ELSE false END"
        has_cell = RawSQL(test, [hexes.bit_of(cell)] * 2, BooleanField())
        area = hexes.spell(hexes.parcel_of(cell))
        return LandChange.objects.filter(has_cell, world=world, area=area).order_by("-pk").iterator()

    def zones(self, world: World) -> Iterable[int]:
        keys = models.Guard.objects.filter(world=world, side=None).values_list("key", flat=True).distinct()
        return [int(key.removeprefix("zone:")) for key in keys]


def _give(board: Board, parcel: Cell, mask: Mask, side: str | None, work: Work) -> None:
    """A shield goes with the land that it covered, or it would guard the new owner's."""
    plot, each = board.plots[parcel], hexes.cell_area(parcel)
    held = dict(plot.land)
    for former, count in board.give(parcel, mask, side).items():
        lost = mask & (held[former] if former else ~sum(held.values()))
        place = hexes.centre(hexes.cells_in(parcel, lost & -lost)[0])
        work.note(former, place, -count * each)
        work.note(side, place, count * each)
    for key, guard in sorted(plot.guards.items()):
        if guard.side not in (None, side):
            left = guard.mask & ~mask
            board.set_guard(parcel, key, replace(guard, mask=left) if left else None)
