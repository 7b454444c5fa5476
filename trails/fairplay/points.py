"""Teleports between the points of triangles. A move needs no fix, so these are read from the log."""

from collections import defaultdict
from datetime import timedelta

from django.utils import timezone

from territory.models import PlayedCommand
from territory.rules.triangles import lat_lng
from territory.rules.walking import Fix, teleports_between

from .flags import report

# Within a day a plane reaches anywhere. The second day covers a clock that was down.
LOOK_BACK = timedelta(days=2)


def read_points() -> None:
    moves = PlayedCommand.objects.filter(
        payload__has_key="at",
        at__gte=timezone.now() - LOOK_BACK,
        result=PlayedCommand.Result.PLAYED,
        world__practice=False,
        world__is_match=False,
        player__is_active=True,
    )
    tracks = defaultdict(list)
    for world_id, player_id, at, payload in moves.values_list("world_id", "player_id", "at", "payload"):
        # Photos are judged apart, since a camera's clock may be hours off.
        source = "photo" if "time" in payload else "move"
        point = Fix(*lat_lng(payload["at"]), payload.get("time", at.timestamp()), source=source)
        tracks[world_id, player_id, source].append(point)
    for (world_id, player_id, _), points in tracks.items():
        points.sort(key=lambda point: point.time)
        for found in teleports_between(points):
            report(world_id, player_id, found, points)
