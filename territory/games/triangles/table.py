"""A triangle world, with the one write path that keeps scores and the live map right.

Whoever changes a piece holds every block of the whole piece, and whoever asks what meets a shape holds the
shape's blocks. So two commands that could see each other's work never play at the same time.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from operator import attrgetter

from config.lib.sql import Writes
from territory.games.base import Items, Reach, Table, Unlocked
from territory.games.turns import Json, Refused, Transfer, Turn
from territory.rules.triangles import Claim, Draft, Point, Shape, covers, is_degenerate, meets, meets_polygon
from territory.rules.triangles.area import gained_m2, shares_m2, union_m2

from . import pieces
from .pieces import Shown, Zone
from .places import area_of, blocks_of
from .stores import InMemory, Stored


class TriangleTable(Table):
    def __init__(self, store: InMemory | Stored, reach: Reach) -> None:
        self.store = store
        self.reach = reach
        self._transfers: list[Transfer] = []
        self._items: Items = defaultdict(dict)

    @classmethod
    def restore(cls, dump: Json) -> "TriangleTable":
        store = InMemory()
        for side, corners in dump.get("land", {}).values():
            store.put_claim(pieces.claim_of(side, pieces.shape_of(corners)))
        for player, (side, points, times) in dump.get("drafts", {}).items():
            store.set_draft(Draft(int(player), side, pieces.shape_of(points), tuple(times)))
        for key, rings in dump.get("zones", {}).items():
            store.put_zone(pieces.zone_of(key, rings))
        return cls(store, Unlocked())

    # Reading

    def draft(self, player: int) -> Draft[int] | None:
        draft = self.store.draft(player)
        if draft:
            self._require(draft.points)
        return draft

    def claims_near(self, shape: Shape) -> list[Claim]:
        self._require(shape)
        return sorted(self.store.claims_near(shape), key=attrgetter("id"))

    def drafts_near(self, shape: Shape) -> list[Draft[int]]:
        self._require(shape)
        return self.store.drafts_near(shape)

    def land_met(self, shape: Shape) -> list[Claim]:
        """The triangles, of any side, that meet a point, an edge or a triangle."""
        return [claim for claim in self.claims_near(shape) if meets(shape, claim.corners)]

    def zones_met(self, shape: Shape) -> list[Zone]:
        self._require(shape)
        return [zone for zone in self.store.zones_near(shape) if meets_polygon(shape, zone.rings)]

    def triangle(self, corners: Shape) -> Claim | None:
        """The triangle with just these corners, in any order."""
        self._require(corners)
        return self.store.claim(pieces.number_of(corners))

    def triangles_of(self, side: str | None = None) -> list[Claim]:
        """All the land of a side, or of everybody. This holds every shard."""
        self.require_all()
        return sorted(self.store.claims_of(side), key=attrgetter("id"))

    def drafts_of(self, side: str | None = None) -> list[Draft[int]]:
        self.require_all()
        return sorted(self.store.drafts_of(side), key=attrgetter("player"))

    def require_all(self) -> None:
        self.reach.require_all()

    # Writing

    def add_triangle(self, side: str, corners: Shape, swallow: bool = False) -> float:
        """Returns the square metres gained. With `swallow`, own triangles wholly inside it are dropped."""
        if is_degenerate(corners):
            raise Refused("degenerate")
        claim, met = pieces.claim_of(side, corners), self.land_met(corners)
        if any(other.side != side for other in met):
            raise Refused("occupied")
        gained = 0.0
        if claim not in met:
            gained = gained_m2(claim.corners, (other.corners for other in met))
            self.store.put_claim(claim)
            self._record(claim, None, side, gained)
        if inside := [
            other for other in met if swallow and other != claim and covers(corners, other.corners)
        ]:
            self.store.drop_claims(inside)
            for other in inside:
                self._record(other, side, None, 0.0)
        return gained

    def drop_triangle(self, claim: Claim) -> float:
        """Returns the square metres lost: those that no other triangle of its side covers."""
        others = [other.corners for other in self.land_met(claim.corners) if other != claim]
        lost = gained_m2(claim.corners, others)
        self.store.drop_claims([claim])
        self._record(claim, claim.side, None, lost)
        return lost

    def give(self, land: Sequence[Claim], heir: str | None) -> float:
        """Gives away triangles that meet no others, and returns their square metres. Every shard is held."""
        shares = shares_m2(land)
        self.store.drop_claims(land)
        for claim, share in zip(land, shares, strict=True):
            if heir:
                self.store.put_claim(replace(claim, side=heir))
            self._record(claim, claim.side, heir, share)
        return sum(shares)

    def hand_over(self, side: str, heir: str | None) -> None:
        """Gives all of a side's land and drafts to another, or to nobody."""
        self.give(self.triangles_of(side), heir)
        for draft in self.drafts_of(side):
            self.set_draft(replace(draft, side=heir) if heir else draft.cut_to(0))

    def set_draft(self, draft: Draft[int]) -> None:
        """Replaces its player's draft; one without points is removed."""
        if old := self.draft(draft.player):
            self._hide(pieces.show_draft(old))
        if draft.points:
            self._require(draft.points)
            self._show(pieces.show_draft(draft))
        self.store.set_draft(draft)

    def set_zone(self, key: str, rings: Iterable[Iterable[Sequence[int]]] | None) -> None:
        """Protects a polygon, given as its outline and then its holes, or with None ends the protection."""
        self.require_all()  # two commands about one key need not be near each other
        if old := self.store.zone(key):
            self.store.drop_zone(key)
            self._hide(pieces.show_zone(old))
        if rings:
            zone = pieces.zone_of(key, rings)
            self.store.put_zone(zone)
            self._show(pieces.show_zone(zone))

    # What the server asks of every table

    @property
    def weight(self) -> int:
        return 1

    def expect(self, turns: Sequence[Turn]) -> None:
        """What a move reads depends on the moves before it, so nothing is read ahead."""

    def take_transfers(self) -> list[Transfer]:
        transfers, self._transfers = self._transfers, []
        return transfers

    def save(self, writes: Writes) -> Items:
        items, self._items = self._items, defaultdict(dict)
        return items

    def dump(self) -> Json:
        listed = pieces.listed
        return {
            "land": {f"{c.id:x}": [c.side, listed(c.corners)] for c in self.triangles_of()},
            "drafts": {str(d.player): [d.side, listed(d.points), list(d.times)] for d in self.drafts_of()},
            "zones": {zone.key: list(map(listed, zone.rings)) for zone in self.store.all_zones()},
        }

    def scores(self) -> dict[str, tuple[int, float]]:
        land = defaultdict(list)
        for claim in self.triangles_of():
            land[claim.side].append(claim.corners)
        return {side: (len(triangles), union_m2(triangles)) for side, triangles in land.items()}

    def _require(self, points: Sequence[Point]) -> None:
        self.reach.require(blocks_of(points))

    def _record(self, claim: Claim, before: str | None, after: str | None, area_m2: float) -> None:
        corners = claim.corners
        self._transfers.append(Transfer(area_of(corners), before, after, 1, area_m2, pieces.pack(corners)))
        if after:
            self._show(pieces.show_claim(replace(claim, side=after)))
        else:
            self._hide(pieces.show_claim(claim))

    def _show(self, shown: Shown) -> None:
        self._items[shown.area][shown.key] = shown.item

    def _hide(self, shown: Shown) -> None:
        self._items[shown.area][shown.key] = None
