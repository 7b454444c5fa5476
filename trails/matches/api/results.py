"""What is left of a match afterwards."""

from django.http import HttpResponse
from django.views.decorators.cache import never_cache
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from config.lib.downloads import EXPORTS, download
from config.lib.rates import address_of, spend
from players.schema import answers
from territory.matches.access import WATCHER, visit, visit_of
from territory.matches.results import results, spreadsheet
from territory.matches.running import require
from territory.rules.matches.timing import FINISHED
from trails.matches.timelapse import timelapse

from .matches import WATCH_CODE

# For one player, or the watchers at one address: (calls, seconds).
READINGS = (120, 60)


def _spend_reading(request: Request) -> None:
    spend("match-results", request.user.pk or address_of(request), *READINGS)


@never_cache
@extend_schema(parameters=[WATCH_CODE], responses=answers(OpenApiTypes.OBJECT))
@api_view(["GET"])
@permission_classes([AllowAny])
def figures(request: Request, slug: str) -> Response:
    """Each team's figures, and each player's unless the caller is a watcher."""
    match, role, _entrant = visit_of(request, slug)
    _spend_reading(request)
    return Response(results(match) | ({"players": []} if role == WATCHER else {}))


@extend_schema(responses=answers(OpenApiTypes.STR, (200, "text/csv")))
@api_view(["GET"])
def table(request: Request, slug: str) -> HttpResponse:
    """The figures as CSV, a row for each team and each player."""
    match = visit(request.user, slug).match
    spend("exports", request.user.pk, *EXPORTS)
    return download(spreadsheet(match), "text/csv; charset=utf-8", f"{slug}-results.csv")


@never_cache
@extend_schema(parameters=[WATCH_CODE], responses=answers(OpenApiTypes.OBJECT))
@api_view(["GET"])
@permission_classes([AllowAny])
def frames(request: Request, slug: str) -> Response:
    """A finished match's land and trails, frame by frame."""
    match = visit_of(request, slug).match
    _spend_reading(request)
    require(match, FINISHED)
    return Response(timelapse(match))
