"""Who is calling."""

from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from config.lib.refusals import Refusal
from config.lib.times import moment

from .guests import is_open_to_guests, not_for_guests
from .models import Player, digest


def refuse_if_suspended(player: Player) -> None:
    if player.suspended_until and player.is_suspended:
        message = _("You are suspended until %(time)s: %(reason)s") % {
            "time": moment(player.suspended_until),
            "reason": player.suspension_reason,
        }
        raise Refusal("suspended", message, status=403)


def note_presence(player: Player) -> None:
    """Keeps `last_seen` right to the hour, which is how a clan knows that its leader is gone."""
    now = timezone.now()
    if now - player.last_seen > timedelta(hours=1):
        player.last_seen = now
        Player.objects.filter(pk=player.pk).update(last_seen=now)


def player_of(request: HttpRequest) -> Player:
    """The caller of a view that requires a login."""
    if not isinstance(request.user, Player):
        raise PermissionDenied
    return request.user


def secret_in(header: str) -> str | None:
    scheme, _space, secret = header.partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def bearer_of(header: str) -> Player | None:
    """The player whose token an Authorization header holds, or None if it holds no bearer token."""
    secret = secret_in(header)
    if secret is None:
        return None
    player = Player.objects.filter(tokens__digest=digest(secret), is_active=True).first()
    if player is None:
        raise Refusal("bad_token", _("That token is not valid."), status=401)
    refuse_if_suspended(player)
    note_presence(player)
    return player


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, None] | None:
        player = bearer_of(request.headers.get("Authorization", ""))
        if player and player.is_guest and not is_open_to_guests(request.resolver_match):
            raise not_for_guests()
        return (player, None) if player else None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"
