"""From legs to outings: where each begins and ends, its way round doorsteps, and the fence of its stake."""

from territory.rules.outings.diary import Diary, Happenings, Walking
from territory.rules.outings.doorsteps import Base, Door, Doors
from territory.rules.outings.fence import Line, fence_of
from territory.rules.outings.route import Point
from territory.rules.outings.way import Homing, Move, Stride

__all__ = [
    "Base",
    "Diary",
    "Door",
    "Doors",
    "Happenings",
    "Homing",
    "Line",
    "Move",
    "Point",
    "Stride",
    "Walking",
    "fence_of",
]
