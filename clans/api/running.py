"""What a clan's leader and officers do."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players.api import validated
from players.authentication import player_of
from players.schema import answers

from .. import joining, members, reading, roles
from ..models import Clan, Role
from . import serializers


def _clan_for(role: Role, request: Request, clan_id: int) -> Clan:
    clan = get_object_or_404(Clan, pk=clan_id)
    roles.require(role, clan, player_of(request))
    return clan


class Member(APIView):
    @extend_schema(request=serializers.RoleSerializer, responses=answers(serializers.MemberSerializer))
    def patch(self, request: Request, clan_id: int, player_id: int) -> Response:
        """Sets a role. For the leader."""
        role = Role(validated(serializers.RoleSerializer, request)["role"])
        return Response(
            serializers.MemberSerializer(members.set_role(player_of(request), clan_id, player_id, role)).data
        )

    @extend_schema(responses=answers(None, 204))
    def delete(self, request: Request, clan_id: int, player_id: int) -> Response:
        """Expels someone of a lower role."""
        members.expel(player_of(request), clan_id, player_id)
        return Response(status=204)


class Requests(APIView):
    @extend_schema(responses=answers(serializers.JoinRequestSerializer(many=True)))
    def get(self, request: Request, clan_id: int) -> Response:
        """Requests that wait, the oldest first."""
        waiting = _clan_for(Role.OFFICER, request, clan_id).requests.select_related("player")
        return Response(serializers.JoinRequestSerializer(waiting, many=True).data)


class Answer(APIView):
    @extend_schema(request=None, responses=answers(None, 204))
    def post(self, request: Request, clan_id: int, request_id: int, accept: bool) -> Response:
        """Answers a request to join."""
        joining.answer(player_of(request), clan_id, request_id, accept=accept)
        return Response(status=204)


class Invitations(APIView):
    @extend_schema(responses=answers(serializers.InvitationSerializer(many=True)))
    def get(self, request: Request, clan_id: int) -> Response:
        """Links that still work."""
        links = reading.working_links(_clan_for(Role.OFFICER, request, clan_id))
        return Response(serializers.InvitationSerializer(links, many=True, context={"request": request}).data)

    @extend_schema(
        request=serializers.InvitationSerializer, responses=answers(serializers.InvitationSerializer, 201)
    )
    def post(self, request: Request, clan_id: int) -> Response:
        link = joining.invite(
            player_of(request), clan_id, **validated(serializers.InvitationSerializer, request)
        )
        return Response(serializers.InvitationSerializer(link, context={"request": request}).data, status=201)


class OneInvitation(APIView):
    @extend_schema(responses=answers(None, 204))
    def delete(self, request: Request, clan_id: int, invitation_id: int) -> Response:
        joining.revoke(player_of(request), clan_id, invitation_id)
        return Response(status=204)


class History(APIView):
    @extend_schema(responses=answers(serializers.EntrySerializer(many=True)))
    def get(self, request: Request, clan_id: int) -> Response:
        """The newest 100 changes of members and roles. For members."""
        entries = _clan_for(Role.MEMBER, request, clan_id).history.select_related("player", "by")[:100]
        return Response(serializers.EntrySerializer(entries, many=True).data)
