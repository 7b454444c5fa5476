"""Drafts and zones before and after an edit. The land's history holds neither, so undo reads these notes."""

from operator import attrgetter
from typing import Any

from clans.sides import side_key
from territory.games.triangles.pieces import listed, shape_of
from territory.games.triangles.table import TriangleTable
from territory.games.turns import Json
from territory.rules.triangles import Draft, Shape, lat_lng, meets_polygon
from territory.rules.triangles.plane import edges

from .base import Heirs, Work


def _rings(table: TriangleTable, key: str) -> list[Any] | None:
    table.require_all()
    zone = table.store.zone(key)
    return list(map(listed, zone.rings)) if zone else None


def set_zone(table: TriangleTable, key: str, rings: list[Any] | None, work: Work) -> None:
    if (was := _rings(table, key)) != rings:
        table.set_zone(key, rings)
        work.marks.setdefault("zones", []).append([key, was, rings])
        work.zones += 1 if rings else -1


def _set_draft(table: TriangleTable, draft: Draft[int], removed: bool, work: Work) -> None:
    table.set_draft(draft.cut_to(0) if removed else draft)
    note = [draft.player, draft.side, listed(draft.points), list(draft.times), removed]
    work.marks.setdefault("trails", []).append(note)
    work.marks.setdefault("sides", []).append(side_key(draft.player))
    work.note(draft.side, lat_lng(draft.points[0]), trail=1 if removed else -1)


def sweep(table: TriangleTable, ring: Shape, only: str | None, work: Work) -> None:
    for draft in sorted(table.drafts_near(ring), key=attrgetter("player")):
        if only in (None, draft.side) and any(meets_polygon(edge, [ring]) for edge in edges(draft.points)):
            _set_draft(table, draft, True, work)


def remove_draft(table: TriangleTable, player: int, work: Work) -> None:
    if draft := table.draft(player):
        _set_draft(table, draft, True, work)


def reverse_marks(table: TriangleTable, marks: Json, heirs: Heirs, work: Work) -> None:
    """A draft comes back only to a player who has begun no other, and still plays for its side."""
    for player, side, points, times, removed in marks.get("trails", ()):
        draft = Draft(player, heirs.get(side) or "", shape_of(points), tuple(times))
        if heirs.get(side_key(player)) == draft.side and table.draft(player) == (None if removed else draft):
            _set_draft(table, draft, not removed, work)
        else:
            work.skipped_marks += 1
    for key, was, now in marks.get("zones", ()):
        if _rings(table, key) == now:
            set_zone(table, key, was, work)
        else:
            work.skipped_marks += 1
