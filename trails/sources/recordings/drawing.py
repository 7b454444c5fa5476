"""The lines on the map of an upload's result."""

from territory.games import GAMES
from territory.games.turns import Json
from territory.models import PlayedCommand
from territory.rules.outings.route import JUMP
from territory.rules.sphere import LatLng, distance_m
from territory.rules.walking.fixes import OUTLIER, PLAYED, QUIET
from trails.models import StoredFix
from trails.outings.fences import fences_of

from .models import Upload

ROUTE_POINTS = 4_000


def photo_route_of(upload: Upload) -> list[Json]:
    """A line to each photo from the last one that was played. They come from the log, and go when it does."""
    moves = PlayedCommand.objects.filter(upload.among_commands("id"), payload__has_key="time").order_by("id")
    lines: list[Json] = []
    last: LatLng | None = None
    for payload, result in moves.values_list("payload", "result"):
        place = _beside(last, GAMES[upload.world.game].place_of(payload))
        played = result == PlayedCommand.Result.PLAYED
        lines.append({"played": played, "points": [last or place, place]})
        last = place if played or not last else last
    return lines


def _beside(last: LatLng | None, place: LatLng) -> LatLng:
    """On the same side of the antimeridian, or Leaflet would go round the world."""
    lat, lng = place
    return (lat, lng + 360 * round((last[1] - lng) / 360)) if last else place


def route_of(upload: Upload) -> list[Json]:
    """Lines to draw, each played or not. They come from the stored fixes, and so go when those do."""
    stored = StoredFix.objects.filter(player_id=upload.player_id, source=upload.source)
    rows = stored.exclude(verdict=OUTLIER).order_by("time").values_list("lat", "lng", "verdict", "link")
    zones, lines = fences_of(upload.world, upload.player_id).zones, list[Json]()
    last: LatLng | None = None
    for lat, lng, verdict, link in rows.iterator():
        place, played = _beside(last, (lat, lng)), verdict == PLAYED
        joined = (
            last is not None
            and link not in (JUMP, QUIET)
            and distance_m(last, place) <= upload.world.join_m
            and not any(zone.meets(last, place) for zone in zones)
        )
        if not joined or lines[-1]["played"] != played:
            lines.append({"played": played, "points": [last] if joined else []})
        lines[-1]["points"].append(last := place)
    stride = upload.points // ROUTE_POINTS + 1
    return [{**line, "points": [*line["points"][:-1:stride], line["points"][-1]]} for line in lines]
