"""Filing and closing reports."""

from collections.abc import Sequence
from datetime import timedelta
from math import ceil

from django.db.models import QuerySet
from django.utils import timezone

from players.models import Player
from territory.rules.sphere import LatLng

from .models import Report

MAX_TRACK_POINTS = 2000
# A track is raw positions, and is kept no longer than any others.
TRACK_LIFE = timedelta(days=30)


def file_report(
    kind: str,
    *,
    world_id: int | None = None,
    player_id: int | None = None,
    clan_id: int | None = None,
    reporter_id: int | None = None,
    place: LatLng | None = None,
    note: str = "",
    track: Sequence[tuple[float, float, float]] = (),
    key: str = "",
) -> Report:
    """Puts a report in the queue, or returns the earlier one with this key.

    `track` is latitude, longitude and Unix time, in order. A long one is thinned evenly, and keeps its ends.
    """
    drawn = [*track[: -1 : ceil(len(track) / (MAX_TRACK_POINTS - 1))], track[-1]] if track else None
    fields = {
        "kind": kind,
        "world_id": world_id,
        "player_id": player_id,
        "clan_id": clan_id,
        "reporter_id": reporter_id,
        "lat": place and place[0],
        "lng": place and place[1],
        "note": note,
        "track": drawn,
    }
    return (
        Report.objects.get_or_create(key=key, defaults=fields)[0] if key else Report.objects.create(**fields)
    )


def close(reports: QuerySet[Report], status: str, moderator: Player, verdict: str = "") -> int:
    """Returns how many were still open."""
    return reports.filter(status=Report.Status.OPEN).update(
        status=status, closed_by=moderator, closed_at=timezone.now(), verdict=verdict
    )


def reopen(reports: QuerySet[Report]) -> int:
    return reports.update(status=Report.Status.OPEN, closed_by=None, closed_at=None, verdict="")


def forget_old_tracks() -> None:
    """A track is no younger for having been filed late: it goes when its first fix is too old."""
    old = Report.objects.filter(track__0__2__lt=(timezone.now() - TRACK_LIFE).timestamp())
    old.update(track=None, lat=None, lng=None)
