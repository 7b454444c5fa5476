"""What members, officers and the leader do from the clan's page. What cannot be undone asks first."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from players.authentication import player_of

from .. import charter, joining, members, roles, wording
from ..models import Clan, Role


def _confirm(request: HttpRequest, clan: Clan, question: wording.Question) -> HttpResponse:
    return render(request, "clans/confirm.html", {"clan": clan, "question": question})


@login_required
def leave(request: HttpRequest) -> HttpResponse:
    own = members.own_membership(player_of(request))
    members.check_may_leave(own)
    if request.method != "POST":
        return _confirm(request, own.clan, wording.leaving(own.clan))
    members.leave(player_of(request))
    messages.success(request, _("You have left %(clan)s.") % {"clan": own.clan})
    return redirect("clans")


@login_required
def disband(request: HttpRequest, clan_id: int) -> HttpResponse:
    clan = get_object_or_404(Clan, pk=clan_id)
    roles.require(Role.LEADER, clan, player_of(request), override="clans.delete_clan")
    if request.method != "POST":
        return _confirm(request, clan, wording.disbanding(clan))
    charter.disband(player_of(request), clan.pk)
    messages.success(request, _("%(clan)s is disbanded.") % {"clan": clan})
    return redirect("clans")


@login_required
def expel(request: HttpRequest, clan_id: int, player_id: int) -> HttpResponse:
    clan = get_object_or_404(Clan, pk=clan_id)
    target = members.expellable(player_of(request), clan, player_id)
    if request.method != "POST":
        return _confirm(request, clan, wording.expelling([target]))
    members.expel(player_of(request), clan.pk, player_id)
    messages.success(request, _("Expelled: %(names)s.") % {"names": target})
    return redirect(clan)


@require_POST
@login_required
def claim(request: HttpRequest, clan_id: int) -> HttpResponse:
    members.claim(player_of(request), clan_id)
    messages.success(request, _("You now lead the clan."))
    return redirect("clan", clan_id)


@require_POST
@login_required
def answer(request: HttpRequest, clan_id: int, request_id: int, accept: bool) -> HttpResponse:
    """The admin's buttons post here too, and name the page to return to."""
    player = joining.answer(player_of(request), clan_id, request_id, accept=accept)
    news = _("Accepted: %(names)s.") if accept else _("Declined: %(names)s.")
    messages.success(request, news % {"names": player})
    back = request.GET.get("next", "")
    return (
        redirect(back)
        if back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
        else redirect("clan", clan_id)
    )


@require_POST
@login_required
def invite(request: HttpRequest, clan_id: int) -> HttpResponse:
    joining.invite(player_of(request), clan_id)
    messages.success(request, _("The link is ready. Anyone who has it can join."))
    return redirect("clan", clan_id)


@require_POST
@login_required
def revoke(request: HttpRequest, clan_id: int, invitation_id: int) -> HttpResponse:
    joining.revoke(player_of(request), clan_id, invitation_id)
    messages.success(request, _("The link no longer works."))
    return redirect("clan", clan_id)
