"""The pages that belong to no one app."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from territory.models import World
from territory.shards.health import silent_part
from territory.worlds.access import describe, world_for

from .context import basemap
from .menus import WORLD, links


@require_safe
def landing(request: HttpRequest) -> HttpResponse:
    return render(
        request, "landing.html", {"worlds": list(map(describe, World.objects.visible_to(request.user)))}
    )


@require_safe
@login_required
def more(request: HttpRequest) -> HttpResponse:
    return render(request, "more.html")


@require_safe
def play_outside(request: HttpRequest) -> HttpResponse:
    """Where a newcomer begins: the hex game if a real world has it, since it needs no base."""
    outdoors = list(World.objects.visible_to(request.user).filter(practice=False))
    return redirect(
        min(outdoors, key=lambda world: (world.private, world.game != "hexes"), default="landing")
    )


@require_safe
@ensure_csrf_cookie
def play(request: HttpRequest, slug: str) -> HttpResponse:
    world = world_for(request.user, slug)
    config = {"world": describe(world), "basemap": basemap(), "username": request.user.get_username() or None}
    context = {"world": config["world"], "config": config, "world_links": links(WORLD, request, world)}
    return render(request, "play.html", context)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    if part := silent_part():
        return JsonResponse({"reason": part, "message": f"The {part} does not answer."}, status=503)
    return JsonResponse({"status": "ok"})
