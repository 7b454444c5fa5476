"""Making and changing accounts."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from config.lib import rates
from config.lib.refusals import Refusal
from config.lib.units import KILOMETRES, MILES

from .models import MAX_USERNAME, Player, Token
from .signals import announce_access

MAX_TOKENS = 200


def admit(address: str) -> None:
    """Refuses a sign-up if the host has closed it, or the address has had too many."""
    if not settings.SIGNUP_OPEN:
        raise Refusal(
            "signup_closed", _("Sign-up is closed. Ask an administrator for an account."), status=403
        )
    rates.spend("signup", address, *rates.SIGNUPS_BY_ADDRESS)


def free_username(wanted: str, player: Player | None = None) -> str:
    """The name as it will be stored, if it is well formed and nobody but `player` has it."""
    name = Player.normalize_username(wanted)
    try:
        Player.username_validator(name)
    except ValidationError:
        message = _("A name is made of letters, digits and the signs @ . + - _")
        raise Refusal("bad_username", message, status=400) from None
    if len(name) > MAX_USERNAME:
        message = _("A name has at most %(most)d characters.") % {"most": MAX_USERNAME}
        raise Refusal("bad_username", message, status=400)
    if Player.objects.named(name).exclude(pk__in=[player.pk] if player else []).exists():
        raise _taken()
    return name


@contextmanager
def claiming_name() -> Iterator[None]:
    """The unique index settles the race between two who found one name free."""
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise _taken() from None


def _taken() -> Refusal:
    return Refusal("username_taken", _("That name is taken."))


def sign_up(username: str, password: str, email: str = "") -> Player:
    name = free_username(username)
    try:
        validate_password(password)
    except ValidationError as error:
        raise Refusal("weak_password", " ".join(error.messages), status=400) from None
    with claiming_name():
        return Player.objects.create_user(name, email, password)


def rename(player: Player, username: str) -> None:
    player.username = free_username(username, player)
    with claiming_name():
        player.save(update_fields=["username"])


def suspend(player: Player, until: datetime, reason: str) -> None:
    player.suspended_until, player.suspension_reason = until, reason
    player.save(update_fields=["suspended_until", "suspension_reason"])


def lift_suspension(player: Player) -> None:
    player.suspended_until, player.suspension_reason = None, ""
    player.save(update_fields=["suspended_until", "suspension_reason"])


@transaction.atomic
def set_email(player: Player, email: str) -> None:
    # allauth keeps its own copy, and would go on sending reset links to it.
    EmailAddress.objects.filter(user=player).delete()
    player.email = email.lower()
    player.save(update_fields=["email"])


def reset_path(player: Player) -> str:
    """Where the player can choose a new password, once."""
    key = default_token_generator.make_token(player)
    return reverse("account_reset_password_from_key", args=[user_pk_to_url_str(player), key])


def issue_token(player: Player, name: str = "") -> str:
    if player.tokens.count() >= MAX_TOKENS:
        message = _("You have %(most)d tokens already. Revoke some on your account page.")
        raise Refusal("too_many_tokens", message % {"most": MAX_TOKENS})
    return Token.issue(player, name)


def revoke_token(token: Token) -> None:
    token.delete()
    announce_access(token.player_id)


def set_units(player: Player, units: str) -> None:
    if units not in (KILOMETRES, MILES):
        raise Refusal("bad_units", _("Choose kilometres or miles."), status=400)
    player.units = units
    player.save(update_fields=["units"])
