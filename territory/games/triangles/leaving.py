"""Giving a member who leaves the triangles that they brought.

Every triangle begins on its side's land, so the clan's touch theirs, and rivals never meet. The clan keeps
its own ground all the same: each of its triangles in the way is broken into pieces that stay clear.
"""

from collections import defaultdict

from territory.games.leaving import brought, tell_of_leaving
from territory.games.turns import Json, Turn
from territory.rules.triangles import Shape
from territory.rules.triangles.area import gained_m2
from territory.rules.triangles.trimming import trimmed

from . import pieces
from .game import TRIANGLES
from .outlines import centre_of
from .table import TriangleTable


def take_back(table: TriangleTable, turn: Turn) -> None:
    table.require_all()
    # Logged, since another version of GEOS may cut the same ground into other pieces.
    plan, clan = turn.recall("brought", lambda: _plan(table, turn)), turn.payload["clan"]
    own = list(map(pieces.shape_of, plan["own"]))
    for corners in own:
        table.add_triangle(clan, corners)  # one that was swallowed is needed again
    for whole, parts in plan["broken"]:
        table.drop_triangle(pieces.claim_of(clan, pieces.shape_of(whole)))
        for part in parts:
            table.add_triangle(clan, pieces.shape_of(part))
    area_m2 = table.give([pieces.claim_of(clan, corners) for corners in own], turn.side)
    tell_of_leaving(turn, area_m2, centre_of(own[0]) if own else None)


def _plan(table: TriangleTable, turn: Turn) -> Json:
    clan = turn.payload["clan"]
    once = (pieces.unpack(bytes.fromhex(patch.slot)) for patch in brought(TRIANGLES.lots, turn))
    own = {corners for corners in once if _holds(table, clan, corners)}
    in_the_way: dict[Shape, list[Shape]] = defaultdict(list)
    for corners in sorted(own):
        for other in table.land_met(corners):
            if other.corners not in own:
                in_the_way[other.corners].append(corners)

    def clear(part: Shape) -> bool:
        """Rounding may have pushed it a hair past the triangle that it came from."""
        return all(other.side == clan and other.corners not in own for other in table.land_met(part))

    return {
        "own": list(map(pieces.listed, sorted(own))),
        "broken": [
            [pieces.listed(whole), [pieces.listed(part) for part in trimmed(whole, met) if clear(part)]]
            for whole, met in sorted(in_the_way.items())
        ],
    }


def _holds(table: TriangleTable, clan: str, corners: Shape) -> bool:
    """Whether the ground is the clan's, as this triangle or inside larger ones."""
    met = table.land_met(corners)
    bare_m2 = gained_m2(corners, (other.corners for other in met))
    return all(other.side == clan for other in met) and bare_m2 < gained_m2(corners, ()) / 100
