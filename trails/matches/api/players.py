"""Joining a match, and its list of players."""

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from config.lib.rates import spend
from config.lib.refusals import Refusal
from players.accounts import issue_token
from players.api import validated
from players.authentication import secret_in
from players.schema import answers
from territory.matches import joining, roster
from territory.matches.access import organised, place_of, team_with, visit
from territory.matches.describing import place
from territory.matches.limits import CHANGES
from territory.matches.running import require
from territory.rules.matches.timing import LOBBY
from trails.matches import forgetting

from . import serializers
from .matches import THE_MATCH, as_it_is

AN_OBJECT = answers(OpenApiTypes.OBJECT)


def _players(request: Request, slug: str) -> Response:
    listed = roster.players(visit(request.user, slug))
    return Response({"players": listed}, headers={"Cache-Control": "no-store"})


class TeamCode(APIView):
    permission_classes = ()

    @extend_schema(responses=AN_OBJECT)
    def get(self, request: Request, code: str) -> Response:
        """The match and the team that a code leads to."""
        team = team_with(request, code)
        return Response(
            {
                "world": team.match.world.slug,
                "name": team.match.world.name,
                "state": team.match.state(),
                "team": {"id": team.pk, "name": team.name, "colour": team.colour},
                "me": place(place_of(request.user, team.match)),
            }
        )

    @extend_schema(
        request=serializers.NicknameSerializer,
        responses=answers(serializers.JoinedTeamSerializer, 201) | answers(serializers.JoinedTeamSerializer),
    )
    def post(self, request: Request, code: str) -> Response:
        """Joins the team, as a guest if the caller has no login. 200 if they have a place already."""
        team, asked = team_with(request, code), validated(serializers.NicknameSerializer, request)
        entrant, is_new = joining.join(request, team, asked["nickname"])
        world = team.match.world
        token = secret_in(request.headers.get("Authorization", "")) or issue_token(entrant.player, world.slug)
        return Response({"token": token, "world": world.slug, "me": place(entrant)}, 201 if is_new else 200)


@extend_schema(request=serializers.OwnPlaceSerializer, responses=THE_MATCH)
@api_view(["PATCH"])
def me(request: Request, slug: str) -> Response:
    """Says that the player is ready or has no GPS, or changes their nickname in the lobby."""
    match, _role, entrant = visit(request.user, slug)
    if entrant is None:
        raise Refusal("no_team", _("Join a team to play."))
    spend("match-changes", entrant.player_id, *CHANGES)
    asked = validated(serializers.OwnPlaceSerializer, request)
    if "nickname" in asked:
        # Or a player could undo the organiser's renaming during play.
        require(match, LOBBY)
        roster.edit(entrant, nickname=asked.pop("nickname"))
    roster.report(entrant, **asked)
    return as_it_is(request, slug)


@extend_schema(operation_id="matches_players_list", responses=AN_OBJECT)
@api_view(["GET"])
def players(request: Request, slug: str) -> Response:
    """Who is ready and whose GPS works. The organiser is also told where everybody is."""
    return _players(request, slug)


class OnePlayer(APIView):
    @extend_schema(request=serializers.PlaceChangeSerializer, responses=AN_OBJECT)
    def patch(self, request: Request, slug: str, entrant_id: int) -> Response:
        """Renames a player, or moves them to another team."""
        match = organised(request, slug)
        entrant = get_object_or_404(match.entrants, pk=entrant_id)
        asked = validated(serializers.PlaceChangeSerializer, request)
        team = get_object_or_404(match.teams, pk=asked["team"]) if "team" in asked else None
        roster.edit(entrant, asked.get("nickname"), team)
        return _players(request, slug)

    @extend_schema(responses=AN_OBJECT)
    def delete(self, request: Request, slug: str, entrant_id: int) -> Response:
        """Removes a player, and deletes their positions."""
        forgetting.remove(get_object_or_404(organised(request, slug).entrants, pk=entrant_id))
        return _players(request, slug)


@extend_schema(responses=THE_MATCH)
@api_view(["DELETE"])
def guests(request: Request, slug: str) -> Response:
    """Deletes a finished match's guests, and everybody's positions. The teams' results stay."""
    forgetting.delete_guests(organised(request, slug))
    return as_it_is(request, slug)
