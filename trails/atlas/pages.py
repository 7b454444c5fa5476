from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from players.authentication import player_of

from .worlds import atlas_of, open_atlas


@require_safe
@never_cache
@login_required
def atlas(request: HttpRequest) -> HttpResponse:
    """Looking makes none: an atlas keeps routes for good, so the player has to start it."""
    return render(request, "atlas/atlas.html", {"atlas": atlas_of(player_of(request))})


@require_POST
@login_required
def start(request: HttpRequest) -> HttpResponse:
    open_atlas(player_of(request))
    return redirect("atlas")
