"""What a game's bots must be able to think."""

from collections.abc import Callable
from math import cos, radians, sin
from random import Random
from typing import NamedTuple

from territory.models import World
from territory.rules.blocks import wrap_lng
from territory.rules.sphere import EARTH_RADIUS_M, LatLng

# A move's name, and its place if it has one.
Move = tuple[str, LatLng | None]


class Bot(NamedTuple):
    world: World
    player_id: int
    side: str
    near: LatLng  # the middle of the view that called it


class Brain(NamedTuple):
    """`plan` gives the next moves, made one a second. If `spares` objects to one, a new plan is made."""

    plan: Callable[[Bot, Random], list[Move]]
    spares: Callable[[Bot, Move], bool] = lambda bot, move: False


def towards(place: LatLng, bearing: float, metres: float) -> LatLng:
    """The place a short way off, on a bearing in radians."""
    degrees = metres / radians(EARTH_RADIUS_M)
    return place[0] + degrees * cos(bearing), wrap_lng(
        place[1] + degrees * sin(bearing) / cos(radians(place[0]))
    )
