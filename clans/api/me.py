"""The caller's own name and colour."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from config.lib.refusals import Refusal
from players.api import validated
from players.authentication import player_of
from players.schema import answers

from .. import sides
from ..colours import validate_colour


class ProfileSerializer(serializers.Serializer[None]):
    username = serializers.CharField(help_text="Only a moderator can change it.")
    colour = serializers.CharField(validators=[validate_colour], help_text="Of one's land outside a clan.")


class Me(APIView):
    @extend_schema(responses=answers(ProfileSerializer))
    def get(self, request: Request) -> Response:
        player = player_of(request)
        return Response({"username": player.username, "colour": sides.own_side(player).colour})

    @extend_schema(request=ProfileSerializer, responses=answers(ProfileSerializer))
    def patch(self, request: Request) -> Response:
        player, body = player_of(request), validated(ProfileSerializer, request, partial=True)
        if body.get("username", player.username) != player.username:
            raise Refusal("name_is_fixed", _("Only a moderator can change your name."), status=403)
        if "colour" in body:
            sides.set_own_colour(player, body["colour"])
        return self.get(request)
