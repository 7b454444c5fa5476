"""The triangle game on the server."""

from . import matches, moves, sides  # noqa: F401  (they register their commands)
from .game import TRIANGLES

__all__ = ["TRIANGLES"]
