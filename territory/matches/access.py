"""Who somebody is to a match."""

from hmac import compare_digest
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from config.lib import rates
from config.lib.refusals import Refusal
from players.models import Player
from territory.models import Entrant, Match, Team

from .limits import CHANGES, WRONG_CODES_BY_ADDRESS

ORGANISER, PLAYER, WATCHER = "organiser", "player", "watcher"


class Visit(NamedTuple):
    match: Match
    role: str
    entrant: Entrant | None


def no_such_match() -> Refusal:
    return Refusal("no_such_match", _("There is no such match."), status=404)


def may_organise(user: Player | AnonymousUser) -> bool:
    if not isinstance(user, Player) or user.is_guest:
        return False
    is_staff = user.is_staff or user.has_perm("territory.view_world")
    return bool(settings.MATCHES == "all" or (settings.MATCHES == "staff" and is_staff))


def matches_of(user: Player) -> QuerySet[Match]:
    return Match.objects.filter(world__members=user).select_related("world").order_by("-created_at")


def place_of(user: Player | AnonymousUser, match: Match) -> Entrant | None:
    return match.entrants.filter(player=user).first() if isinstance(user, Player) else None


def visit(user: Player | AnonymousUser, slug: str) -> Visit:
    """To an outsider a match is exactly like one that does not exist."""
    if match := _named(slug):
        entrant = place_of(user, match)
        if user.is_authenticated and user.pk == match.organiser_id:
            return Visit(match, ORGANISER, entrant)
        if entrant:
            return Visit(match, PLAYER, entrant)
    raise no_such_match()


def visit_of(request: HttpRequest, slug: str) -> Visit:
    """The watch code outranks a login, so that an organiser's laptop can feed the projector."""
    if match := watched(request, slug):
        return Visit(match, WATCHER, None)
    return visit(request.user, slug)


def watched(request: HttpRequest, slug: str) -> Match | None:
    """The match, if the request's `code` is its watch code."""
    if not (code := request.GET.get("code")):
        return None
    _guess(request)
    match = _named(slug)
    if match is None or not compare_digest(code.encode(), match.watch_code.encode()):
        return None
    _was_no_guess(request)
    return match


def team_with(request: HttpRequest, code: str) -> Team:
    _guess(request)
    team = Team.objects.select_related("match__world").filter(code=code).first()
    if team is None:
        message = _("That code opens no team. Ask the organiser for a new one.")
        raise Refusal("no_such_code", message, status=404)
    _was_no_guess(request)
    return team


def organised(request: HttpRequest, slug: str) -> Match:
    match, role, _entrant = visit(request.user, slug)
    if role != ORGANISER:
        raise Refusal("organiser_only", _("Only the organiser can do that."), status=403)
    rates.spend("match-changes", request.user.pk, *CHANGES)
    return match


def _named(slug: str) -> Match | None:
    return Match.objects.select_related("world").filter(world__slug=slug).first()


def _guess(request: HttpRequest) -> None:
    """Paid in advance, or guesses sent together would all be tried before the first one counted."""
    rates.spend("match-codes", rates.address_of(request), *WRONG_CODES_BY_ADDRESS)


def _was_no_guess(request: HttpRequest) -> None:
    rates.refund("match-codes", rates.address_of(request), WRONG_CODES_BY_ADDRESS[1])
