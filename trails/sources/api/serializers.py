"""What the routes of play take and give."""

from typing import Any

from rest_framework import serializers as s

from config.lib.fields import Degrees, PlaceSerializer
from trails.intake.verdicts import IgnoredSerializer


class MoveSerializer(s.Serializer[Any]):
    do = s.CharField(max_length=20)
    lat = Degrees(90, required=False)
    lng = Degrees(180, required=False)
    key = s.CharField(
        max_length=64, default="", help_text="A move with a key that was used before is not repeated."
    )


class MoveStatusSerializer(s.Serializer[Any]):
    status = s.ChoiceField(["played", "queued"])


class FixSerializer(PlaceSerializer):
    time = s.DateTimeField()
    accuracy = s.FloatField(min_value=0, required=False, allow_null=True)
    mock = s.BooleanField(required=False)


class FixesSerializer(s.Serializer[Any]):
    fixes = FixSerializer(many=True)


class ReceiptSerializer(s.Serializer[Any]):
    received = s.IntegerField()
    ignored = IgnoredSerializer(many=True)


class StandingSerializer(s.Serializer[Any]):
    side = s.CharField()
    name = s.CharField()
    colour = s.CharField()
    area_m2 = s.IntegerField()
    pending = s.IntegerField(help_text="Own inputs not yet played.")
    found_after = s.DateTimeField(allow_null=True)
    riding = s.BooleanField()
    ignored = IgnoredSerializer(many=True)
    home = PlaceSerializer(allow_null=True)
    cells = s.IntegerField(required=False)
    trail_cells = s.IntegerField(required=False)
    position = PlaceSerializer(required=False, allow_null=True)
    trail_end = PlaceSerializer(required=False, allow_null=True)
    aim = PlaceSerializer(required=False, allow_null=True)
    triangles = s.IntegerField(required=False)
    draft = s.JSONField(required=False)
