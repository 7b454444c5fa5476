"""Editing the triangle game. Whatever a moderator does, rivals' triangles never meet."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from shapely.geometry.base import BaseGeometry

from config.lib.refusals import Refusal
from territory.games.base import Unlocked
from territory.games.triangles import TRIANGLES, pieces, places
from territory.games.triangles.outlines import outline as shape_of
from territory.games.triangles.stores import Stored
from territory.games.triangles.table import TriangleTable
from territory.games.turns import Json, Refused, Turn
from territory.models import LandChange, Reserve, World
from territory.rules.blocks import Box
from territory.rules.ownership import Patch
from territory.rules.sphere import LatLng
from territory.rules.triangles import (
    Limits,
    MemoryBoard,
    Shape,
    is_degenerate,
    lat_lng,
    meets,
    meets_polygon,
    point_at,
)
from territory.rules.triangles.limits import MAX_EDGE_M

from ..outlines import Outline
from .base import Editor, Work
from .triangle_land import Owners, conflicts, settle, with_touching
from .triangle_marks import remove_draft, reverse_marks, set_zone, sweep


def _slot(corners: Shape) -> str:
    return pieces.pack(corners).hex()


def _corners(slot: str) -> Shape:
    return pieces.unpack(bytes.fromhex(slot))


class TriangleEditor(Editor):
    game = TRIANGLES
    tools = {
        "give": _(
            "Draw an area. The triangles that it touches go to the side, and so do those that touch them, "
            "since rivals never meet."
        ),
        "clear": _("Draw an area. The triangles that it touches are deleted."),
        "sweep": _("Draw an area. The unfinished triangles with an edge in it are removed."),
        "reshape": _("Tap a triangle, then drag its corners."),
        "protect": _("Draw an area. No new triangle may touch it. Land already there stays."),
    }
    pieces = _("triangles")
    trails = _("drafts")
    settings = ("max_edge_m", "min_angle_deg", "draft_hours")
    refusals = {
        "too_many": _("An edit changes at most %(most)d triangles. Choose a smaller area, or fewer days."),
        "gone": _("That triangle is no longer there."),
        "meets_rival": _("That triangle would meet a rival's."),
    }

    def select(self, world: World, action: str, outline: Outline, piece: Any) -> Json:
        ring = tuple(point_at(*corner) for corner in outline.corners)
        if action != "reshape":
            outline.check_span()
            return {"ring": pieces.listed(ring)}
        try:
            former = _corners(piece)
        except (TypeError, ValueError, struct.error):
            raise Refusal("required", _("Choose a triangle."), status=400) from None
        limits = Limits(world.max_edge_m or MAX_EDGE_M, world.min_angle_deg or 0)
        if len(ring) != 3 or is_degenerate(ring) or limits.check_shape(ring):
            message = _("A triangle has three corners, edges up to %(metres)d m and angles from %(angle)d°.")
            facts = {"metres": limits.max_edge_m, "angle": limits.min_angle_deg}
            raise Refusal("bad_outline", message % facts, status=400)
        return {"ring": pieces.listed(ring), "former": pieces.listed(former)}

    def draw(self, table: TriangleTable, turn: Turn, work: Work) -> None:
        asked = turn.payload
        action, ring, only = asked["action"], pieces.shape_of(asked["ring"]), asked.get("only")
        if action == "protect":
            set_zone(table, f"zone:{turn.id}", [asked["ring"]], work)
        elif action == "unprotect":
            set_zone(table, f"zone:{asked['zone']}", None, work)
        elif action == "sweep":
            sweep(table, ring, only, work)
        elif action == "reshape":
            _reshape(table, pieces.shape_of(asked["former"]), tuple(sorted(ring)), work)
        else:
            to = asked.get("to")
            near = (one for one in table.claims_near(ring) if one.side != to and only in (None, one.side))
            chosen = [one.corners for one in near if meets_polygon(one.corners, [ring])]
            settle(table, dict.fromkeys(with_touching(table, chosen) if to else chosen, to), work)

    def hold_all(self, table: TriangleTable) -> None:
        table.require_all()

    def restore(
        self, table: TriangleTable, land: Sequence[tuple[Patch, str | None]], back: Json, work: Work
    ) -> None:
        marks = back["marks"]
        owners: Owners = {_corners(patch.slot): side for patch, side in land}
        stuck = conflicts(table, owners)
        if "reshaped" in marks and (stuck or work.skipped):
            stuck = set(owners)  # half of it would leave the side with both shapes, or with neither
        elif "reshaped" in marks:
            work.marks["reshaped"] = True
        work.skipped += [Patch(_slot(corners), 1) for corners in sorted(stuck)]
        settle(table, {corners: side for corners, side in owners.items() if corners not in stuck}, work)
        reverse_marks(table, marks, back["heirs"], work)
        if laid := back.get("laid"):
            remove_draft(table, laid["player"], work)

    def laid_by(self, world_id: int, player_id: int, since: float) -> Json:
        return {"player": player_id}

    def blocked_by(self, changes: QuerySet[LandChange], void: QuerySet[LandChange]) -> set[int]:
        """A triangle could not come back while a rival's lay in its way."""
        going: MemoryBoard[int] = MemoryBoard()
        for shape in changes.values_list("shape", flat=True).distinct():
            going.add_claim("", pieces.unpack(shape))
        lost = void.filter(after="").values_list("command", "shape").iterator()
        return {
            command
            for command, shape in lost
            if any(
                meets(pieces.unpack(shape), one.corners) for one in going.claims_near(pieces.unpack(shape))
            )
        }

    def shape(self, patch: Patch, rough: bool) -> BaseGeometry:
        return shape_of(_corners(patch.slot))

    def history(self, world: World, place: LatLng) -> Iterator[LandChange]:
        point = point_at(*place)
        near = LandChange.objects.filter(world=world, area__in=places.areas_in(Box(*place, *place)) or ())
        return (one for one in near.order_by("-pk").iterator() if meets((point,), pieces.unpack(one.shape)))

    def zones(self, world: World) -> Iterable[int]:
        keys = Reserve.objects.filter(world=world).values_list("key", flat=True)
        return [int(key.removeprefix("zone:")) for key in keys]

    def handles(self, world: World, place: LatLng) -> list[Json]:
        found = TriangleTable(Stored(world.pk), Unlocked()).land_met((point_at(*place),))
        return [{"piece": _slot(one.corners), "outline": list(map(lat_lng, one.corners))} for one in found]


def _reshape(table: TriangleTable, former: Shape, corners: Shape, work: Work) -> None:
    claim = table.triangle(former)
    if claim is None:
        raise Refused("gone")
    if corners != claim.corners:
        owners: Owners = {claim.corners: None, corners: claim.side}
        if conflicts(table, owners):
            raise Refused("meets_rival")
        settle(table, owners, work)
        work.marks["reshaped"] = True
