"""What the routes of matches take, and the part of their answers that programs rely on."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers as s

from config.lib.fields import Degrees, PlaceSerializer
from territory.matches import limits
from territory.matches.roster import WITHOUT_FIX
from territory.models import World


def _ring(**options: Any) -> s.ListField:
    corner = s.ListField(child=Degrees(180), min_length=2, max_length=2, help_text="[lat, lng]")
    return s.ListField(child=corner, min_length=3, max_length=limits.MAX_CORNERS, **options)


def _no_go() -> s.ListField:
    return s.ListField(child=_ring(), max_length=limits.MAX_NO_GO, required=False)


def _minutes(**options: Any) -> s.IntegerField:
    return s.IntegerField(min_value=1, max_value=limits.MAX_MINUTES, **options)


class NewMatchSerializer(s.Serializer[Any]):
    name = s.CharField(max_length=limits.MAX_NAME)
    game = s.ChoiceField(World.Game.values)
    teams = s.ListField(
        child=s.CharField(max_length=limits.MAX_TEAM_NAME),
        min_length=limits.MIN_TEAMS,
        max_length=limits.MAX_TEAMS,
    )
    minutes = _minutes()
    lat = Degrees(90, required=False)
    lng = Degrees(180, required=False)
    radius_m = s.FloatField(required=False)
    field = _ring(required=False, help_text="In place of lat, lng and radius_m.")
    no_go = _no_go()

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "field" not in attrs and not {"lat", "lng", "radius_m"} <= attrs.keys():
            raise s.ValidationError(_("Give the field as lat, lng and radius_m, or as a ring in field."))
        return attrs


class MatchChangeSerializer(s.Serializer[Any]):
    name = s.CharField(max_length=limits.MAX_NAME, required=False)
    minutes = _minutes(required=False)
    no_go = _no_go()


class TeamChangeSerializer(s.Serializer[Any]):
    name = s.CharField(max_length=limits.MAX_TEAM_NAME, required=False)
    base = PlaceSerializer(required=False)


class MatchStartSerializer(s.Serializer[Any]):
    at = s.DateTimeField(required=False)
    in_seconds = s.IntegerField(min_value=0, max_value=limits.MAX_WAIT_DAYS * 86_400, required=False)


class MoreTimeSerializer(s.Serializer[Any]):
    minutes = _minutes()


class MatchMessageSerializer(s.Serializer[Any]):
    text = s.CharField(max_length=limits.MAX_MESSAGE, allow_blank=True)


class NicknameSerializer(s.Serializer[Any]):
    nickname = s.CharField(max_length=limits.MAX_NICKNAME)


class OwnPlaceSerializer(s.Serializer[Any]):
    nickname = s.CharField(max_length=limits.MAX_NICKNAME, required=False)
    ready = s.BooleanField(required=False, allow_null=True)
    gps = s.ChoiceField(WITHOUT_FIX, required=False)


class PlaceChangeSerializer(s.Serializer[Any]):
    nickname = s.CharField(max_length=limits.MAX_NICKNAME, required=False)
    team = s.IntegerField(required=False)


class MatchTeamSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    side = s.CharField()
    name = s.CharField()
    colour = s.CharField()
    base = PlaceSerializer()
    players = s.IntegerField()
    area_m2 = s.IntegerField()
    rank = s.IntegerField()
    code = s.CharField(required=False, help_text="For the organiser.")


class MatchSerializer(s.Serializer[Any]):
    world = s.CharField()
    name = s.CharField()
    minutes = s.IntegerField()
    state = s.CharField(help_text="`lobby`, `running` or `finished`.")
    paused = s.BooleanField()
    now = s.DateTimeField()
    starts_at = s.DateTimeField(allow_null=True)
    ends_at = s.DateTimeField(allow_null=True)
    seconds_left = s.FloatField()
    final = s.BooleanField()
    teams = MatchTeamSerializer(many=True)
    role = s.CharField(help_text="`organiser`, `player` or `watcher`.")
    watch_code = s.CharField(required=False, help_text="For the organiser.")


class JoinedTeamSerializer(s.Serializer[Any]):
    token = s.CharField()
    world = s.CharField()
    me = s.DictField()
