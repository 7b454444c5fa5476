"""A match as its organiser, a player or a watcher sees it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from territory.matches import access, describing, limits
from territory.rules.matches.timing import FINISHED
from territory.worlds.access import describe as describe_world

from .addresses import origin, phones_can_use


@require_safe
@never_cache
def match_page(request: HttpRequest, slug: str) -> HttpResponse:
    visit = access.visit_of(request, slug)
    match = describing.describe(visit)
    if match["state"] == FINISHED:
        return _page(request, "results", match)
    if visit.role == access.WATCHER:
        return _page(request, "watch", match)
    if visit.role == access.PLAYER:
        return redirect("play", slug)
    return _page(request, "console", match, reachable=phones_can_use(origin(request)))


def players_map(request: HttpRequest, slug: str) -> HttpResponse:
    """Served at the address of any world's map, which the service worker keeps for a reload out of reach."""
    visit = access.visit_of(request, slug)
    match = describing.describe(visit)
    # Until the score is final, the map may still have positions to deliver.
    if not match["me"] or match["final"]:
        return redirect("match-page", slug)
    world = describe_world(visit.match.world)
    config = {"world": world, "username": match["me"]["nickname"], "match": match}
    return render(request, "matches/play.html", {"world": world, "match": match, "config": config})


def _page(request: HttpRequest, name: str, match: dict[str, Any], **more: Any) -> HttpResponse:
    config = {"match": match, "origin": origin(request)}
    context = {"match": match, "config": config, "limits": limits, **more}
    return render(request, f"matches/{name}.html", context)
