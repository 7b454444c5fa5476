"""A world's settings, a player's place, and what the moves report."""

from dataclasses import dataclass

from .grid import Cell, Side

INNER_RULES = ("smallest", "all_but_largest", "choice", "direction")


@dataclass(frozen=True)
class Rules:
    inner: str = "smallest"
    crumb: int = 0
    max_pocket: int = 2_000_000
    home_radius: int = 2


@dataclass
class Walker:
    side: Side
    cell: Cell | None = None
    aim: Cell | None = None


@dataclass(frozen=True)
class Cut:
    side: Side
    by: Side
    cells: int
    at: Cell


@dataclass(frozen=True)
class Capture:
    side: Side
    kind: str  # "found", "outer", "inner" or "trail"
    gained: int
    taken: dict[Side, int]
    at: Cell
    left_open: int = 0  # how many picked parts were over max_pocket


Event = Cut | Capture
