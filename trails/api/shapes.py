"""What the routes of play take and give."""

from typing import Any

from rest_framework import serializers as s


class Degrees(s.FloatField):
    def __init__(self, limit: int, **options: Any) -> None:
        super().__init__(min_value=-limit, max_value=limit, **options)

    def to_internal_value(self, data: Any) -> float:
        degrees = super().to_internal_value(data)
        if isinstance(data, bool) or degrees != degrees:
            self.fail("invalid")
        return degrees


class PlaceSerializer(s.Serializer[Any]):
    lat = Degrees(90)
    lng = Degrees(180)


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


class IgnoredSerializer(s.Serializer[Any]):
    reason = s.CharField()
    message = s.CharField()
    count = s.IntegerField()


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
