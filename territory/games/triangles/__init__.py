"""The triangle game on the server."""

from . import moves, news, sides  # noqa: F401  (they register their commands and sentences)
from .game import TRIANGLES

__all__ = ["TRIANGLES"]
