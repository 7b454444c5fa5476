"""A board without a database, for the referee and for replaying a log."""

from collections.abc import Sequence
from itertools import count
from typing import Generic

from .board import Claim, Draft, Player, Side
from .index import Index
from .plane import Shape


class MemoryBoard(Generic[Player]):
    def __init__(self) -> None:
        self.claims: dict[int, Claim] = {}
        self.drafts: dict[Player, Draft[Player]] = {}
        self._claim_index: Index[int] = Index()
        self._draft_index: Index[Player] = Index()
        self._ids = count(1)

    def draft(self, player: Player) -> Draft[Player] | None:
        return self.drafts.get(player)

    def claims_near(self, shape: Shape) -> list[Claim]:
        return [self.claims[key] for key in self._claim_index.near(shape)]

    def drafts_near(self, shape: Shape) -> list[Draft[Player]]:
        return [self.drafts[player] for player in self._draft_index.near(shape)]

    def add_claim(self, side: Side, corners: Shape) -> Claim:
        claim = Claim(next(self._ids), side, corners)
        self.put_claim(claim)
        return claim

    def put_claim(self, claim: Claim) -> None:
        """Add a triangle that has its id already."""
        self.claims[claim.id] = claim
        self._claim_index.add(claim.id, claim.corners)

    def drop_claims(self, claims: Sequence[Claim]) -> None:
        for claim in claims:
            del self.claims[claim.id]
            self._claim_index.remove(claim.id, claim.corners)

    def set_draft(self, draft: Draft[Player]) -> None:
        old = self.drafts.pop(draft.player, None)
        if old and len(old.points) > 1:
            self._draft_index.remove(old.player, old.points)
        if draft.points:
            self.drafts[draft.player] = draft
        if len(draft.points) > 1:
            self._draft_index.add(draft.player, draft.points)
