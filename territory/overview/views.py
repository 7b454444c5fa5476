from base64 import b64encode
from typing import Any

from django.http import Http404, HttpResponse
from django.views.decorators.cache import cache_control
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from config.lib.rates import address_of, spend
from players.api import asked_for
from players.schema import answers
from territory.worlds.access import world_for

from .mercator import Square
from .pyramid import pngs_of

TILES_AT_ONCE = 100
# (calls, seconds), by one player or by the visitors at one address.
VIEWS = (1200, 60)
_NAME = "[0-9]{1,2}/[0-9]{1,4}/[0-9]{1,4}"


class WantedTilesSerializer(serializers.Serializer[Any]):
    at = serializers.RegexField(
        f"^{_NAME}(,{_NAME}){{0,{TILES_AT_ONCE - 1}}}$",
        help_text=f"Up to {TILES_AT_ONCE} of `z/x/y`, with commas between.",
    )


class TilesSerializer(serializers.Serializer[Any]):
    tiles = serializers.DictField(child=serializers.CharField(), help_text="Each one's PNG, in Base64.")


@cache_control(private=True, max_age=3)
@extend_schema(responses=answers(OpenApiTypes.BINARY, (200, "image/png")))
@api_view(["GET"])
@permission_classes([AllowAny])
def tile(request: Request, slug: str, z: int, x: int, y: int) -> HttpResponse:
    """Land in its sides' colours, as a Web Mercator tile of zoom 0 to 13, a few seconds behind play."""
    world = world_for(request.user, slug)
    if not (square := Square(z, x, y)).exists:
        raise Http404
    return HttpResponse(pngs_of(world, [square])[square], content_type="image/png")


@cache_control(private=True, max_age=3)
@extend_schema(parameters=[WantedTilesSerializer], responses=answers(TilesSerializer))
@api_view(["GET"])
@permission_classes([AllowAny])
def tiles(request: Request, slug: str) -> Response:
    """The tiles of a whole view."""
    spend("tiles", request.user.pk or address_of(request), *VIEWS)
    world, names = world_for(request.user, slug), asked_for(WantedTilesSerializer, request)["at"].split(",")
    squares = {name: Square(*map(int, name.split("/"))) for name in names}
    if not all(square.exists for square in squares.values()):
        raise Http404
    pngs = pngs_of(world, set(squares.values()))
    return Response({"tiles": {name: b64encode(pngs[square]).decode() for name, square in squares.items()}})
