from .commands import PlayedCommand, QueuedCommand, Seat, Shard, ShardPlan
from .doorsteps import Doorstep
from .hexes import Guard, Parcel, Trail
from .results import AreaVersion, Event, LandChange, Standing
from .triangles import Draft, Reserve, Triangle
from .worlds import Ruleset, World

__all__ = [
    "AreaVersion",
    "Doorstep",
    "Draft",
    "Event",
    "Guard",
    "LandChange",
    "Parcel",
    "PlayedCommand",
    "QueuedCommand",
    "Reserve",
    "Ruleset",
    "Seat",
    "Shard",
    "ShardPlan",
    "Standing",
    "Trail",
    "Triangle",
    "World",
]
