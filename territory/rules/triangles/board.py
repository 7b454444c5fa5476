"""What the moves need to know of a world, wherever it is kept."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from .plane import Shape

Side = str
Player = TypeVar("Player", int, str)


@dataclass(frozen=True, slots=True)
class Claim:
    """One triangle of a side's land."""

    id: int
    side: Side
    corners: Shape


@dataclass(frozen=True, slots=True)
class Draft(Generic[Player]):
    """A player's points so far, with the time at which each was set."""

    player: Player
    side: Side
    points: Shape = ()
    times: tuple[float, ...] = ()

    def cut_to(self, count: int) -> "Draft[Player]":
        return Draft(self.player, self.side, self.points[:count], self.times[:count])


class View(Protocol[Player]):
    """All that judging a move needs. It makes each of the three reads once at most.

    The `near` reads may give more than was asked for, but nothing twice: the exact tests decide.
    `plane.boxes` turns their shape into boxes for an index.
    """

    def draft(self, player: Player) -> Draft[Player] | None: ...

    def claims_near(self, shape: Shape) -> Iterable[Claim]:
        """At least every triangle, of any side, that meets the shape."""

    def drafts_near(self, shape: Shape) -> Iterable[Draft[Player]]:
        """At least every draft with an edge that meets the shape."""


class Board(View[Player], Protocol[Player]):
    def add_claim(self, side: Side, corners: Shape) -> object: ...

    def drop_claims(self, claims: Sequence[Claim]) -> None: ...

    def set_draft(self, draft: Draft[Player]) -> None:
        """Replace its player's draft; one without points is removed."""
