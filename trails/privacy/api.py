"""Quiet zones and a player's data, for programs."""

from typing import Any

from django.contrib.auth import authenticate
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from config.lib.fields import Degrees
from config.lib.refusals import Refusal
from players.api import validated
from players.authentication import player_of
from players.schema import answers

from . import ceding, erasure, export, zones


class ZoneSerializer(s.Serializer[Any]):
    id = s.IntegerField(read_only=True)
    name = s.CharField(max_length=40, default="", allow_blank=True)
    lat = Degrees(zones.MAX_LATITUDE)
    lng = Degrees(180)
    radius_m = s.IntegerField(
        min_value=zones.MIN_RADIUS_M, max_value=zones.MAX_RADIUS_M, default=zones.DEFAULT_RADIUS_M
    )


class OfferSerializer(s.Serializer[Any]):
    world = s.CharField(source="world.slug")
    area_m2 = s.IntegerField()


class DeletionSerializer(s.Serializer[Any]):
    password = s.CharField(max_length=1024, trim_whitespace=False, write_only=True)


class Zones(APIView):
    @extend_schema(responses=answers(ZoneSerializer(many=True)))
    def get(self, request: Request) -> Response:
        """The player's quiet zones."""
        listed = ZoneSerializer(player_of(request).quiet_zones.all(), many=True).data
        return Response(listed, headers={"Cache-Control": "no-store"})

    @extend_schema(request=ZoneSerializer, responses=answers(ZoneSerializer, 201))
    def post(self, request: Request) -> Response:
        """Makes a zone round a place. The answer has its centre, shifted by up to half the radius."""
        zone = zones.add_zone(player_of(request), **validated(ZoneSerializer, request))
        return Response(ZoneSerializer(zone).data, status=201)


@extend_schema(responses=answers(None, 204))
@api_view(["DELETE"])
def zone(request: Request, zone_id: int) -> Response:
    """Removes a quiet zone."""
    get_object_or_404(player_of(request).quiet_zones, pk=zone_id).delete()
    return Response(status=204)


class ZoneLand(APIView):
    @extend_schema(responses=answers(OfferSerializer(many=True)))
    def get(self, request: Request, zone_id: int) -> Response:
        """The land in a quiet zone that the player can give up, by world."""
        player = player_of(request)
        offers = ceding.offers_for(player, get_object_or_404(player.quiet_zones, pk=zone_id))
        return Response(OfferSerializer(offers, many=True).data)

    @extend_schema(responses=answers(None, 202))
    def delete(self, request: Request, zone_id: int) -> Response:
        """Gives that land up. `pending` in `me` counts it until it is neutral."""
        player = player_of(request)
        ceding.give_up_land(player, get_object_or_404(player.quiet_zones, pk=zone_id))
        return Response(status=202)


@extend_schema(responses=answers(OpenApiTypes.BINARY, (200, export.ZIP)))
@api_view(["GET"])
def data(request: Request) -> HttpResponse:
    """All of the player's data, as a ZIP file."""
    return export.download(player_of(request))


@extend_schema(request=DeletionSerializer, responses=answers(None, 204))
@api_view(["POST"])
def deletion(request: Request) -> Response:
    """Deletes the account. It asks for the password, so that a token alone cannot."""
    player = player_of(request)
    if not authenticate(request, username=player.username, **validated(DeletionSerializer, request)):
        raise Refusal("bad_credentials", _("That is not your password."), status=403)
    erasure.close_account(player)
    return Response(status=204)
