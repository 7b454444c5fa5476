from .commands import PlayedCommand, QueuedCommand, Seat, Shard, ShardPlan
from .hexes import Guard, Parcel, Trail
from .results import AreaVersion, Event, LandChange, Standing
from .worlds import Ruleset, World

__all__ = [
    "AreaVersion",
    "Event",
    "Guard",
    "LandChange",
    "Parcel",
    "PlayedCommand",
    "QueuedCommand",
    "Ruleset",
    "Seat",
    "Shard",
    "ShardPlan",
    "Standing",
    "Trail",
    "World",
]
