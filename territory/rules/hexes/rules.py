"""A world's settings, a player's place, and what the moves report."""

from collections.abc import Callable
from dataclasses import dataclass, field

from .grid import Cell, Masks, Side

INNER_RULES = ("smallest", "all_but_largest", "choice", "direction")
STAKE_RULES = ("neutral", "any", "off")

# Given a route or a fence, the cells of the side's doorsteps: at least those that can bear on it.
Doorsteps = Callable[[Masks], Masks]


def no_doorsteps(line: Masks) -> Masks:
    return {}


@dataclass(frozen=True)
class Rules:
    inner: str = "smallest"
    crumb: int = 0
    max_pocket: int = 2_000_000
    home_radius: int = 2
    stake: str = "neutral"


@dataclass
class Mover:
    side: Side
    cell: Cell | None = None
    aim: Cell | None = None
    doorsteps: Doorsteps = no_doorsteps
    signs: tuple[int, ...] = ()  # the player's number, if their trail is to bear it


@dataclass(frozen=True)
class Cut:
    side: Side
    by: Side
    cells: int
    at: Cell


@dataclass(frozen=True)
class Capture:
    side: Side
    kind: str  # "found", "stake", "outer", "inner" or "trail"
    gained: int
    taken: dict[Side, int]
    at: Cell
    left_open: int = 0  # how many picked parts were over max_pocket
    shielded: int = 0  # how many cells a rival's shield, and no zone, kept from the side
    picked: Masks = field(default_factory=dict, compare=False)  # all that a stake covered, gained or not


Event = Cut | Capture
