"""The one place where a password is tried, for pages, admin and API alike."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from config.lib import rates

from .models import Player


class PasswordBackend(ModelBackend):
    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **_: Any
    ) -> Player | None:
        if username is None or password is None:
            return None
        address = rates.address_of(request) if request else ""
        name = Player.normalize_username(username).casefold()
        guesses = [
            ("guess", (name, address), *rates.WRONG_PASSWORDS_BY_NAME_AND_ADDRESS),
            ("guess_anywhere", name, *rates.WRONG_PASSWORDS_BY_NAME),
        ]
        rates.spend("login", address, *rates.LOGINS_BY_ADDRESS)
        # Paid in advance, or guesses sent together would all be tried before the first one counted.
        for guess in guesses:
            rates.spend(*guess)
        player = super().authenticate(request, username, password)
        if player:
            for allowance, who, _limit, seconds in guesses:
                rates.refund(allowance, who, seconds)
        return player
