"""From fixes to legs: which positions count, and which of them are joined by a line."""

from territory.rules.walking.fences import Circle, Fences
from territory.rules.walking.fixes import Fix, Leg, Limits, Progress
from territory.rules.walking.suspicion import Suspicion, suspicions, teleports_between
from territory.rules.walking.walk import Walk

__all__ = [
    "Circle",
    "Fences",
    "Fix",
    "Leg",
    "Limits",
    "Progress",
    "Suspicion",
    "Walk",
    "suspicions",
    "teleports_between",
]
