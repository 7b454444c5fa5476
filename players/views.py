"""The account page and its forms."""

from allauth.account import views as allauth_views
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from . import accounts
from .authentication import player_of
from .forms import EmailForm, TokenForm


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form, secret = TokenForm(request.POST or None), None
    if form.is_valid():
        # Shown in this answer alone: a redirect would have to store it somewhere.
        form, secret = TokenForm(), accounts.issue_token(player, form.cleaned_data["name"])
    context = {"token_form": form, "new_token": secret, "tokens": player.tokens.order_by("-created_at")}
    return render(request, "account/home.html", context)


@require_POST
@login_required
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    accounts.revoke_token(get_object_or_404(player_of(request).tokens, pk=token_id))
    messages.success(request, _("The token no longer works."))
    return redirect("account")


@require_POST
@login_required
def units(request: HttpRequest) -> HttpResponse:
    accounts.set_units(player_of(request), request.POST.get("units", ""))
    return redirect("more")


@login_required
def email(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form = EmailForm(request, request.POST or None, initial={"email": player.email})
    if form.is_valid():
        accounts.set_email(player, form.cleaned_data["email"])
        messages.success(
            request, _("Your email address is saved.") if player.email else _("Address removed.")
        )
        return redirect("account")
    return render(request, "account/email.html", {"form": form})


def reset_password(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_ENABLED:
        return render(request, "account/password_reset_by_admin.html")
    response: HttpResponse = allauth_views.password_reset(request)
    return response
