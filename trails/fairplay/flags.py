"""Putting what looks forged before the moderators. Nothing here touches a player or their land."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from config.lib import clock
from territory.moderation.reports import file_report
from territory.rules.walking import Fix, Suspicion, suspicions

# So much of the track is drawn on either side of what looks wrong.
MARGIN_S = 600


def flag(world_id: int, player_id: int, fixes: Iterable[Fix]) -> None:
    tracks = _tracks(fixes)
    for found in suspicions(fix for track in tracks.values() for fix in track):
        report(world_id, player_id, found, tracks[found.source])


def report(world_id: int, player_id: int, found: Suspicion, fixes: Iterable[Fix]) -> None:
    """A player gets one report of each kind for a day of play in a world, whatever is done with it."""
    track = [
        (fix.lat, fix.lng, fix.time)
        for fix in fixes
        if found.start - MARGIN_S <= fix.time <= found.end + MARGIN_S
    ]
    file_report(
        found.kind,
        world_id=world_id,
        player_id=player_id,
        place=next((lat, lng) for lat, lng, time in track if time >= found.end),
        note=_figures(found),
        track=track,
        key=f"{found.kind}:{world_id}:{player_id}:{clock.moment(found.end).date()}",
    )


def _tracks(fixes: Iterable[Fix]) -> dict[str, list[Fix]]:
    """By source, in order of time.

    Each socket is a source. One that begins after another has ended is taken for the same page, or a reload
    would hide a teleport. Pages whose fixes overlap in time stay apart.
    """
    by_source = defaultdict(list)
    for fix in sorted(fixes, key=lambda fix: fix.time):
        by_source[fix.source].append(fix)
    tracks: dict[str, list[Fix]] = {}
    for source, track in by_source.items():
        ended = [name for name in tracks if _is_page(name) and tracks[name][-1].time < track[0].time]
        if ended and _is_page(source):
            name = max(ended, key=lambda name: tracks[name][-1].time)
            tracks[name] += (replace(fix, source=name) for fix in track)
        else:
            tracks[source] = track
    return tracks


def _is_page(source: str) -> bool:
    return source.startswith("page:")


def _figures(found: Suspicion) -> str:
    """Without words, since it is stored and its reader's language is not known."""
    seconds = found.end - found.start
    speed = [f"{found.metres / seconds * 3.6:.1f} km/h"] if seconds else []
    length = str(timedelta(seconds=round(seconds)))
    return " · ".join([f"{found.metres / 1000:.2f} km", length, *speed, found.source.partition(":")[0]])
