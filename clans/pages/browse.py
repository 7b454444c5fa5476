"""The list of clans and a clan's page. Visitors may read both."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from .. import reading, roles
from ..forms import SearchForm, cleaned
from ..models import Clan, Membership, Role


@require_safe
def clans(request: HttpRequest) -> HttpResponse:
    search = cleaned(SearchForm(request.GET))["q"]
    context = {
        "page": Paginator(reading.directory(search), reading.PAGE_SIZE).get_page(request.GET.get("page")),
        "search": search,
        "own": roles.membership_of(request.user),
    }
    return render(request, "clans/list.html", context)


@require_safe
def clan(request: HttpRequest, clan_id: int, land_of: reading.LandOf) -> HttpResponse:
    clan = get_object_or_404(Clan, pk=clan_id)
    own, asked = roles.membership_of(request.user), reading.request_of(request.user)
    context = {
        "clan": clan,
        "members": reading.members_of(clan),
        "land": land_of(clan.pk, request.user),
        "may_join": not own and not (asked and asked.clan == clan),
        **(_inside(clan, own) if own and own.clan == clan else {}),
    }
    return render(request, "clans/clan.html", context)


def _inside(clan: Clan, own: Membership) -> dict[str, Any]:
    context = {
        "own": own,
        "may_claim": roles.may_claim(own),
        "expellable": [] if own.role == Role.MEMBER else roles.below(own.role),
        "history": clan.history.select_related("player")[:10],
    }
    if own.role != Role.MEMBER:
        context["requests"] = clan.requests.select_related("player")
        context["invitations"] = reading.working_links(clan)
    return context
