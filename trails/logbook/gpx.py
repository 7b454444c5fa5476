"""A player's own walks as GPX."""

from collections.abc import Iterator

from territory.models import World
from territory.rules.sphere import distance_m
from trails.intake.verdicts import PLAYED
from trails.models import StoredFix

HEAD = (
    '<?xml version="1.0" encoding="UTF-8"?>\n'
    '<gpx version="1.1" creator="Jintori" xmlns="http://www.topografix.com/GPX/1/1">\n'
)


def walks_of(world: World, player_id: int) -> Iterator[str]:
    """The played fixes that are still stored: a track for each outing of each source, cut at its jumps.

    It holds numbers and times alone, so nothing in it needs escaping.
    """
    stored = StoredFix.objects.filter(world=world, player_id=player_id).exclude(verdict="outlier")
    rows = stored.order_by("source", "time").values_list("source", "time", "lat", "lng", "verdict")
    last, rode = None, False
    yield HEAD
    for source, time, lat, lng, verdict in rows.iterator():
        if verdict != PLAYED:
            rode = True
            continue
        seconds = (time - last[1]).total_seconds() if last else 0
        if last is None or source != last[0] or seconds > world.join_s:
            yield "</trkseg></trk>\n" if last else ""
            yield f"<trk><name>{time:%Y-%m-%d %H:%M} UTC</name><trkseg>\n"
        elif rode or not world.limits.joins(distance_m(last[2], (lat, lng)), seconds):
            yield "</trkseg><trkseg>\n"
        when = time.isoformat().replace("+00:00", "Z")
        yield f'<trkpt lat="{lat:.7f}" lon="{lng:.7f}"><time>{when}</time></trkpt>\n'
        last, rode = (source, time, (lat, lng)), False
    yield "</trkseg></trk>\n</gpx>\n" if last else "</gpx>\n"
