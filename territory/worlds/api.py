"""A world as a whole, for programs."""

import orjson
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers as s
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from clans.models import Side
from config.lib.downloads import EXPORTS, download
from config.lib.rates import spend
from players.api import asked_for
from players.authentication import player_of
from players.schema import answers
from territory.live.news import audiences_of, worded
from territory.models import Event, World, side_of

from . import invitations, serializers
from .access import describe, world_for
from .land_export import land_of

GEOJSON = "application/geo+json"


@extend_schema(operation_id="worlds_list", responses=answers({"type": "array", "items": {"type": "object"}}))
@api_view(["GET"])
@permission_classes([AllowAny])
def worlds(request: Request) -> Response:
    return Response([describe(world) for world in World.objects.visible_to(request.user)])


@extend_schema(responses=answers(OpenApiTypes.OBJECT))
@api_view(["GET"])
@permission_classes([AllowAny])
def world(request: Request, slug: str) -> Response:
    return Response(describe(world_for(request.user, slug)))


@extend_schema(parameters=[serializers.AfterSerializer], responses=answers(serializers.EventsSerializer))
@api_view(["GET"])
def events(request: Request, slug: str) -> Response:
    """The newest 100 things that happened to the player or their side, oldest first."""
    asked = asked_for(serializers.AfterSerializer, request)
    world = world_for(request.user, slug)
    found = Event.objects.filter(
        world=world,
        side_id__in=audiences_of(world, player_of(request).pk),
        pk__gt=asked["after"],
    )
    return Response({"events": worded(list(found.order_by("-pk")[:100])[::-1], player_of(request).pk)})


@extend_schema(
    parameters=[OpenApiParameter("side", description="A side's key. By default, the player's own side.")],
    responses=answers(OpenApiTypes.OBJECT, (200, GEOJSON)),
)
@api_view(["GET"])
def land(request: Request, slug: str) -> HttpResponse:
    """A side's land as GeoJSON."""
    player, world = player_of(request), world_for(request.user, slug)
    spend("exports", player.pk, *EXPORTS)
    key = s.CharField(max_length=32).run_validation(
        request.query_params.get("side") or side_of(world, player.pk)
    )
    content = orjson.dumps(land_of(world, get_object_or_404(Side, key=key)))
    return download(content, GEOJSON, f"{world.slug}-land.geojson")


@extend_schema(request=None, responses=answers(OpenApiTypes.OBJECT))
@api_view(["POST"])
def invitation(request: Request, code: str) -> Response:
    """Accepts an invitation to a private world, and describes the world."""
    return Response(describe(invitations.accept(player_of(request), code)))
