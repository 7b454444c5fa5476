import orjson
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers as s
from rest_framework.decorators import api_view
from rest_framework.request import Request

from clans.models import Side
from clans.sides import side_of
from players.authentication import player_of
from players.rates import spend
from players.schema import answers
from territory.access import world_for

from .land import land_of
from .walks import walks_of

# For one player: (exports, seconds).
EXPORTS = (30, 60)
GEOJSON, GPX = "application/geo+json", "application/gpx+xml"


def _download(content: bytes | str, kind: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name), "Cache-Control": "no-store"}
    return HttpResponse(content, content_type=kind, headers=headers)


@extend_schema(
    parameters=[OpenApiParameter("side", description="A side's key. By default, the player's own side.")],
    responses=answers(OpenApiTypes.OBJECT, (200, GEOJSON)),
)
@api_view(["GET"])
def land(request: Request, slug: str) -> HttpResponse:
    """A side's land as GeoJSON."""
    player, world = player_of(request), world_for(request.user, slug)
    spend("exports", player.pk, *EXPORTS)
    key = s.CharField(max_length=32).run_validation(request.query_params.get("side") or side_of(player.pk))
    content = orjson.dumps(land_of(world, get_object_or_404(Side, key=key)))
    return _download(content, GEOJSON, f"{world.slug}-land.geojson")


@extend_schema(responses=answers(OpenApiTypes.STR, (200, GPX)))
@api_view(["GET"])
def walks(request: Request, slug: str) -> HttpResponse:
    """The player's own walks as GPX, for as long as their positions are kept."""
    player, world = player_of(request), world_for(request.user, slug)
    spend("exports", player.pk, *EXPORTS)
    return _download("".join(walks_of(world, player.pk)), GPX, f"{world.slug}-walks.gpx")
