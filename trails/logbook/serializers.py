"""What the routes of outings and doorsteps take and give."""

from typing import Any

from rest_framework import serializers as s

from trails.intake.verdicts import IgnoredSerializer


def _lines() -> s.ListField:
    place = s.ListField(child=s.FloatField(), min_length=2, max_length=2)
    return s.ListField(child=s.ListField(child=place), help_text="Lines, each a list of [lat, lng].")


class WhySerializer(s.Serializer[Any]):
    reason = s.CharField()
    message = s.CharField()


class CircleSerializer(s.Serializer[Any]):
    lat = s.FloatField(read_only=True)
    lng = s.FloatField(read_only=True)
    radius_m = s.IntegerField(read_only=True)


class DoorstepSerializer(CircleSerializer):
    id = s.IntegerField(read_only=True)
    private = s.BooleanField()
    used_at = s.DateTimeField(read_only=True)


class DoorstepsSerializer(s.Serializer[Any]):
    doorsteps = DoorstepSerializer(many=True)


class InWorldSerializer(s.Serializer[Any]):
    world = s.SlugField(required=False, help_text="Gives `private` as it holds in this world.")


class OutingRowSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    started_at = s.DateTimeField()
    ended_at = s.DateTimeField()
    metres = s.IntegerField()
    gained_m2 = s.IntegerField()


class OutingPageSerializer(s.Serializer[Any]):
    page = s.IntegerField(min_value=1, max_value=100_000, default=1)


class OutingsSerializer(s.Serializer[Any]):
    outings = OutingRowSerializer(many=True)
    next = s.CharField(allow_null=True, help_text="The address of the next page.")


class OutingSerializer(OutingRowSerializer):
    pending = s.BooleanField(help_text="Its commands are not all played yet.")
    taken_m2 = s.IntegerField(help_text="The part of the gain that was rivals' land.")
    renewed_m2 = s.IntegerField(help_text="Own land that it kept from fading.")
    why = WhySerializer(allow_null=True, help_text="Why it gained nothing.")
    notes = WhySerializer(many=True, help_text="What kept it from gaining more.")
    route = _lines()
    bridges = _lines()
    land = s.JSONField(allow_null=True, help_text="The gain, as a GeoJSON geometry.")
    doorsteps = DoorstepSerializer(many=True)
    ignored = IgnoredSerializer(many=True)


class OpenOutingSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    started_at = s.DateTimeField()
    metres = s.IntegerField()
    route = _lines()
    gain_m2 = s.IntegerField(help_text="What it would have gained in all if it ended now.")
    in_doorstep = s.BooleanField()
    doorstep = CircleSerializer(allow_null=True, help_text="The one that the player is in.")
    why = WhySerializer(allow_null=True)


class OpenSerializer(s.Serializer[Any]):
    outing = OpenOutingSerializer(allow_null=True)


class EndedSerializer(s.Serializer[Any]):
    outing = s.IntegerField(allow_null=True)
    url = s.CharField(allow_null=True, help_text="Its finish screen.")
    why = WhySerializer(allow_null=True, help_text="Why there is no outing.")
