"""The page on which a run is planned."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from config.lib.units import unit_metres
from players.authentication import player_of
from territory.worlds.access import describe
from trails.outings.models import Outing

from .keeping import worlds_to_plan_in
from .serializers import MAX_POINTS, SUGGESTED_METRES

OUTINGS_OFFERED = 20


@require_safe
@never_cache
@login_required
def planner(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    """With no `slug`, in the world of the player's last outing."""
    player = player_of(request)
    worlds = worlds_to_plan_in(player)
    outings = Outing.objects.filter(player=player, world__in=worlds)
    if slug:
        world = get_object_or_404(worlds, slug=slug)
    elif last := outings.first():
        world = last.world
    elif first := worlds.order_by("private", "pk").first():
        world = first
    else:
        return redirect("worlds")
    described, (least, most) = describe(world), SUGGESTED_METRES
    context = {
        "world": described,
        "config": {"world": described, "username": player.username, "maxPoints": MAX_POINTS},
        "outings": outings.filter(world=world)[:OUTINGS_OFFERED],
        "least": round(least / unit_metres()),
        "most": int(most / unit_metres()),
    }
    return render(request, "plans/planner.html", context)
