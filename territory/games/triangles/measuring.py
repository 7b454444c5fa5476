"""How much triangle land lies in a view."""

from collections import defaultdict

from config.lib.sql import query
from territory.rules.blocks import Box
from territory.rules.triangles import Shape
from territory.rules.triangles.area import union_m2
from territory.rules.triangles.plane import DEGREE, HALF_TURN, TURN

from .stores import Stored, overlapping

# At most so many triangles are cut to the view while somebody waits.
MAX_CUT = 2000


def land_in(world_id: int, view: Box) -> dict[str, float]:
    """Exact, save that sides beyond `MAX_CUT`, the largest first, get a share by their count of triangles."""
    south, west, north, east = (round(degrees * DEGREE) for degrees in view)
    halves = [(west, south, min(east, HALF_TURN), north)]
    if east > HALF_TURN:
        halves.append((-HALF_TURN, south, east - TURN, north))
    near, params = overlapping(halves)
    rows = query(
        f"""SELECT side_id, seen, inside = pieces, area_m2 * seen / pieces
            FROM (SELECT side_id, count(*) AS seen,
                         count(*) FILTER (WHERE shape @ ST_MakeEnvelope(%s, %s, %s, %s, 4326)) AS inside
                  FROM territory_triangle WHERE world_id = %s AND ({near}) GROUP BY side_id) counted
            JOIN territory_standing USING (side_id) WHERE world_id = %s AND pieces > 0 ORDER BY seen""",
        [view.west, view.south, view.east, view.north, world_id, *params, world_id],
    )
    land, to_cut, room = {}, [], MAX_CUT
    for side, seen, whole, share in rows:
        if whole or seen > room:
            land[side] = share
        else:
            to_cut.append(side)
            room -= seen
    triangles: dict[str, list[Shape]] = defaultdict(list)
    for claim in Stored(world_id).claims_where(f"({near}) AND side_id = ANY(%s)", [*params, to_cut]):
        triangles[claim.side].append(claim.corners)
    cut = {side: union_m2(some, (west, south, east, north)) for side, some in triangles.items()}
    return land | {side: area_m2 for side, area_m2 in cut.items() if area_m2}
