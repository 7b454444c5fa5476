"""The caller's own place in a clan."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players.api import validated
from players.authentication import player_of
from players.schema import answers

from .. import joining, members, reading, roles
from ..models import Membership
from . import serializers


def _own(request: Request, status: int = 200) -> Response:
    own = {
        "membership": roles.membership_of(request.user),
        "request": reading.request_of(request.user),
        "requests_awaiting": reading.requests_awaiting(request.user),
    }
    return Response(serializers.OwnClanSerializer(own).data, status=status)


class OwnClan(APIView):
    @extend_schema(responses=answers(serializers.OwnClanSerializer))
    def get(self, request: Request) -> Response:
        return _own(request)

    @extend_schema(request=serializers.SharingSerializer, responses=answers(serializers.OwnClanSerializer))
    def patch(self, request: Request) -> Response:
        """Shows or hides the caller's position from clanmates."""
        members.share_position(
            player_of(request), validated(serializers.SharingSerializer, request)["shares_position"]
        )
        return _own(request)

    @extend_schema(responses=answers(None, 204))
    def delete(self, request: Request) -> Response:
        """Leaves, with the land that the player brought and the clan has never lost."""
        members.leave(player_of(request))
        return Response(status=204)


class OwnRequest(APIView):
    @extend_schema(responses=answers(None, 204))
    def delete(self, request: Request) -> Response:
        """Withdraws the caller's request to join."""
        joining.withdraw(player_of(request))
        return Response(status=204)


class Join(APIView):
    @extend_schema(
        request=serializers.JoinSerializer,
        responses={202: serializers.OwnClanSerializer} | answers(serializers.OwnClanSerializer),
    )
    def post(self, request: Request, clan_id: int) -> Response:
        """Joins (200), or files a request (202)."""
        outcome = joining.join(player_of(request), clan_id, **validated(serializers.JoinSerializer, request))
        return _own(request, status=200 if isinstance(outcome, Membership) else 202)


class Claim(APIView):
    @extend_schema(request=None, responses=answers(serializers.OwnClanSerializer))
    def post(self, request: Request, clan_id: int) -> Response:
        """Takes the lead from an absent leader."""
        members.claim(player_of(request), clan_id)
        return _own(request)
