"""The list of one's matches, the form for a new one, and the sheet of codes."""

import segno
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from territory.matches import access, limits
from territory.models import World

from .addresses import origin, phones_can_use


@require_safe
def my_matches(request: HttpRequest) -> HttpResponse:
    user = request.user
    context: dict[str, object] = {}
    if user.is_authenticated:
        context = {"matches": access.matches_of(user), "may_organise": access.may_organise(user)}
    return render(request, "matches/list.html", context)


@require_safe
@login_required
def new_match(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not user.is_authenticated or not access.may_organise(user):
        return redirect("matches")
    last = access.matches_of(user).first()
    world = last.world if last else World.objects.visible_to(user).filter(practice=False).first()
    config = {"start": [world.start_lat, world.start_lng] if world else [0, 0], "locate": last is None}
    return render(request, "matches/new.html", {"config": config, "limits": limits})


@require_safe
@never_cache
def sheet(request: HttpRequest, slug: str) -> HttpResponse:
    """Every team's code, or with `?team=` one alone, to hold up to that team."""
    match = access.organised(request, slug)
    teams = list(match.teams.all())
    chosen = [team for team in teams if str(team.pk) == request.GET.get("team")]
    cards = []
    for team in chosen or teams:
        link = origin(request) + reverse("match-join", args=[team.code])
        code = segno.make_qr(link, error="m").svg_data_uri(scale=8, light="#fff")
        cards.append({"team": team, "link": link, "code": code})
    context = {"world": match.world, "cards": cards, "reachable": phones_can_use(origin(request))}
    return render(request, "matches/sheet.html", context)
