"""The leaderboards, profiles and the feed."""

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clans.sides import side_key
from players.api import asked_for
from players.authentication import player_of
from territory.games.turns import Json
from territory.models import World, side_of

from . import feed, profiles, reading
from .chart import chart_of
from .models import Bookmark
from .serializers import NewsPageQuerySerializer


def _show(request: HttpRequest, name: str, world: World, **context: object) -> HttpResponse:
    return render(request, f"rankings/{name}.html", {"world": world, "world_name": _(world.name), **context})


@require_safe
@never_cache
def leaderboards(request: HttpRequest, slug: str) -> HttpResponse:
    world = reading.admit(request, slug)
    if request.GET.get("scope") == "view" and not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    board, page, standings = reading.leaderboard(request, world)
    player_id = request.user.pk
    in_clan = player_id is not None and side_of(world, player_id) != side_key(player_id)
    return _show(request, "boards", world, board=board, previous_page=page - 1, in_clan=in_clan, **standings)


def _profile(request: HttpRequest, world: World, profile: Json) -> HttpResponse:
    own = request.user.pk is not None and profile["side"] == side_key(request.user.pk)
    holder = profile["clan"] or profile
    return _show(
        request, "profile", world, profile=profile, own=own, holder=holder, chart=chart_of(profile["history"])
    )


@require_safe
@login_required
def own_profile(request: HttpRequest, slug: str) -> HttpResponse:
    """Leads to an address that can be shared."""
    return redirect("player-profile", reading.admit(request, slug).slug, player_of(request).pk)


@require_safe
@never_cache
def player_profile(request: HttpRequest, slug: str, player_id: int) -> HttpResponse:
    world = reading.admit(request, slug)
    return _profile(request, world, profiles.of_player(world, player_id, request.user))


@require_safe
@never_cache
def clan_profile(request: HttpRequest, slug: str, clan_id: int) -> HttpResponse:
    world = reading.admit(request, slug)
    return _profile(request, world, profiles.of_clan(world, clan_id))


@require_safe
@never_cache
@login_required
def news(request: HttpRequest, slug: str) -> HttpResponse:
    world, player_id = reading.admit(request, slug), player_of(request).pk
    asked = asked_for(NewsPageQuerySerializer, request)
    before, seen = asked["before"], asked["seen"]
    if seen is None:
        bookmark = Bookmark.objects.filter(world=world, player_id=player_id).first()
        seen = bookmark.event if bookmark else 0
    page = feed.page_of(world, player_id, before, seen)
    if page["entries"] and request.method == "GET":
        feed.mark_seen(world, player_id, page["entries"][0]["id"])
    return _show(request, "feed", world, first_page=before is None, seen=seen, **page)
