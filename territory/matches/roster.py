"""The players of a match: who is ready and where they are, and moving them between teams."""

from collections.abc import Sequence

from django.db.models import F
from django.http import Http404

from config.lib import clock
from players.signals import announce_access
from territory.games.turns import Json, Order
from territory.models import Entrant, Match, Team
from territory.rules.matches.timing import LOBBY, RUNNING
from territory.shards.queue import enqueue, lock_senders

from .access import ORGANISER, Visit
from .changing import announce_place, changing
from .describing import place, spell_time
from .joining import free_nickname
from .results import cuts_of
from .running import require

SILENT_S = 60
# What a phone says of itself while it has no position to send.
WITHOUT_FIX = ("waiting", "denied")


def players(visit: Visit) -> list[Json]:
    now = clock.now()
    running = visit.match.clock.state(now) == RUNNING

    def row(entrant: Entrant) -> Json:
        unheard = entrant.seen_at is None or now - entrant.seen_at > SILENT_S
        gps = "silent" if unheard and entrant.gps not in WITHOUT_FIX else entrant.gps
        told = (place(entrant) or {}) | {"gps": gps}
        if visit.role == ORGANISER:
            silent = gps == "silent" or (unheard and running)
            told |= {"position": _position(entrant), "outside": entrant.outside, "silent": silent}
        return told

    return list(map(row, visit.match.entrants.select_related("player")))


def _position(entrant: Entrant) -> Json | None:
    if entrant.lat is None:
        return None
    at = spell_time(entrant.seen_at)
    return {"lat": entrant.lat, "lng": entrant.lng, "accuracy": entrant.accuracy, "at": at}


def report(entrant: Entrant, ready: bool | None = None, gps: str | None = None) -> None:
    said = {name: value for name, value in (("ready", ready), ("gps", gps)) if value is not None}
    Entrant.objects.filter(pk=entrant.pk).update(**said)


def edit(entrant: Entrant, nickname: str | None = None, team: Team | None = None) -> None:
    with changing(entrant.match) as match:
        lock_senders([entrant.player_id])  # so that each of their commands is for one team or the other
        if (fresh := match.entrants.filter(pk=entrant.pk).first()) is None:
            raise Http404
        if nickname is not None:
            fresh.nickname = free_nickname(match, nickname, fresh)
        if team is not None and team.pk != fresh.team_id:
            require(match, LOBBY, RUNNING)
            leave_figures(match, [fresh])
            fresh.team = team
            leave_figures(match, [fresh], sign=-1)
            enqueue(match.pk, [Order("leave", {})], fresh.player_id, team.side)
            announce_access(fresh.player_id)
        fresh.save(update_fields=["nickname", "team"])
        announce_place(match, fresh.player_id)


def leave_figures(match: Match, entrants: Sequence[Entrant], sign: int = 1) -> None:
    """A team keeps the distance and the cuts of those who go, and gets none from those who come."""
    cuts = cuts_of(match, entrants)
    for entrant in entrants:
        Team.objects.filter(pk=entrant.team_id).update(
            metres=F("metres") + sign * entrant.metres, cuts=F("cuts") + sign * cuts[entrant.pk]
        )
