from django.http import Http404, HttpResponse
from django.views.decorators.cache import cache_control
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request

from players.schema import answers
from territory.worlds.access import world_for

from .mercator import BASE_ZOOM, Square
from .pyramid import png_of


@cache_control(private=True, max_age=3)
@extend_schema(responses=answers(OpenApiTypes.BINARY, (200, "image/png")))
@api_view(["GET"])
@permission_classes([AllowAny])
def tile(request: Request, slug: str, z: int, x: int, y: int) -> HttpResponse:
    """Land in its sides' colours, as a Web Mercator tile of zoom 0 to 13, a few seconds behind play."""
    world = world_for(request.user, slug)
    if z > BASE_ZOOM or max(x, y) >= 1 << z:
        raise Http404
    return HttpResponse(png_of(world, Square(z, x, y)), content_type="image/png")
