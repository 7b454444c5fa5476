"""The settings of a world that bear on play, as they stood when a command was played."""

from dataclasses import dataclass

# Raise this when the same commands would give another world, so that replay can tell old play from new.
RULES_VERSION = 1


@dataclass(frozen=True)
class Settings:
    """`World` explains each field. None means no limit."""

    game: str
    version: int = RULES_VERSION
    practice: bool = False
    resolution: int = 11
    inner: str = "smallest"
    crumb: int = 0
    max_pocket: int = 2_000_000
    home_radius: int = 2
    stake: str = "neutral"
    near_m: int = 250
    speed_window_s: int = 30
    max_speed_kmh: int | None = None
    found_every_hours: int | None = None
    found_landless_hours: int | None = None
    found_loss_percent: int | None = None
    shield_hours: int | None = None
    trail_hours: int | None = None
    draft_hours: int | None = None
    max_edge_m: int | None = None
    min_angle_deg: int | None = None


def next_founding(settings: Settings, founded_at: float | None, landless: bool) -> float:
    """The earliest time at which a player may found."""
    if founded_at is None or settings.found_every_hours is None:
        return 0.0
    hours = settings.found_every_hours
    if landless:
        hours = min(hours, settings.found_landless_hours or 0)
    return founded_at + hours * 3600
