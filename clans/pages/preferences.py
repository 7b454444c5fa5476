"""The account page's forms that are about one's side."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from players.authentication import player_of

from .. import members, sides
from ..forms import ColourForm, SharingForm, cleaned


@require_POST
@login_required
def colour(request: HttpRequest) -> HttpResponse:
    sides.set_own_colour(player_of(request), cleaned(ColourForm(request.POST))["colour"])
    messages.success(request, _("Your colour is saved."))
    return redirect("account")


@require_POST
@login_required
def sharing(request: HttpRequest) -> HttpResponse:
    shares = cleaned(SharingForm(request.POST))["shares_position"]
    members.share_position(player_of(request), shares)
    news = (
        _("Your clanmates see your position.")
        if shares
        else _("Your position is hidden from your clanmates.")
    )
    messages.success(request, news)
    return redirect("account")
