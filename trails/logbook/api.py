from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from config.lib.downloads import EXPORTS, download
from config.lib.rates import spend
from players.api import asked_for, validated
from players.authentication import player_of
from players.schema import answers
from territory.worlds.access import world_for
from trails.intake.taking import stop_walking
from trails.outings import doorsteps
from trails.outings.covers import announce_cover
from trails.outings.models import Outing

from . import deleting, serializers
from .gpx import walks_of
from .previews import open_outing
from .reading import describe, figures, shown
from .reasons import too_short

PAGE = 50
# For one player: (calls, seconds).
ENDS = (600, 60)
READINGS = (300, 60)
PREVIEWS = (120, 60)
MARKINGS = (120, 3600)


@extend_schema(
    operation_id="outings_list",
    parameters=[serializers.OutingPageSerializer],
    responses=answers(serializers.OutingsSerializer),
)
@api_view(["GET"])
def outings(request: Request, slug: str) -> Response:
    """The player's own outings that have ended, newest first."""
    own = Outing.objects.filter(world=world_for(request.user, slug), player=player_of(request))
    page = asked_for(serializers.OutingPageSerializer, request)["page"]
    found = list(own[(page - 1) * PAGE : page * PAGE + 1])
    following = f"{request.path}?page={page + 1}" if len(found) > PAGE else None
    return Response({"outings": figures(found[:PAGE]), "next": following})


@extend_schema(request=None, responses=answers(serializers.EndedSerializer, 202))
@api_view(["POST"])
def end(request: Request, slug: str) -> Response:
    """Ends the open outing, as Stop does. `pending` in `me` counts its stake."""
    player, world = player_of(request), world_for(request.user, slug)
    spend("ends", player.pk, *ENDS)
    outing = Outing.objects.filter(pk__in=stop_walking(world, player.pk).outings).first()
    if outing is None:
        return Response({"outing": None, "url": None, "why": too_short()}, status=202)
    return Response({"outing": outing.pk, "url": outing.get_absolute_url(), "why": None}, status=202)


@extend_schema(responses=answers(serializers.OpenSerializer))
@api_view(["GET"])
def current(request: Request, slug: str) -> Response:
    """The outing that the player is on, and what finishing now would gain."""
    player, world = player_of(request), world_for(request.user, slug)
    spend("previews", player.pk, *PREVIEWS)
    return Response({"outing": open_outing(world, player.pk)})


class OneOuting(APIView):
    @extend_schema(responses=answers(serializers.OutingSerializer))
    def get(self, request: Request, slug: str, key: int) -> Response:
        """All that the finish screen shows."""
        spend("outings", player_of(request).pk, *READINGS)
        return Response(describe(self._own(request, slug, key)))

    @extend_schema(responses=answers(None, 204))
    def delete(self, request: Request, slug: str, key: int) -> Response:
        """Deletes its route and its figures. The land stays."""
        deleting.delete(self._own(request, slug, key))
        return Response(status=204)

    def _own(self, request: Request, slug: str, key: int) -> Outing:
        return get_object_or_404(
            Outing, world=world_for(request.user, slug), player=player_of(request), pk=key
        )


@extend_schema(parameters=[serializers.InWorldSerializer], responses=answers(serializers.DoorstepsSerializer))
@api_view(["GET"])
def own_doorsteps(request: Request) -> Response:
    slug = asked_for(serializers.InWorldSerializer, request).get("world")
    world_id = world_for(request.user, slug).pk if slug else None
    return Response({"doorsteps": [shown(one, world_id) for one in player_of(request).doorsteps.all()]})


@extend_schema(request=serializers.DoorstepSerializer, responses=answers(serializers.DoorstepSerializer))
@api_view(["PATCH"])
def mark_doorstep(request: Request, doorstep_id: int) -> Response:
    """One that is not private does nothing, and the last 7 days' outings through it are staked anew."""
    player = player_of(request)
    doorstep = get_object_or_404(player.doorsteps, pk=doorstep_id)
    spend("markings", player.pk, *MARKINGS)
    doorsteps.mark(doorstep, validated(serializers.DoorstepSerializer, request)["private"])
    announce_cover(player.pk)
    return Response(shown(doorstep))


@extend_schema(responses=answers(OpenApiTypes.STR, (200, "application/gpx+xml")))
@api_view(["GET"])
def walks(request: Request, slug: str) -> HttpResponse:
    """The player's own walks as "application/gpx+xml", for as long as their positions are kept."""
    player, world = player_of(request), world_for(request.user, slug)
    spend("exports", player.pk, *EXPORTS)
    return download("".join(walks_of(world, player.pk)), "application/gpx+xml", f"{world.slug}-walks.gpx")
