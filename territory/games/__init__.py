"""The games. To add one, write a `Game` and list it here."""

from .base import Game
from .hexes import HEXES
from .triangles import TRIANGLES

GAMES: dict[str, Game] = {game.name: game for game in (HEXES, TRIANGLES)}
