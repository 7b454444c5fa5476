"""Ending a season, with all that was walked before its end."""

from territory.models import World
from territory.seasons.ending import queue_endings
from trails.intake.taking import LIVE_SOURCES, Delivery, take_deliveries
from trails.models import Walker

# Their fixes wait meanwhile.
WALKS_AT_ONCE = 50


def end_seasons() -> None:
    queue_endings(prepare=_stop_walks)


def _stop_walks(world: World) -> None:
    """A tracker's last minute still waits, and an open outing has yet to be staked."""
    under_way = Walker.objects.filter(world=world, due_at__isnull=False).values_list("player_id", flat=True)
    stops = [Delivery(world, player_id, [], LIVE_SOURCES) for player_id in under_way]
    for start in range(0, len(stops), WALKS_AT_ONCE):
        take_deliveries(stops[start : start + WALKS_AT_ONCE])
