"""Redrawing land over time when a moderator takes some of its history back."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from config.lib.sql import upsert

from .models import Growth


def redraw(world_id: int, at: datetime, growth: Iterable[tuple[str, datetime, float]], **_: Any) -> None:
    """The land that an edit moves is entered in the edit's hour. This shifts it to where it belongs."""
    now = at.replace(minute=0, second=0, microsecond=0)
    shifts: dict[tuple[str, datetime], float] = defaultdict(float)
    for side, hour, area_m2 in growth:
        shifts[side, hour] += area_m2
        shifts[side, now] -= area_m2
    rows = [
        {"world_id": world_id, "side_id": side, "hour": hour, "area_m2": area_m2}
        for (side, hour), area_m2 in shifts.items()
    ]
    upsert(Growth, ["world_id", "side_id", "hour"], rows, add=["area_m2"])
