"""The admin, which leaders and moderators enter by their role, with no `is_staff`."""

import re
from functools import wraps
from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, URLResolver
from django.utils.translation import gettext_lazy as _

from players.models import Player

from .wording import declined

MODERATORS = "Moderators"
ROW_ID = re.compile("[0-9]{1,18}")


def may_enter(user: AbstractBaseUser | AnonymousUser) -> bool:
    """Whoever holds any permission, from a group or from a role. It is asked anew at each request."""
    if not isinstance(user, Player) or not user.is_active or user.is_suspended:
        return False
    return user.is_staff or bool(user.get_all_permissions()) or user.groups.filter(name=MODERATORS).exists()


class LoginForm(AdminAuthenticationForm):
    error_messages = {
        **AdminAuthenticationForm.error_messages,
        "invalid_login": _("The name or the password is wrong."),
    }

    def confirm_login_allowed(self, user: AbstractBaseUser) -> None:
        if not may_enter(user):
            raise ValidationError(_("These pages are for clan leaders, moderators and administrators."))


class Site(admin.AdminSite):
    site_header = site_title = "Jintori"
    index_title = _("Headquarters")
    login_form = LoginForm

    def has_permission(self, request: HttpRequest) -> bool:
        return may_enter(request.user)

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @wraps(view)
        def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if not all(map(ROW_ID.fullmatch, request.POST.getlist(ACTION_CHECKBOX_NAME))):
                raise BadRequest("An action was given something other than rows.")
            response = view(request, *args, **kwargs)
            context = getattr(response, "context_data", None) or {}
            if context.keys() >= {"title", "opts"}:
                context["title"] = declined(context["title"], context["opts"])
            return response

        return super().admin_view(checked, cacheable)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:  # type: ignore[override]
        return redirect("account_change_password")

    def get_urls(self) -> list[URLResolver | URLPattern]:
        # That route redirects to any object's address by its id, without asking who may see the object.
        return [url for url in super().get_urls() if getattr(url, "name", None) != "view_on_site"]
