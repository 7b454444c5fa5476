"""The triangle game. Areas are in `area`, which is left out here so that only its users load GEOS."""

from .board import Board, Claim, Draft
from .limits import Limits
from .memory import MemoryBoard
from .moves import apply, judge, play
from .outcomes import ACTIONS, Cut, Move, Outcome, Refusal
from .plane import Box, Point, Shape, boxes, is_degenerate, lat_lng, point_at, unwrap
from .predicates import covers, meets, meets_polygon

__all__ = [
    "ACTIONS",
    "Board",
    "Box",
    "Claim",
    "Cut",
    "Draft",
    "Limits",
    "MemoryBoard",
    "Move",
    "Outcome",
    "Point",
    "Refusal",
    "Shape",
    "apply",
    "boxes",
    "covers",
    "is_degenerate",
    "judge",
    "lat_lng",
    "meets",
    "meets_polygon",
    "play",
    "point_at",
    "unwrap",
]
