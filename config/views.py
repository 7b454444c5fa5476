"""The pages that belong to no one app."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from clans.reading import working_link
from players.authentication import player_of
from territory.matches.pages.showing import players_map
from territory.models import World
from territory.shards.health import silent_part
from territory.worlds.access import describe, world_for
from trails.home.today import home_of
from trails.home.worlds import current_world

from .context import basemap
from .menus import WORLD, links, regulars


@require_safe
@cache_control(private=True, no_cache=True)
def landing(request: HttpRequest) -> HttpResponse:
    """A player's Home, and for anybody else what the game is."""
    if regulars(request) and (home := home_of(player_of(request), request.GET.get("world"))):
        return render(request, "home.html", home)
    return worlds(request)


@require_safe
def worlds(request: HttpRequest) -> HttpResponse:
    return render(
        request, "landing.html", {"worlds": list(map(describe, World.objects.visible_to(request.user)))}
    )


@require_safe
@login_required
def more(request: HttpRequest) -> HttpResponse:
    return render(request, "more.html")


@require_safe
def play_outside(request: HttpRequest) -> HttpResponse:
    return redirect(current_world(request.user) or "landing")


@require_safe
@ensure_csrf_cookie
def play(request: HttpRequest, slug: str) -> HttpResponse:
    world = world_for(request.user, slug)
    if world.is_match:
        return players_map(request, slug)
    config = {"world": describe(world), "basemap": basemap(), "username": request.user.get_username() or None}
    context = {"world": config["world"], "config": config, "world_links": links(WORLD, request, world)}
    invitation = working_link(request.GET.get("invitation", ""))
    return render(request, "play.html", context | {"invitation": invitation})


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    if part := silent_part():
        return JsonResponse({"reason": part, "message": f"The {part} does not answer."}, status=503)
    return JsonResponse({"status": "ok"})
