"""Joining a team, as a guest or with an account."""

import secrets

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest
from django.utils.translation import gettext as _

from config.lib import rates
from config.lib.refusals import Refusal
from players.models import Player
from territory.models import Entrant, Match, Team
from territory.rules.matches.timing import LOBBY, RUNNING

from . import limits
from .access import place_of, team_with
from .changing import changing
from .running import require

__all__ = ["free_nickname", "join", "join_in_browser", "place_of", "team_with"]


def join(request: HttpRequest, team: Team, nickname: str) -> tuple[Entrant, bool]:
    """The caller's place, and whether it is new. Whoever has one keeps it, whichever code they scan."""
    with changing(team.match) as match:
        if entrant := place_of(request.user, match):
            return entrant, False
        require(match, LOBBY, RUNNING)
        if match.entrants.count() >= limits.MAX_PLAYERS:
            message = _("This match is full: it has %(most)d players.") % {"most": limits.MAX_PLAYERS}
            raise Refusal("match_full", message)
        nickname = free_nickname(match, nickname)
        player = request.user if isinstance(request.user, Player) else _new_guest(request)
        match.world.members.add(player)
        return Entrant.objects.create(match=match, team=team, player=player, nickname=nickname), True


def join_in_browser(request: HttpRequest, team: Team, nickname: str) -> Entrant:
    """A guest is logged in, which is how a reload or a second scan finds their place."""
    entrant, _new = join(request, team, nickname)
    if not request.user.is_authenticated:
        login(request, entrant.player, backend=settings.AUTHENTICATION_BACKENDS[0])
    return entrant


def free_nickname(match: Match, wanted: str, entrant: Entrant | None = None) -> str:
    """The caller has locked the match."""
    nickname = limits.tidied(wanted, limits.MAX_NICKNAME)
    others = match.entrants.exclude(pk__in=[entrant.pk] if entrant else [])
    if nickname.casefold() in map(str.casefold, others.values_list("nickname", flat=True)):
        raise Refusal("nickname_taken", _("Somebody in this match has that nickname. Choose another."))
    return nickname


def _new_guest(request: HttpRequest) -> Player:
    rates.spend("guests", rates.address_of(request), *limits.GUESTS_BY_ADDRESS)
    return Player.objects.create_user(f"guest-{secrets.token_hex(8)}", is_guest=True)
