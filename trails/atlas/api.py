from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from config.lib.rates import spend
from players.authentication import player_of
from players.schema import answers

from .growth import growth_of
from .worlds import close_atlas, open_atlas, required_atlas

# For one player: (calls, seconds).
DELETIONS = (20, 3600)
READINGS = (60, 60)


class AtlasSerializer(s.Serializer[Any]):
    world = s.SlugField(help_text="The routes of any hex world work on it.")


class AtlasYearSerializer(s.Serializer[Any]):
    year = s.IntegerField()
    outings = s.IntegerField()
    metres = s.IntegerField()
    gained_m2 = s.IntegerField(help_text="Land that no earlier outing had covered.")


class AtlasStepSerializer(s.Serializer[Any]):
    at = s.DateTimeField()
    year = s.IntegerField()
    outing = s.IntegerField(allow_null=True, help_text="Null if it has been deleted.")
    gained_m2 = s.IntegerField()
    land = s.DictField(
        child=s.ListField(child=s.IntegerField()),
        help_text="By parcel, its cells as the live map gives them: bits to skip and to take, in turn.",
    )


class AtlasGrowthSerializer(AtlasSerializer):
    pending = s.IntegerField(help_text="Outings that are still to be staked.")
    area_m2 = s.IntegerField()
    largest_m2 = s.IntegerField(help_text="The largest piece whose cells all hang together.")
    outings = s.IntegerField()
    metres = s.IntegerField()
    years = AtlasYearSerializer(many=True)
    steps = AtlasStepSerializer(many=True, help_text="The outings that were the first anywhere, by date.")


class OwnAtlas(APIView):
    @extend_schema(responses=answers(AtlasSerializer))
    def get(self, request: Request) -> Response:
        """The player's private atlas, which is made on first use."""
        return Response({"world": open_atlas(player_of(request)).slug})

    @extend_schema(responses=answers(None, 204))
    def delete(self, request: Request) -> Response:
        """Deletes the atlas with its land and outings. Other worlds stay as they are."""
        player = player_of(request)
        spend("atlas_deletions", player.pk, *DELETIONS)
        close_atlas(player)
        return Response(status=204)


@extend_schema(responses=answers(AtlasGrowthSerializer))
@api_view(["GET"])
def growth(request: Request) -> Response:
    """The atlas's figures, and which outing first took each cell."""
    player = player_of(request)
    spend("atlas_readings", player.pk, *READINGS)
    return Response(growth_of(required_atlas(player), player.pk))
