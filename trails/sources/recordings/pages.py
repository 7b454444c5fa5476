"""The uploads page, and the page of one upload's result."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from clans.models import Side
from players.authentication import player_of
from territory.games import GAMES
from territory.games.turns import Json
from territory.models import Standing, World, side_of
from territory.worlds.access import world_for
from trails.logbook.reading import figures

from .drawing import photo_route_of, route_of
from .judging import spell_span
from .offering import offered
from .photos import oldest_photo_s
from .results import left_draft_open, outings_of, result_of

LISTED = 20
# The side's land is drawn under the route while it is this small.
DRAWN_PIECES = 100_000
DAMAGED = _("The file is damaged or cut short. Its intact points were played.")


@never_cache
@login_required
def uploads(request: HttpRequest, slug: str = "") -> HttpResponse:
    player = player_of(request)
    worlds = World.objects.visible_to(player)
    world = world_for(player, slug) if slug else worlds.first()
    if world and world.is_atlas:
        return redirect("atlas")
    context: dict[str, object] = {"worlds": worlds, "world": world}
    if world:
        game = GAMES[world.game]
        oldest = oldest_photo_s(world) if game.drafting else world.max_age_s
        context |= {
            "photos": bool(game.drafting),
            "open": world.photos if game.drafting else world.uploads,
            "needs_base": not game.stakes(world) and not _pieces(world, side_of(world, player.pk)),
            "stakes": game.stakes(world),
            "oldest": oldest and spell_span(oldest),
            "draft": _draft(world, player.pk),
            "results": list(
                map(result_of, player.uploads.filter(world=world).select_related("world")[:LISTED])
            ),
        }
    return render(request, "trails/uploads.html", context)


@never_cache
@login_required
def upload(request: HttpRequest, upload_id: int) -> HttpResponse:
    """A recording of one outing ends on that outing's finish screen."""
    player = player_of(request)
    found = get_object_or_404(player.uploads, world__in=World.objects.open_to(player), pk=upload_id)
    if found.world.is_atlas:
        return redirect("atlas")
    result, photos = result_of(found), bool(GAMES[found.world.game].drafting)
    context = {"world": found.world, "result": result, "photos": photos}
    if found.reason == "too_old" and not photos:
        has_atlas = World.objects.filter(atlas_of=player).exists()
        context |= {"offer": True, "has_atlas": has_atlas, "is_kept": offered(found).exists()}
    if result["state"] == "done":
        if found.damaged:
            messages.warning(request, DAMAGED)
        if len(result["outings"]) == 1 and not result["message"]:
            return redirect("outing", *result["outings"])
        side = Side.objects.get(pk=side_of(found.world, player.pk))
        context |= {
            "outings": figures(outings_of(found)),
            "left_open": left_draft_open(found),
            "draft": _draft(found.world, player.pk),
            "drawing": {
                "route": photo_route_of(found) if photos else route_of(found),
                "photos": photos,
                "colour": side.colour,
                "land": _pieces(found.world, side.key) <= DRAWN_PIECES,
            },
        }
    return render(request, "trails/upload.html", context)


def _draft(world: World, player_id: int) -> Json | None:
    drafting = GAMES[world.game].drafting
    if not drafting or not (points := drafting.points_of(world.pk, player_id)):
        return None
    return {"set": len(points), "of": len(drafting.sets), "cancel": drafting.cancels[0]}


def _pieces(world: World, side: str) -> int:
    return sum(Standing.objects.filter(world=world, side_id=side).values_list("pieces", flat=True))
