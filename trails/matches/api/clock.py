"""The organiser's hand on the clock."""

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from config.lib import clock
from players.api import validated
from territory.matches import running
from territory.matches.access import organised

from . import serializers
from .matches import THE_MATCH, as_it_is


class Start(APIView):
    @extend_schema(request=serializers.MatchStartSerializer, responses=THE_MATCH)
    def post(self, request: Request, slug: str) -> Response:
        """Starts the match now, or sets when it starts."""
        match, asked = organised(request, slug), validated(serializers.MatchStartSerializer, request)
        if "at" in asked:
            running.start(match, asked["at"].timestamp())
        else:
            running.start(match, clock.now() + asked.get("in_seconds", 0))
        return as_it_is(request, slug)

    @extend_schema(responses=THE_MATCH)
    def delete(self, request: Request, slug: str) -> Response:
        """Calls off a start that has not come yet."""
        running.call_off_start(organised(request, slug))
        return as_it_is(request, slug)


@extend_schema(request=None, responses=THE_MATCH)
@api_view(["POST"])
def pause(request: Request, slug: str) -> Response:
    running.pause(organised(request, slug))
    return as_it_is(request, slug)


@extend_schema(request=None, responses=THE_MATCH)
@api_view(["POST"])
def resume(request: Request, slug: str) -> Response:
    running.resume(organised(request, slug))
    return as_it_is(request, slug)


@extend_schema(request=serializers.MoreTimeSerializer, responses=THE_MATCH)
@api_view(["POST"])
def extend(request: Request, slug: str) -> Response:
    running.extend(organised(request, slug), **validated(serializers.MoreTimeSerializer, request))
    return as_it_is(request, slug)


@extend_schema(request=None, responses=THE_MATCH)
@api_view(["POST"])
def finish(request: Request, slug: str) -> Response:
    running.finish(organised(request, slug))
    return as_it_is(request, slug)


@extend_schema(request=serializers.MatchMessageSerializer, responses=THE_MATCH)
@api_view(["POST"])
def message(request: Request, slug: str) -> Response:
    """Shows a message to the players. An empty one takes it down."""
    running.tell_all(organised(request, slug), **validated(serializers.MatchMessageSerializer, request))
    return as_it_is(request, slug)
