"""What a player's next move would do where they stand."""

from territory import clock
from territory.games.base import Unlocked
from territory.games.turns import Json
from territory.models import World
from territory.rules.sphere import LatLng, distance_m
from territory.rules.triangles import Move, Outcome, Point, Refusal, point_at
from territory.rules.triangles.area import gained_m2
from territory.rules.triangles.outcomes import NEEDS

from .judging import REFUSALS, details_of, verdict_on
from .outlines import nearest_in
from .pieces import listed
from .stores import Stored
from .table import TriangleTable

MAX_BLOCKERS = 200
_NEAREST = "ORDER BY least(shape <-> ST_Point(%s, %s, 4326), shape <-> ST_Point(%s, %s, 4326)) LIMIT 8"


def preview(world: World, player_id: int, side: str, place: LatLng) -> Json:
    store, at = Stored(world.pk), point_at(*place)
    table = TriangleTable(store, Unlocked())
    draft = table.draft(player_id)
    nearest = _nearest_land(store, side, place, at)
    action = list(NEEDS)[len(draft.points)] if draft else "p1" if nearest else "found"
    verdict = verdict_on(table, Move(player_id, side, action, at, clock.now()), world.settings)
    shape, gain = verdict.shape, 0.0
    if len(shape) == 3 and (isinstance(verdict, Outcome) or verdict.reason in ("too_far", "too_fast")):
        gain = gained_m2(shape, (claim.corners for claim in table.land_met(shape)))
    return {
        "gain_m2": round(gain),
        "nearest": nearest,
        "next": {"do": action, "points": listed(shape), **_consequences(table, side, verdict)},
    }


def _consequences(table: TriangleTable, side: str, verdict: Outcome[int] | Refusal) -> Json:
    if isinstance(verdict, Outcome):
        cut = (table.draft(one.draft.player) for one in verdict.cuts)
        return {"refusal": None, "blockers": [], "cuts": [listed(draft.points) for draft in cut if draft]}
    blockers = [claim.corners for claim in verdict.blockers]
    if verdict.reason == "protected":
        blockers = [zone.rings[0] for zone in table.zones_met(verdict.shape)]
    elif verdict.reason == "too_far":  # better to hear of a rival inside now than after the walk back
        blockers = [claim.corners for claim in table.land_met(verdict.shape) if claim.side != side]
    refusal = {"reason": verdict.reason, "message": str(REFUSALS[verdict.reason]) % details_of(verdict)}
    return {"refusal": refusal, "blockers": list(map(listed, blockers[:MAX_BLOCKERS])), "cuts": []}


def _nearest_land(store: Stored, side: str, place: LatLng, at: Point) -> Json | None:
    lat, lng = place
    other_way = lng + 360 if lng < 0 else lng - 360
    near = store.claims_where("side_id = %s", [side, lng, lat, other_way, lat], _NEAREST)
    if not near:
        return None
    spots = (nearest_in(claim.corners, at) for claim in near)
    metres, (lat, lng) = min((distance_m(place, spot), spot) for spot in spots)
    return {"lat": lat, "lng": lng, "metres": round(metres)}
