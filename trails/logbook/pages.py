"""The list of a player's outings, and the screen on which each one finishes."""

from datetime import timedelta

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from config.lib.units import unit_metres
from players.authentication import player_of
from territory.games.turns import Json
from territory.live.changes import describe_sides
from territory.models import World, side_of
from territory.rules.sphere import LatLng, distance_m
from territory.worlds.access import is_open_to
from trails.outings.models import Outing

from . import reading

PAGE_SIZE = 30


def _own(request: HttpRequest) -> QuerySet[Outing]:
    player = player_of(request)
    worlds = World.objects.open_to(player)
    return Outing.objects.filter(player=player, world__in=worlds).select_related("world")


def _clock(time: timedelta) -> str:
    """As a sports watch shows it: 5:07, or 1:02:33."""
    minutes, seconds = divmod(round(time.total_seconds()), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"


def _timed(outing: Outing, figures: Json) -> Json:
    time = outing.ended_at - outing.started_at
    pace = time * unit_metres() / max(outing.metres, 1)
    about = {"world": outing.world, "credit": outing.credit}
    return figures | about | {"time": _clock(time), "pace": _clock(pace)}


def _where(doorstep: Json, route: list[list[LatLng]]) -> str:
    """Tells one doorstep from another while the map hides them."""
    if not route:
        return ""
    centre = (doorstep["lat"], doorstep["lng"])
    began, ended = (distance_m(centre, end) <= doorstep["radius_m"] for end in (route[0][0], route[-1][-1]))
    if began:
        return _("Where you started and finished") if ended else _("Where you started")
    return _("Where you finished") if ended else _("On your way")


@require_safe
@never_cache
@login_required
def outings(request: HttpRequest) -> HttpResponse:
    # An atlas has copies of the others, so its outings are a list of their own.
    own = _own(request).filter(world__is_atlas="atlas" in request.GET)
    page = Paginator(own.order_by("-started_at", "-pk"), PAGE_SIZE).get_page(request.GET.get("page"))
    listed = list(page)
    rows = [_timed(*pair) for pair in zip(listed, reading.figures(listed), strict=True)]
    return render(request, "outings/list.html", {"outings": rows, "page": page})


@require_safe
@never_cache
@login_required
def outing(request: HttpRequest, key: int) -> HttpResponse:
    found = get_object_or_404(Outing.objects.select_related("world"), player=player_of(request), pk=key)
    if not is_open_to(request.user, found.world):
        raise Http404
    details, side = reading.describe(found), side_of(found.world, found.player_id)
    drawing = {name: details[name] for name in ("route", "bridges", "land", "doorsteps")}
    hides = any(doorstep["private"] for doorstep in details["doorsteps"])
    why = None if details["pending"] else details["why"]
    context = {
        "outing": _timed(found, details),
        "drawing": drawing | {"colour": describe_sides({side})[side]["colour"]},
        "doorsteps": [one | {"where": _where(one, details["route"])} for one in details["doorsteps"]],
        "hides": hides,
        # The exact figure, less the edge of the land, would give the length of the way from the door.
        "whole_units": round(found.metres / unit_metres()),
        # Then the button that claims the laps stands right under the reason.
        "stayed_in": hides and why and why["reason"] == "doorstep",
    }
    return render(request, "outings/finish.html", context)
