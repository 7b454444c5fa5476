"""Ends old access, by whichever door an account was changed: a page, the admin or a command."""

from typing import Any

from django.http import HttpRequest

from .models import Player
from .signals import announce_access


def player_saved(instance: Player, created: bool, update_fields: frozenset[str] | None, **_: Any) -> None:
    if created or update_fields == frozenset(["last_login"]):
        return
    # Django keeps a new password here until it is saved. Whoever knew the old one may hold a token.
    if getattr(instance, "_password", None) is not None:
        instance.tokens.all().delete()
    announce_access(instance.pk)


def player_deleted(instance: Player, **_: Any) -> None:
    announce_access(instance.pk)


def logged_out(request: HttpRequest, user: Player | None, **_: Any) -> None:
    if user:
        # Django ends the session only after this signal: too late for a socket that checks at once.
        request.session.flush()
        announce_access(user.pk)
