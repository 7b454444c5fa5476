"""All that the watcher knows of one runner. The guesses are given this and the town's map, and no more."""

from dataclasses import dataclass, field


@dataclass
class Day:
    """Lists of a time and what was then first seen: places, or for `distances` the metres added."""

    gains: list = field(default_factory=list)
    trails: list = field(default_factory=list)
    flashes: list = field(default_factory=list)
    distances: list = field(default_factory=list)
    trail_delay: float = 0
