from .commands import PlayedCommand, PlayerState, QueuedCommand, Shard, ShardPlan, player_state_of
from .doorsteps import Doorstep
from .hexes import Guard, Parcel, Trail
from .matches import Entrant, Match, Team
from .results import AreaVersion, Event, LandChange, Standing
from .sides import side_of
from .triangles import Draft, Reserve, Triangle
from .worlds import Ruleset, World

__all__ = [
    "AreaVersion",
    "Doorstep",
    "Draft",
    "Entrant",
    "Event",
    "Guard",
    "LandChange",
    "Match",
    "Parcel",
    "PlayedCommand",
    "PlayerState",
    "QueuedCommand",
    "Reserve",
    "Ruleset",
    "Shard",
    "ShardPlan",
    "Standing",
    "Team",
    "Trail",
    "Triangle",
    "World",
    "player_state_of",
    "side_of",
]
