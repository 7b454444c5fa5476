"""Creating and joining a clan. Each page is the confirmation that land will merge."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from players.authentication import player_of

from .. import charter, joining, reading, roles, roster
from ..forms import ClanForm, RequestForm, SharingForm
from ..models import Admission, Clan, Membership


@login_required
def create(request: HttpRequest) -> HttpResponse:
    player, posted = player_of(request), request.POST or None
    roster.check_free(player)
    form, sharing = ClanForm(posted, initial={"colour": charter.spare_colour()}), SharingForm(posted)
    if form.is_valid() and sharing.is_valid():
        clan = charter.create(player, **form.cleaned_data, **sharing.cleaned_data)
        messages.success(request, _("You lead %(clan)s. Invite someone to walk with you.") % {"clan": clan})
        return redirect(clan)
    context = {"form": form, "sharing": sharing, "warning": joining.MERGE_WARNING}
    return render(request, "clans/create.html", context)


@login_required
def join(request: HttpRequest, clan_id: int, code: str = "") -> HttpResponse:
    player, clan = player_of(request), get_object_or_404(Clan, pk=clan_id)
    if (own := roles.membership_of(player)) and own.clan == clan:
        return redirect(clan)
    asks = joining.admission_for(clan, player, code) == Admission.REQUEST
    form = (RequestForm if asks else SharingForm)(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if isinstance(joining.join(player, clan.pk, code=code, **form.cleaned_data), Membership):
            messages.success(request, _("Welcome to %(clan)s.") % {"clan": clan})
        return redirect(clan)
    context = {
        "clan": clan,
        "form": form,
        "asks": asks,
        "earlier": reading.request_of(player),
        "warning": joining.MERGE_WARNING,
    }
    return render(request, "clans/join.html", context)


def invitation(request: HttpRequest, code: str) -> HttpResponse:
    link = reading.working_link(code)
    if link is None:
        raise joining.bad_invitation()
    if request.user.is_authenticated:
        return join(request, link.clan_id, code)
    return render(request, "clans/invited.html", {"clan": link.clan})


@require_POST
@login_required
def withdraw(request: HttpRequest) -> HttpResponse:
    joining.withdraw(player_of(request))
    messages.success(request, _("Your request is withdrawn."))
    return redirect("clans")
