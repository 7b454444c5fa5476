from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players.api import validated
from players.authentication import player_of
from players.schema import answers
from territory.worlds.access import world_for
from trails.intake.verdicts import IgnoredSerializer
from trails.logbook.serializers import OutingRowSerializer, WhySerializer

from .devices import add_device, report


class NewDeviceSerializer(s.Serializer[Any]):
    id = s.IntegerField(read_only=True)
    name = s.CharField(max_length=60)
    token = s.CharField(read_only=True, help_text="Shown once. It works on the `/track/` routes alone.")


class DeviceSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    name = s.CharField()
    heard_at = s.DateTimeField(allow_null=True)
    last_fix_at = s.DateTimeField(allow_null=True)
    last_ignored = IgnoredSerializer(many=True)
    played = s.IntegerField(help_text="In the last 24 hours, like `ignored`.")
    ignored = IgnoredSerializer(many=True)
    outings = OutingRowSerializer(many=True, help_text="Those that it ended in that time, newest first.")
    why = WhySerializer(allow_null=True, help_text="Why the last gained nothing, or why there is none.")


class Devices(APIView):
    @extend_schema(responses=answers(DeviceSerializer(many=True)))
    def get(self, request: Request, slug: str) -> Response:
        """The player's devices, and what came of their messages."""
        own = player_of(request).devices.filter(world=world_for(request.user, slug))
        return Response([report(device) for device in own])

    @extend_schema(request=NewDeviceSerializer, responses=answers(NewDeviceSerializer, 201))
    def post(self, request: Request, slug: str) -> Response:
        """Gives a tracker app a token that can only send positions and recordings."""
        world, name = world_for(request.user, slug), validated(NewDeviceSerializer, request)["name"]
        device, token = add_device(world, player_of(request), name)
        return Response({"id": device.pk, "name": device.name, "token": token}, status=201)


class OneDevice(APIView):
    @extend_schema(responses=answers(None, 204))
    def delete(self, request: Request, slug: str, device_id: int) -> Response:
        """Revokes the device's token."""
        get_object_or_404(player_of(request).devices, world__slug=slug, pk=device_id).delete()
        return Response(status=204)
