"""Where a table keeps its world: in PostGIS, or in memory for replay."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import orjson

from config.lib import sql
from territory import models
from territory.games.turns import Json
from territory.rules.triangles import Claim, Draft, MemoryBoard, Point, Shape, boxes
from territory.rules.triangles.plane import DEGREE, TURN, Box

from .pieces import Zone, paired, zone_of
from .places import area_of, area_of_draft, flat


class InMemory(MemoryBoard[int]):
    def __init__(self) -> None:
        super().__init__()
        self.zones: dict[str, Zone] = {}

    def claim(self, number: int) -> Claim | None:
        return self.claims.get(number)

    def zone(self, key: str) -> Zone | None:
        return self.zones.get(key)

    def zones_near(self, shape: Shape) -> list[Zone]:
        return self.all_zones()

    def claims_of(self, side: str | None) -> list[Claim]:
        return [claim for claim in self.claims.values() if side in (None, claim.side)]

    def drafts_of(self, side: str | None) -> list[Draft[int]]:
        return [draft for draft in self.drafts.values() if side in (None, draft.side)]

    def all_zones(self) -> list[Zone]:
        return list(self.zones.values())

    def put_zone(self, zone: Zone) -> None:
        self.zones[zone.key] = zone

    def drop_zone(self, key: str) -> None:
        del self.zones[key]


class Stored:
    """Writes through at once, inside the batch's transaction, and so has nothing to keep in step."""

    def __init__(self, world_id: int) -> None:
        self.world_id = world_id

    def claims_where(self, condition: str, params: Sequence[Any] = (), then: str = "") -> list[Claim]:
        rows = self._select("number, side_id, corners FROM territory_triangle", condition, params, then)
        return [Claim(number, side, paired(corners)) for number, side, corners in rows]

    def drafts_where(self, condition: str, params: Sequence[Any] = ()) -> list[Draft[int]]:
        rows = self._select("player_id, side_id, points, times FROM territory_draft", condition, params)
        return [Draft(player, side, paired(points), tuple(times)) for player, side, points, times in rows]

    def zones_where(self, condition: str, params: Sequence[Any] = ()) -> list[Zone]:
        rows = self._select("key, rings FROM territory_reserve", condition, params)
        return [zone_of(key, orjson.loads(rings)) for key, rings in rows]

    def claim(self, number: int) -> Claim | None:
        return next(iter(self.claims_where("number = %s", [number])), None)

    def draft(self, player: int) -> Draft[int] | None:
        return next(iter(self.drafts_where("player_id = %s", [player])), None)

    def zone(self, key: str) -> Zone | None:
        return next(iter(self.zones_where("key = %s", [key])), None)

    def claims_near(self, shape: Shape) -> list[Claim]:
        return self.claims_where(*overlapping(boxes(shape)))

    def drafts_near(self, shape: Shape) -> list[Draft[int]]:
        return self.drafts_where(*overlapping(boxes(shape)))

    def zones_near(self, shape: Shape) -> list[Zone]:
        return self.zones_where(*overlapping(boxes(shape)))

    def claims_of(self, side: str | None) -> list[Claim]:
        return self.claims_where("side_id = %s", [side]) if side else self.claims_where("true")

    def drafts_of(self, side: str | None) -> list[Draft[int]]:
        return self.drafts_where("side_id = %s", [side]) if side else self.drafts_where("true")

    def all_zones(self) -> list[Zone]:
        return self.zones_where("true")

    def put_claim(self, claim: Claim) -> None:
        row = {"number": claim.id, "side_id": claim.side, "corners": list(chain(*claim.corners))}
        sql.insert(models.Triangle, [row | self._placed(claim.corners, "POLYGON(({}))")])

    def drop_claims(self, claims: Sequence[Claim]) -> None:
        sql.query(
            "DELETE FROM territory_triangle WHERE world_id = %s AND number = ANY(%s::bigint[])",
            [self.world_id, sql.array(claim.id for claim in claims)],
        )

    def set_draft(self, draft: Draft[int]) -> None:
        key = {"player_id": draft.player, "world_id": self.world_id}
        if not draft.points:
            sql.delete(models.Draft, [key])
            return
        row = {"side_id": draft.side, "points": list(chain(*draft.points)), "times": draft.times}
        placed = self._placed(draft.points, "LINESTRING({})") | {"area": area_of_draft(draft.points)}
        sql.upsert(models.Draft, list(key), [key | row | placed])

    def put_zone(self, zone: Zone) -> None:
        row = {"key": zone.key, "rings": zone.rings} | self._placed(zone.rings[0], "LINESTRING({})")
        sql.insert(models.Reserve, [row])

    def drop_zone(self, key: str) -> None:
        sql.delete(models.Reserve, [{"world_id": self.world_id, "key": key}])

    def _select(self, source: str, condition: str, params: Sequence[Any], then: str = "") -> list[Any]:
        statement = f"SELECT {source} WHERE world_id = %s AND ({condition}) {then}"
        return sql.query(statement, [self.world_id, *params])

    def _placed(self, points: Sequence[Point], form: str) -> Json:
        laid = flat(points)
        ring = ",".join(f"{x / DEGREE} {y / DEGREE}" for x, y in [*laid, laid[0]])
        return {"world_id": self.world_id, "area": area_of(points), "shape": "SRID=4326;" + form.format(ring)}


def overlapping(wanted: Sequence[Box]) -> tuple[str, list[float]]:
    """The condition that the quadtree answers. A western box is also asked a turn further east."""
    asked = [*wanted, *((w + TURN, s, e + TURN, n) for w, s, e, n in wanted if w < 0)]
    condition = " OR ".join(["shape && ST_MakeEnvelope(%s, %s, %s, %s, 4326)"] * len(asked))
    return condition, [number / DEGREE for box in asked for number in box]
