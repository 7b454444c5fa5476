"""Changing many triangles at once, so that rivals do not meet at any moment."""

from collections.abc import Collection

from territory.games.triangles.outlines import centre_of
from territory.games.triangles.table import TriangleTable
from territory.games.turns import Refused
from territory.rules.triangles import MemoryBoard, Shape, meets

from .base import Work

MAX_TRIANGLES = 2000

# Who is to hold each triangle, by its sorted corners. None deletes it.
Owners = dict[Shape, str | None]


def _check_count(triangles: Collection[Shape]) -> None:
    if len(triangles) > MAX_TRIANGLES:
        raise Refused("too_many", most=MAX_TRIANGLES)


def with_touching(table: TriangleTable, chosen: Collection[Shape]) -> list[Shape]:
    """These triangles and all that are joined to them, which can only be their own sides'."""
    found, seen = list(chosen), set(chosen)
    for corners in found:
        _check_count(found)
        fresh = [other.corners for other in table.land_met(corners) if other.corners not in seen]
        seen.update(fresh)
        found += fresh
    return found


def conflicts(table: TriangleTable, owners: Owners) -> set[Shape]:
    """The triangles that must stay as they are, or one would meet a rival's. Each may hold up others."""
    _check_count(owners)
    planned: MemoryBoard[int] = MemoryBoard()
    for corners, side in owners.items():
        if side:
            planned.add_claim(side, corners)
    claims = planned.claims.values()
    standing = {
        one: [other for other in table.land_met(one.corners) if other.side != one.side] for one in claims
    }
    stuck = {
        one.corners
        for one in claims
        for other in planned.claims_near(one.corners)
        if other.side != one.side and meets(one.corners, other.corners)
    }
    while fresh := {
        one.corners
        for one, rivals in standing.items()
        if one.corners not in stuck and any(r.corners not in owners or r.corners in stuck for r in rivals)
    }:
        stuck |= fresh
    return stuck


def settle(table: TriangleTable, owners: Owners, work: Work) -> None:
    """The result must have no conflicts. Everything is dropped before anything is added."""
    _check_count(owners)
    added = []
    for corners, side in sorted(owners.items()):
        claim = table.triangle(corners)
        if claim and claim.side != side:
            work.note(claim.side, centre_of(corners), -table.drop_triangle(claim))
        if side and not (claim and claim.side == side):
            added.append((side, corners))
    for side, corners in added:
        work.note(side, centre_of(corners), table.add_triangle(side, corners))
