"""What a player's next move would do where they stand."""

from config.lib import clock
from config.lib.units import with_units
from territory.games.base import Lens, Unlocked
from territory.games.turns import Json
from territory.models import World
from territory.rules.sphere import LatLng, distance_m
from territory.rules.triangles import Draft, Move, Outcome, Point, Refusal, Shape, point_at
from territory.rules.triangles.area import gained_m2
from territory.rules.triangles.outcomes import NEEDS

from .judging import REFUSALS, details_of, verdict_on
from .outlines import nearest_in
from .pieces import listed, show_draft
from .stores import Stored
from .table import TriangleTable

MAX_BLOCKERS = 200
_NEAREST = "ORDER BY least(shape <-> ST_Point(%s, %s, 4326), shape <-> ST_Point(%s, %s, 4326)) LIMIT 8"


class _Seen(TriangleTable):
    """Has the asker's own draft whole, and others' only as far as the asker sees them."""

    def __init__(self, store: Stored, lens: Lens | None) -> None:
        super().__init__(store, Unlocked())
        self._lens = lens
        self.seen: dict[int, Draft[int]] = {}

    def drafts_near(self, shape: Shape) -> list[Draft[int]]:
        for draft in super().drafts_near(shape):
            if shown := self._lens and self._lens(show_draft(draft).item):
                self.seen[draft.player] = draft.cut_to(len(shown["points"]))
        return list(self.seen.values())


def preview(world: World, player_id: int, side: str, place: LatLng, lens: Lens | None = None) -> Json:
    store, at = Stored(world.pk), point_at(*place)
    table = _Seen(store, lens)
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


def _consequences(table: _Seen, side: str, verdict: Outcome[int] | Refusal) -> Json:
    if isinstance(verdict, Outcome):
        cuts = [listed(table.seen[one.draft.player].points) for one in verdict.cuts]
        return {"refusal": None, "blockers": [], "cuts": cuts}
    blockers = [claim.corners for claim in verdict.blockers]
    if verdict.reason == "protected":
        blockers = [zone.rings[0] for zone in table.zones_met(verdict.shape)]
    elif verdict.reason == "too_far":  # better to hear of a rival inside now than after the walk back
        blockers = [claim.corners for claim in table.land_met(verdict.shape) if claim.side != side]
    message = str(REFUSALS[verdict.reason]) % with_units(details_of(verdict))
    refusal = {"reason": verdict.reason, "message": message}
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
