import re
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers as s

from config.lib.fields import Degrees
from config.lib.units import spell_distance
from territory.rules.sphere import LatLng

from .loops import loop_m

MAX_POINTS = 500
MAX_METRES = 100_000
MAX_LAT = 85
SUGGESTED_METRES = (1000, 50_000)
_NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


class LoopSerializer(s.Serializer[Any]):
    points = s.ListField(
        child=s.ListField(child=Degrees(180), min_length=2, max_length=2),
        min_length=2,
        max_length=MAX_POINTS,
        help_text="The corners, as [lat, lng]. The last leads back to the first.",
    )

    def validate_points(self, points: list[list[float]]) -> list[LatLng]:
        corners = [(round(lat, 6), round(lng, 6)) for lat, lng in points]
        if any(abs(lat) > MAX_LAT for lat, _lng in corners):
            raise s.ValidationError(_("A plan cannot go that near a pole."))
        if loop_m(corners) > MAX_METRES:
            raise s.ValidationError(
                _("A plan is at most %(length)s long.") % {"length": spell_distance(MAX_METRES)}
            )
        return corners


class PlanSerializer(LoopSerializer):
    id = s.IntegerField(read_only=True)
    name = s.CharField(max_length=60)
    metres = s.SerializerMethodField()

    def validate_name(self, name: str) -> str:
        return _NOT_IN_XML.sub(" ", name)

    def get_metres(self, plan: Any) -> int:
        return round(loop_m(plan.points))


class PlansSerializer(s.Serializer[Any]):
    plans = PlanSerializer(many=True)


class WishSerializer(s.Serializer[Any]):
    lat = Degrees(MAX_LAT - 1)
    lng = Degrees(180)
    metres = s.IntegerField(min_value=SUGGESTED_METRES[0], max_value=SUGGESTED_METRES[1])


class EstimateSerializer(s.Serializer[Any]):
    metres = s.IntegerField()
    gain_m2 = s.IntegerField()
    taken_m2 = s.IntegerField(help_text="The part of the gain that is a rival's now.")
    renewed_m2 = s.IntegerField()
    fading_m2 = s.IntegerField(help_text="The part of what is renewed that is about to fade.")
    note = s.DictField(allow_null=True, help_text="The `reason` and `message` of what keeps it from more.")


class SuggestionSerializer(LoopSerializer, EstimateSerializer):
    bearing = s.IntegerField(help_text="Degrees from north, from the start to the loop's middle.")


class SuggestionsSerializer(s.Serializer[Any]):
    suggestions = SuggestionSerializer(many=True)
