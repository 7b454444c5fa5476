"""Fields that many routes share."""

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
