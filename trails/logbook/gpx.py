"""A player's own walks as GPX."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from config.lib.clock import moment
from territory.models import World
from territory.rules.outings.route import Point, lines_of
from territory.rules.sphere import distance_m
from trails.intake.verdicts import PLAYED
from trails.models import StoredFix
from trails.outings.kept import kept_routes

HEAD = (
    '<?xml version="1.0" encoding="UTF-8"?>\n'
    '<gpx version="1.1" creator="Jintori" xmlns="http://www.topografix.com/GPX/1/1">\n'
)


def walks_of(world: World, player_id: int) -> Iterator[str]:
    """The routes and played fixes that are still kept: a track for each outing, cut at its jumps.

    It holds numbers and times alone, so nothing in it needs escaping.
    """
    yield HEAD
    kept = []
    for key, route in kept_routes(world.pk, player_id):
        kept.append(key)
        if route:
            lines = map(_line, lines_of(route))
            yield _track(moment(route[0].time)) + "</trkseg><trkseg>\n".join(lines) + "</trkseg></trk>\n"
    own = StoredFix.objects.filter(world=world, player_id=player_id)
    stored = own.exclude(verdict="outlier").exclude(outing__in=kept)
    rows = stored.order_by("source", "time").values_list("source", "time", "lat", "lng", "verdict")
    last, rode = None, False
    for source, time, lat, lng, verdict in rows.iterator():
        if verdict != PLAYED:
            rode = True
            continue
        seconds = (time - last[1]).total_seconds() if last else 0
        if last is None or source != last[0] or seconds > world.join_s:
            yield "</trkseg></trk>\n" if last else ""
            yield _track(time)
        elif rode or not world.limits.joins(distance_m(last[2], (lat, lng)), seconds):
            yield "</trkseg><trkseg>\n"
        yield _point(lat, lng, time)
        last, rode = (source, time, (lat, lng)), False
    yield "</trkseg></trk>\n</gpx>\n" if last else "</gpx>\n"


def _track(began: datetime) -> str:
    return f"<trk><name>{began:%Y-%m-%d %H:%M} UTC</name><trkseg>\n"


def _line(points: Sequence[Point]) -> str:
    return "".join(_point(*point.place, moment(point.time)) for point in points)


def _point(lat: float, lng: float, time: datetime) -> str:
    when = time.isoformat().replace("+00:00", "Z")
    return f'<trkpt lat="{lat:.7f}" lon="{lng:.7f}"><time>{when}</time></trkpt>\n'
