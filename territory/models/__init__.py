from .commands import PlayedCommand, PlayerState, QueuedCommand, Shard, ShardPlan, player_state_of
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
    "PlayerState",
    "QueuedCommand",
    "Reserve",
    "Ruleset",
    "Shard",
    "ShardPlan",
    "Standing",
    "Trail",
    "Triangle",
    "World",
    "player_state_of",
]
