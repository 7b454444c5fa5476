"""The uploads page, and the page of one upload's result."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from clans.models import Side
from clans.sides import side_of
from players.authentication import player_of
from territory.access import world_for
from territory.models import Standing, World
from territory.news import spell_area

from .photos import takes_points
from .results import photo_route_of, result_of, route_of

LISTED = 20
# The side's land is drawn under the route while it is this small.
DRAWN_PIECES = 100_000


@never_cache
@login_required
def uploads(request: HttpRequest, slug: str = "") -> HttpResponse:
    player = player_of(request)
    worlds = World.objects.visible_to(player)
    world = world_for(player, slug) if slug else worlds.first()
    context: dict[str, object] = {"worlds": worlds, "world": world}
    if world:
        results = [
            result_of(one) for one in player.uploads.filter(world=world).select_related("world")[:LISTED]
        ]
        context |= {
            "photos": takes_points(world),
            "open": world.photos if takes_points(world) else world.uploads,
            "has_land": _pieces(world, side_of(player.pk)) > 0,
            "hours": world.max_age_s and round(world.max_age_s / 3600, 1),
            "results": [(result, spell_area(result["gained"]["area_m2"])) for result in results],
        }
    return render(request, "trails/uploads.html", context)


@never_cache
@login_required
def upload(request: HttpRequest, upload_id: int) -> HttpResponse:
    player = player_of(request)
    found = get_object_or_404(player.uploads, world__in=World.objects.visible_to(player), pk=upload_id)
    result, side = result_of(found), Side.objects.get(pk=side_of(player.pk))
    photos = takes_points(found.world)
    context = {"world": found.world, "result": result, "photos": photos}
    if result["state"] == "done":
        context |= {
            "area": spell_area(result["gained"]["area_m2"]),
            "km": found.metres / 1000,
            "drawing": {
                "route": photo_route_of(found) if photos else route_of(found),
                "photos": photos,
                "colour": side.colour,
                "land": _pieces(found.world, side.key) <= DRAWN_PIECES,
            },
        }
    return render(request, "trails/upload.html", context)


def _pieces(world: World, side: str) -> int:
    return sum(Standing.objects.filter(world=world, side_id=side).values_list("pieces", flat=True))
