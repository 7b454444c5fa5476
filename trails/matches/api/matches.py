"""Making a match, reading it and setting it up."""

from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players.api import validated
from players.authentication import player_of
from players.schema import answers
from territory.matches import making
from territory.matches.access import ORGANISER, PLAYER, matches_of, organised, visit, visit_of
from territory.matches.describing import describe
from territory.matches.limits import checking_field
from territory.rules.matches.field import round_field
from trails.matches import forgetting

from . import serializers

THE_MATCH = answers(serializers.MatchSerializer)
WATCH_CODE = OpenApiParameter("code", description="The watch code, in place of a login.")
LISTED = 200


def as_it_is(request: Request, slug: str, status: int = 200) -> Response:
    return Response(describe(visit(request.user, slug)), status=status)


class Matches(APIView):
    @extend_schema(operation_id="matches_list", responses=answers(OpenApiTypes.OBJECT))
    def get(self, request: Request) -> Response:
        """The newest 200 that the player organises or plays in."""
        player = player_of(request)
        rows = [
            {
                "world": match.world.slug,
                "name": match.world.name,
                "game": match.world.game,
                "state": match.state(),
                "role": ORGANISER if match.organiser_id == player.pk else PLAYER,
                "created_at": match.created_at,
            }
            for match in matches_of(player)[:LISTED]
        ]
        return Response({"matches": rows})

    @extend_schema(
        request=serializers.NewMatchSerializer, responses=answers(serializers.MatchSerializer, 201)
    )
    def post(self, request: Request) -> Response:
        """Makes a match, with the caller as its organiser."""
        asked = validated(serializers.NewMatchSerializer, request)
        lat, lng, radius_m = (asked.pop(name, 0.0) for name in ("lat", "lng", "radius_m"))
        if "field" not in asked:
            with checking_field():
                asked["field"] = round_field((lat, lng), radius_m)
        return as_it_is(request, making.make(player_of(request), **asked).world.slug, 201)


class OneMatch(APIView):
    permission_classes = ()

    @extend_schema(parameters=[WATCH_CODE], responses=THE_MATCH)
    def get(self, request: Request, slug: str) -> Response:
        """Its clock, its teams and their scores."""
        return Response(describe(visit_of(request, slug)), headers={"Cache-Control": "no-store"})

    @extend_schema(request=serializers.MatchChangeSerializer, responses=THE_MATCH)
    def patch(self, request: Request, slug: str) -> Response:
        making.edit(organised(request, slug), **validated(serializers.MatchChangeSerializer, request))
        return as_it_is(request, slug)

    @extend_schema(responses=answers(None, 204))
    def delete(self, request: Request, slug: str) -> Response:
        """Deletes it with its map, its guests and its results."""
        forgetting.delete_match(organised(request, slug))
        return Response(status=204)


@extend_schema(request=serializers.TeamChangeSerializer, responses=THE_MATCH)
@api_view(["PATCH"])
def team(request: Request, slug: str, team_id: int) -> Response:
    """Renames a team, or moves its base."""
    found = get_object_or_404(organised(request, slug).teams, pk=team_id)
    asked = validated(serializers.TeamChangeSerializer, request)
    base = (asked["base"]["lat"], asked["base"]["lng"]) if "base" in asked else None
    making.edit_team(found, asked.get("name"), base)
    return as_it_is(request, slug)


@extend_schema(request=None, responses=THE_MATCH)
@api_view(["POST"])
def team_code(request: Request, slug: str, team_id: int) -> Response:
    """Replaces a team's code. Its players stay."""
    making.replace_code(get_object_or_404(organised(request, slug).teams, pk=team_id))
    return as_it_is(request, slug)


@extend_schema(request=None, responses=THE_MATCH)
@api_view(["POST"])
def watch_code(request: Request, slug: str) -> Response:
    """Replaces the watch code."""
    making.replace_watch_code(organised(request, slug))
    return as_it_is(request, slug)


@extend_schema(request=None, responses=answers(serializers.MatchSerializer, 201))
@api_view(["POST"])
def again(request: Request, slug: str) -> Response:
    """Makes the next match, with the same field, teams, codes and players."""
    return as_it_is(request, making.again(organised(request, slug), player_of(request)).world.slug, 201)
