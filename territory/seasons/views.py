"""The present season, the past ones, and their maps."""

from collections.abc import Collection
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from config.lib.rates import address_of, spend
from config.lib.units import spell_area
from players.api import asked_for
from players.authentication import player_of
from players.schema import answers
from territory.games.turns import Json
from territory.live.changes import describe_sides
from territory.models import side_of
from territory.rules.blocks import Box
from territory.worlds.access import world_for

from .fading import fading_for
from .models import Placing
from .past_maps import boxes_of, former_players, land_in
from .warnings import warnings_for

PAGE_SIZE = 50
GREY = "#84837d"
# (calls, seconds) for one address.
VIEWS = (1800, 60)


class ViewSerializer(serializers.Serializer[Any]):
    south = serializers.FloatField(min_value=-90, max_value=90, default=-90)
    west = serializers.FloatField(min_value=-36_000, max_value=36_000, default=-180)
    north = serializers.FloatField(min_value=-90, max_value=90, default=90)
    east = serializers.FloatField(min_value=-36_000, max_value=36_000, default=180)

    def validate(self, attrs: Json) -> Json:
        if not (attrs["south"] <= attrs["north"] and attrs["west"] <= attrs["east"]):
            raise serializers.ValidationError(_("A view runs from south to north and from west to east."))
        return attrs


class WarningSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(["fading", "season_ending"])
    message = serializers.CharField()
    due = serializers.DateTimeField()
    lat = serializers.FloatField(required=False)
    lng = serializers.FloatField(required=False)


class WarningsSerializer(serializers.Serializer[Any]):
    warnings = WarningSerializer(many=True)


@require_safe
def seasons(request: HttpRequest, slug: str) -> HttpResponse:
    world = world_for(request.user, slug)
    past = list(world.seasons.all())
    winners = {one.season_id: one for one in Placing.objects.filter(season__world=world, rank=1).reverse()}
    looks = _looks({one.side_id for one in winners.values()})
    player_id = request.user.pk
    context = {
        "world": world,
        "number": past[0].number + 1 if past else 1,
        "past": [(one, _row(winners[one.pk], looks) if one.pk in winners else None) for one in past],
        "fading": fading_for(world, side_of(world, player_id)) if player_id else [],
    }
    return render(request, "seasons/list.html", context)


@require_safe
def season(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    world = world_for(request.user, slug)
    season = get_object_or_404(world.seasons, number=number)
    page = Paginator(season.placings.all(), PAGE_SIZE).get_page(request.GET.get("page"))
    sides = [one.side_id for one in page]
    looks, boxes = _looks(sides), boxes_of(season, sides)
    context = {
        "world": world,
        "season": season,
        "page": page,
        "rows": [_row(one, looks) for one in page],
        "own": side_of(world, request.user.pk) if request.user.pk else None,
        "boxes": boxes,
    }
    return render(request, "seasons/season.html", context)


@cache_control(private=True, max_age=10)
@extend_schema(parameters=[ViewSerializer], responses=answers(OpenApiTypes.OBJECT))
@api_view(["GET"])
@permission_classes([AllowAny])
def land(request: Request, slug: str, number: int) -> Response:
    """A past season's land in a view, as GeoJSON: the 5,000 largest pieces, simplified to suit its width."""
    season = get_object_or_404(world_for(request.user, slug).seasons, number=number)
    spend("season-views", address_of(request), *VIEWS)
    asked = asked_for(ViewSerializer, request)
    found = land_in(season, Box(**asked))
    looks = _looks([side for side, _shape in found])
    features = [
        {"type": "Feature", "properties": {"side": side, **looks[side]}, "geometry": shape}
        for side, shape in found
    ]
    return Response({"type": "FeatureCollection", "features": features})


@extend_schema(responses=answers(WarningsSerializer))
@api_view(["GET"])
def warnings(request: Request, slug: str) -> Response:
    """What the player's side is about to lose: the land that fades first, and a season in its last week."""
    player, world = player_of(request), world_for(request.user, slug)
    return Response({"warnings": list(warnings_for(world, side_of(world, player.pk)))})


def _row(placing: Placing, looks: dict[str, Json]) -> Json:
    side = placing.side_id
    return {"side": side, "rank": placing.rank, "area": spell_area(placing.area_m2), **looks[side]}


def _looks(sides: Collection[str]) -> dict[str, Json]:
    """Each side's name and colour as they are today. A player whose account is gone has neither."""
    known = describe_sides({*sides} - former_players(sides))
    return {side: known.get(side, {"name": _("A former player"), "colour": GREY}) for side in sides}
