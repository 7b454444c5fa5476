"""What came of an upload."""

from collections import Counter
from itertools import groupby

from django.db.models import Sum
from django.urls import reverse

from territory.games.turns import Json
from territory.models import LandChange, PlayedCommand, QueuedCommand
from territory.rules.sphere import LatLng, distance_m
from territory.rules.triangles import lat_lng
from territory.shards.moves import refusal_of
from trails.models import StoredFix, Tally
from trails.verdicts import PLAYED, explained

from .models import Upload

ROUTE_POINTS = 4_000


def state_of(upload: Upload) -> str:
    """One of queued, reading, playing, done and refused."""
    if upload.state == Upload.State.REFUSED:
        return "refused"
    if upload.state == Upload.State.WAITING:
        return "playing" if upload.sent else "reading" if upload.leased_until else "queued"
    return "playing" if QueuedCommand.objects.filter(upload.among_commands("id")).exists() else "done"


def result_of(upload: Upload) -> Json:
    state, reason, message = state_of(upload), upload.reason, upload.message
    unplayed = PlayedCommand.objects.filter(upload.among_commands("id")).exclude(result="played")
    if (command := unplayed.order_by("id").first()) and (refusal := refusal_of(upload.world, command)):
        reason, message = refusal.reason, str(refusal.message)
    changes = LandChange.objects.filter(upload.among_commands("command")).exclude(after="")
    gained = changes.aggregate(pieces=Sum("pieces", default=0), area_m2=Sum("area_m2", default=0))
    its = {"world_id": upload.world_id, "player_id": upload.player_id, "source": upload.source}
    ignored = dict(Tally.objects.filter(**its).values_list("verdict").annotate(Sum("count")))
    return {
        "id": upload.pk,
        "url": reverse("api-upload", args=[upload.world.slug, upload.pk]),
        "page": upload.get_absolute_url(),
        "name": upload.name,
        "state": state,
        "progress": round(upload.progress, 2),
        "reason": reason or None,
        "message": message or None,
        "points": upload.points,
        "metres": round(upload.metres),
        "started_at": upload.started_at,
        "damaged": upload.damaged,
        "gained": {"pieces": gained["pieces"], "area_m2": round(gained["area_m2"])},
        "skipped": explained(Counter(upload.skipped) + Counter(ignored)),
    }


def photo_route_of(upload: Upload) -> list[Json]:
    """A line to each photo from the last one that was played. They come from the log, and go when it does."""
    moves = PlayedCommand.objects.filter(upload.among_commands("id")).order_by("id")
    lines: list[Json] = []
    last: LatLng | None = None
    for point, result in moves.values_list("payload__at", "result"):
        place, played = _beside(last, lat_lng(point)), result == PlayedCommand.Result.PLAYED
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
    rows = stored.exclude(verdict="outlier").order_by("time").values_list("lat", "lng", "verdict")
    stride, lines = upload.points // ROUTE_POINTS + 1, list[Json]()
    last: LatLng | None = None
    for verdict, run in groupby(rows.iterator(), key=lambda row: row[2]):
        line = None
        for lat, lng, _verdict in run:
            place = _beside(last, (lat, lng))
            near = last is not None and distance_m(last, place) <= upload.world.join_m
            if line is None or not near:
                line = [last] if near else []
                lines.append({"played": verdict == PLAYED, "points": line})
            line.append(last := place)
    return [{**line, "points": [*line["points"][:-1:stride], line["points"][-1]]} for line in lines]
