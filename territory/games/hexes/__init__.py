"""The hex game on the server."""

from . import founding, matches, moves, sides, staking  # noqa: F401  (they register their commands)
from .game import HEXES

__all__ = ["HEXES"]
