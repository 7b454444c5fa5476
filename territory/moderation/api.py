"""Players report a player, a clan or a place."""

from math import isnan
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers as s
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from clans.models import Clan
from clans.sides import SIDE, number_of, role_of
from config.lib.rates import spend
from config.lib.refusals import Refusal
from players.api import validated
from players.authentication import player_of
from players.models import Player
from players.schema import answers
from territory.worlds.access import world_for

from .models import Report
from .reports import file_report

# For one player: (reports, seconds).
REPORTS = (20, 3600)


class ReportSerializer(s.Serializer[Any]):
    kind = s.ChoiceField([kind.value for kind in Report.PLAYERS_KINDS], default=Report.Kind.OTHER)
    note = s.CharField(max_length=1000, default="", allow_blank=True)
    player = s.CharField(max_length=150, required=False, help_text="A player's name.")
    side = s.RegexField(SIDE, required=False, help_text="As the map gives it.")
    world = s.SlugField(max_length=50, required=False)
    lat = s.FloatField(min_value=-90, max_value=90, required=False)
    lng = s.FloatField(min_value=-180, max_value=180, required=False)

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        place = [data[name] for name in ("lat", "lng") if name in data]
        if place and (len(place) < 2 or "world" not in data or any(map(isnan, place))):
            raise s.ValidationError(_("A place needs world, lat and lng."))
        if not place and "player" not in data and "side" not in data:
            raise s.ValidationError(_("Name a player, a side or a place."))
        return data


def _accused(body: dict[str, Any]) -> dict[str, Any]:
    found: QuerySet[Any, int]
    if "player" in body:
        role, found = "player", Player.objects.named(body["player"]).values_list("pk", flat=True)
    elif "side" in body:
        role, number = role_of(body["side"]), number_of(body["side"])
        found = (
            (Clan if role == "clan" else Player)
            ._default_manager.filter(pk=number)
            .values_list("pk", flat=True)
        )
    else:
        return {}
    if not found:
        raise Refusal("not_found", _("There is no such player or clan."), status=404)
    return {f"{role}_id": found[0]}


@extend_schema(
    request=ReportSerializer,
    responses=answers(inline_serializer("Filed", {"id": s.IntegerField()}), 201),
)
@api_view(["POST"])
def reports(request: Request) -> Response:
    """Reports a player, a clan or a place to the moderators. Only they see who reported it."""
    reporter, body = player_of(request), validated(ReportSerializer, request)
    world = world_for(reporter, body["world"]) if "world" in body else None
    # A report shows moderators its world's map.
    world_id = world.pk if world and not (world.is_atlas or world.is_match) else None
    accused = _accused(body)
    spend("reports", reporter.pk, *REPORTS)
    report = file_report(
        body["kind"],
        world_id=world_id,
        reporter_id=reporter.pk,
        place=(body["lat"], body["lng"]) if world_id and "lat" in body else None,
        note=body["note"],
        **accused,
    )
    return Response({"id": report.pk}, status=201)
