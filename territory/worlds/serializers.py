"""What the routes of a world take and give."""

from typing import Any

from rest_framework import serializers as s


class AfterSerializer(s.Serializer[Any]):
    after = s.IntegerField(min_value=0, max_value=2**62, default=0)


class EventSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    kind = s.CharField()
    message = s.CharField()
    time = s.DateTimeField()
    lat = s.FloatField(allow_null=True)
    lng = s.FloatField(allow_null=True)


class EventsSerializer(s.Serializer[Any]):
    events = EventSerializer(many=True)
