"""A move, and the two things that can come of it."""

from dataclasses import dataclass
from typing import Generic

from .board import Claim, Draft, Player, Side
from .plane import Point, Shape

CANCELS = {"cancel_p1": 0, "cancel_p2": 1, "cancel_p3": 2}  # the points that each one keeps
NEEDS = {"p1": 0, "p2": 1, "p3": 2, "close": 3}  # the points that the draft must have
ACTIONS = ("found", *NEEDS, *CANCELS)


@dataclass(frozen=True, slots=True)
class Move(Generic[Player]):
    """One of ACTIONS. All but the cancels are made `at` a point; `time` matters only to a speed limit."""

    player: Player
    side: Side
    action: str
    at: Point | None = None
    time: float = 0.0


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why a move changes nothing.

    The rules give out_of_order, not_own_land, degenerate, occupied, crosses, encloses and too_far.
    Limits give too_polar, too_long, too_narrow and too_fast.
    """

    reason: str
    shape: Shape = ()  # what the move would have drawn
    blockers: tuple[Claim, ...] = ()  # all the land in its way
    measured: float | None = None  # for the too_… reasons, in metres, degrees or km/h
    allowed: float | None = None


@dataclass(frozen=True, slots=True)
class Cut(Generic[Player]):
    """A rival's draft as it is left, and the first point that it lost: "p2" or "p3"."""

    draft: Draft[Player]
    lost: str


@dataclass(frozen=True, slots=True)
class Outcome(Generic[Player]):
    """Everything that an allowed move changes."""

    side: Side
    shape: Shape = ()  # what the move draws; nothing for a cancel
    draft: Draft[Player] | None = None  # the player's draft afterwards; founding leaves it alone
    cuts: tuple[Cut[Player], ...] = ()  # in order of player
    claims: bool = False  # whether the shape becomes land
    dropped: tuple[Claim, ...] = ()  # own land that lies wholly in the shape
