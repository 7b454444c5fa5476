"""What the routes of leaderboards, profiles and the feed take and give."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers as s

from territory.rules.blocks import Box, wrap_lng
from territory.worlds.serializers import EventSerializer


class BoardQuerySerializer(s.Serializer[Any]):
    who = s.ChoiceField(["players", "clans"], default="players")
    by = s.ChoiceField(["land", "distance"], default="land")
    scope = s.ChoiceField(["world", "week", "view"], default="world")
    view = s.CharField(default="", max_length=120, help_text="`south,west,north,east`, for the scope `view`.")
    page = s.IntegerField(min_value=1, max_value=1_000_000, default=1)

    def validate_view(self, text: str) -> Box | None:
        if not text:
            return None
        try:
            south, west, north, east = map(float, text.split(","))
            if -90 <= south < north <= 90 and -36_000 <= west < east <= 36_000:
                return Box(south, wrap_lng(west), north, wrap_lng(west) + min(360, east - west))
        except ValueError:
            pass
        raise s.ValidationError(_("Give south, west, north and east in degrees, separated by commas."))

    def validate(self, asked: dict[str, Any]) -> dict[str, Any]:
        if asked["scope"] == "view" and not asked["view"]:
            raise s.ValidationError(_("To rank the area in view, open the leaderboards from the map's menu."))
        return asked


class SideSerializer(s.Serializer[Any]):
    side = s.CharField(help_text="`player:ID` or `clan:ID`.")
    name = s.CharField()
    colour = s.CharField()


class RankedSideSerializer(SideSerializer):
    rank = s.IntegerField()
    value = s.IntegerField()


class LeaderboardSerializer(s.Serializer[Any]):
    unit = s.ChoiceField(["m2", "m"])
    count = s.IntegerField()
    best = s.IntegerField()
    next_page = s.IntegerField(allow_null=True)
    entries = RankedSideSerializer(many=True)
    own = RankedSideSerializer(allow_null=True, help_text="The caller, or the caller's clan.")


class RankSerializer(s.Serializer[Any]):
    value = s.IntegerField(help_text="Square metres or metres.")
    rank = s.IntegerField(allow_null=True)


class LandHeldSerializer(s.Serializer[Any]):
    time = s.DateTimeField()
    area_m2 = s.IntegerField()


class SideProfileSerializer(SideSerializer):
    clan = SideSerializer(allow_null=True, help_text="A member's clan. The land and history are then its.")
    land = RankSerializer()
    land_this_week = RankSerializer()
    distance = RankSerializer()
    distance_this_week = RankSerializer()
    history = LandHeldSerializer(many=True)


class FeedQuerySerializer(s.Serializer[Any]):
    before = s.IntegerField(min_value=1, max_value=2**62, default=None)


class NewsPageQuerySerializer(FeedQuerySerializer):
    seen = s.IntegerField(min_value=0, max_value=2**62, default=None)


class FeedEntrySerializer(EventSerializer):
    url = s.CharField(help_text="The map at that place.")
    new = s.BooleanField()


class AwaySerializer(s.Serializer[Any]):
    events = s.IntegerField()
    gained_m2 = s.IntegerField()
    lost_m2 = s.IntegerField()
    cuts = s.IntegerField()


class FeedSerializer(s.Serializer[Any]):
    away = AwaySerializer()
    entries = FeedEntrySerializer(many=True)
    before = s.IntegerField(allow_null=True, help_text="Asks for the next page.")


class SeenSerializer(s.Serializer[Any]):
    seen = s.IntegerField(min_value=1, max_value=2**62, help_text="The id of the newest entry seen.")
