from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players.api import asked_for, validated
from players.authentication import player_of
from players.schema import answers

from . import feed, profiles, reading, serializers


@extend_schema(
    parameters=[serializers.BoardQuerySerializer], responses=answers(serializers.LeaderboardSerializer)
)
@api_view(["GET"])
@permission_classes([AllowAny])
def leaderboards(request: Request, slug: str) -> Response:
    """Fifty entries of a leaderboard, and the caller's own."""
    *_, page = reading.leaderboard(request, reading.admit(request, slug))
    return Response(page)


@extend_schema(responses=answers(serializers.SideProfileSerializer))
@api_view(["GET"])
def own_profile(request: Request, slug: str) -> Response:
    """The caller's figures, ranks and land over time."""
    return Response(profiles.of_player(reading.admit(request, slug), player_of(request).pk, request.user))


@extend_schema(responses=answers(serializers.SideProfileSerializer))
@api_view(["GET"])
@permission_classes([AllowAny])
def player_profile(request: Request, slug: str, player_id: int) -> Response:
    """A player's figures, ranks and land over time."""
    return Response(profiles.of_player(reading.admit(request, slug), player_id, request.user))


@extend_schema(responses=answers(serializers.SideProfileSerializer))
@api_view(["GET"])
@permission_classes([AllowAny])
def clan_profile(request: Request, slug: str, clan_id: int) -> Response:
    """A clan's figures, ranks and land over time."""
    return Response(profiles.of_clan(reading.admit(request, slug), clan_id))


class Feed(APIView):
    @extend_schema(
        parameters=[serializers.FeedQuerySerializer], responses=answers(serializers.FeedSerializer)
    )
    def get(self, request: Request, slug: str) -> Response:
        """What happened to the player and their side, newest first. Reading marks nothing as seen."""
        world, query = reading.admit(request, slug), asked_for(serializers.FeedQuerySerializer, request)
        return Response(feed.page_of(world, player_of(request).pk, query["before"]))

    @extend_schema(request=serializers.SeenSerializer, responses=answers(None, 204))
    def post(self, request: Request, slug: str) -> Response:
        """Marks entries as seen."""
        world = reading.admit(request, slug)
        feed.mark_seen(world, player_of(request).pk, validated(serializers.SeenSerializer, request)["seen"])
        return Response(status=204)
