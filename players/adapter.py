"""Where django-allauth's pages meet the rules for accounts."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from config.lib import rates
from config.lib.refusals import Refusal

from . import accounts
from .models import Player


class AccountAdapter(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.SIGNUP_OPEN

    def clean_username(self, username: str, shallow: bool = False) -> str:
        try:
            return accounts.free_username(username)
        except Refusal as refusal:
            raise ValidationError(refusal.message, code=refusal.reason) from None

    def save_user(self, request: HttpRequest, user: Player, form: Any, commit: bool = True) -> Player:
        accounts.admit(rates.address_of(request))
        with accounts.claiming_name():
            super().save_user(request, user, form, commit)
        return user

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError:
            message = _("The mail could not be sent. Try again later, or ask an administrator.")
            raise Refusal("mail_failed", message, status=503) from None
