"""A match as its routes and its sockets tell it."""

from collections.abc import Sequence
from math import cos, radians, sqrt

from django.db.models import Count

from config.lib import clock
from territory.games import GAMES
from territory.games.turns import Json
from territory.models import Entrant, Match, Standing, Team
from territory.rules.matches.field import CELL_M, base_reach_m
from territory.rules.matches.timing import FINISHED

from .access import ORGANISER, WATCHER, Visit
from .limits import KEEP_GUESTS_S


def spell_time(seconds: float | None) -> str | None:
    return None if seconds is None else clock.moment(seconds).isoformat()


def teams_of(match: Match) -> list[Json]:
    teams = list(match.teams.annotate(players=Count("entrants")).order_by("pk"))
    rows = Standing.objects.filter(world_id=match.pk, pieces__gt=0).values_list(
        "side_id", "pieces", "area_m2"
    )
    held = {side: (pieces, area_m2) for side, pieces, area_m2 in rows}
    # Cells differ in size by a hair, which must not part two teams that have as many.
    by_area = bool(GAMES[match.world.game].drafting)
    slack = _bases_differ_m2(match, teams) if by_area else 0
    scores = {side: area_m2 if by_area else pieces for side, (pieces, area_m2) in held.items()}
    return [
        {
            "id": team.pk,
            "side": team.side,
            "name": team.name,
            "colour": team.colour,
            "base": {"lat": team.base_lat, "lng": team.base_lng},
            "players": team.players,
            "area_m2": round(held.get(team.side, (0, 0))[1]),
            "rank": 1 + sum(score > scores.get(team.side, 0) + slack for score in scores.values()),
        }
        for team in teams
    ]


def _bases_differ_m2(match: Match, teams: Sequence[Team]) -> float:
    """Triangular bases are alike in degrees, so the one nearest to a pole is a little smaller."""
    base_m2 = 3 * sqrt(3) / 4 * base_reach_m(match.world.resolution, match.world.home_radius) ** 2
    widths = [cos(radians(team.base_lat)) for team in teams]
    return 0.5 + base_m2 * (max(widths) / min(widths) - 1)


def summary(match: Match) -> Json:
    """What anybody who may watch may know, and what changes during play."""
    now, paused = clock.now(), match.paused_at is not None
    left = match.clock.seconds_left(now)
    return {
        "world": match.world.slug,
        "name": match.world.name,
        "game": match.world.game,
        "minutes": match.minutes,
        "state": match.clock.state(now),
        "paused": paused,
        "now": spell_time(now),
        "starts_at": spell_time(match.starts_at),
        "ends_at": None if paused else spell_time(match.ends_at),
        "seconds_left": match.minutes * 60 if left is None else round(left, 3),
        "final": match.is_final,
        "next": match.next.world.slug if match.next else None,
        "teams": teams_of(match),
    }


def message_of(match: Match) -> Json | None:
    """Not for watchers: the organiser may call a player by name."""
    return {"text": match.message, "at": spell_time(match.message_at)} if match.message else None


def place(entrant: Entrant | None) -> Json | None:
    if entrant is None:
        return None
    return {
        "id": entrant.pk,
        "nickname": entrant.nickname,
        "team": entrant.team_id,
        "ready": entrant.ready,
        "guest": entrant.player.is_guest,
    }


def describe(visit: Visit) -> Json:
    match, world = visit.match, visit.match.world
    told = summary(match)
    due = match.ends_at + KEEP_GUESTS_S if match.ends_at and told["state"] == FINISHED else None
    told |= {
        "message": None if visit.role == WATCHER else message_of(match),
        "field": match.field,
        "no_go": match.no_go,
        "cell_m": None if GAMES[world.game].drafting else CELL_M[world.resolution],
        "guests_deleted": match.guests_deleted_at is not None,
        "guests_deleted_at": spell_time(match.guests_deleted_at or due),
        "role": visit.role,
        "me": place(visit.entrant),
    }
    if visit.role == ORGANISER:
        codes = dict(match.teams.values_list("pk", "code"))
        told["teams"] = [team | {"code": codes[team["id"]]} for team in told["teams"]]
        told["watch_code"] = match.watch_code
    return told
