from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players.api import asked_for, validated
from players.authentication import player_of
from players.rates import spend
from players.schema import answers
from territory.access import world_for
from trails.intake import stop_walking

from . import deleting, doorsteps, shapes
from .models import Outing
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
    parameters=[shapes.OutingPageSerializer],
    responses=answers(shapes.OutingsSerializer),
)
@api_view(["GET"])
def outings(request: Request, slug: str) -> Response:
    """The player's own outings that have ended, newest first."""
    own = Outing.objects.filter(world=world_for(request.user, slug), player=player_of(request))
    page = asked_for(shapes.OutingPageSerializer, request)["page"]
    found = list(own[(page - 1) * PAGE : page * PAGE + 1])
    following = f"{request.path}?page={page + 1}" if len(found) > PAGE else None
    return Response({"outings": figures(found[:PAGE]), "next": following})


@extend_schema(request=None, responses=answers(shapes.EndedSerializer, 202))
@api_view(["POST"])
def end(request: Request, slug: str) -> Response:
    """Ends the open outing, as Stop does. `pending` in `me` counts its stake."""
    player, world = player_of(request), world_for(request.user, slug)
    spend("ends", player.pk, *ENDS)
    outing = Outing.objects.filter(pk__in=stop_walking(world, player.pk).outings).first()
    if outing is None:
        return Response({"outing": None, "url": None, "why": too_short()}, status=202)
    return Response({"outing": outing.pk, "url": outing.get_absolute_url(), "why": None}, status=202)


@extend_schema(responses=answers(shapes.OpenSerializer))
@api_view(["GET"])
def current(request: Request, slug: str) -> Response:
    """The outing that the player is on, and what finishing now would gain."""
    player, world = player_of(request), world_for(request.user, slug)
    spend("previews", player.pk, *PREVIEWS)
    return Response({"outing": open_outing(world, player.pk)})


class OneOuting(APIView):
    @extend_schema(responses=answers(shapes.OutingSerializer))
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


@extend_schema(parameters=[shapes.InWorldSerializer], responses=answers(shapes.DoorstepsSerializer))
@api_view(["GET"])
def own_doorsteps(request: Request) -> Response:
    slug = asked_for(shapes.InWorldSerializer, request).get("world")
    world_id = world_for(request.user, slug).pk if slug else None
    return Response({"doorsteps": [shown(one, world_id) for one in player_of(request).doorsteps.all()]})


@extend_schema(request=shapes.DoorstepSerializer, responses=answers(shapes.DoorstepSerializer))
@api_view(["PATCH"])
def mark_doorstep(request: Request, doorstep_id: int) -> Response:
    """One that is not private does nothing, and the last 7 days' outings through it are staked anew."""
    player = player_of(request)
    doorstep = get_object_or_404(player.doorsteps, pk=doorstep_id)
    spend("markings", player.pk, *MARKINGS)
    doorsteps.mark(doorstep, validated(shapes.DoorstepSerializer, request)["private"])
    return Response(shown(doorstep))
