"""What the map editor asks the server. These are routes of the admin, not of the public API."""

from collections.abc import Callable
from math import isnan
from typing import Any

from django.db.models import Q
from django.db.models.functions import Length
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.authentication import SessionAuthentication
from rest_framework.decorators import api_view, authentication_classes
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from clans.models import Clan, Side
from clans.sides import CLAN, PLAYER, SIDE, key_in_sql
from players.api import asked_for, validated
from players.authentication import player_of
from players.models import Player
from territory.models import World
from territory.worlds.access import world_for

from .. import edits
from ..editors import EDITORS
from ..history import history_of
from ..models import MAX_REASON, Edit
from ..outlines import Outline
from ..showing import entry_of, preview_of, summary_of

SHOWN_EDITS = 10
SHOWN_SIDES = 20


class ProposalSerializer(s.Serializer[Any]):
    action = s.ChoiceField(Edit.Action.values)
    outline = s.ListField(child=s.ListField(child=s.FloatField(), min_length=2, max_length=2), required=False)
    to = s.RegexField(SIDE, required=False)
    only = s.RegexField(SIDE, required=False)
    piece = s.CharField(max_length=100, required=False)
    target = s.IntegerField(required=False)
    player = s.IntegerField(required=False)
    days = s.IntegerField(min_value=1, max_value=edits.MAX_DAYS, required=False)
    reason = s.CharField(max_length=MAX_REASON, default="", allow_blank=True)


class SpotSerializer(s.Serializer[Any]):
    lat = s.FloatField(min_value=-90, max_value=90)
    lng = s.FloatField(min_value=-180, max_value=180)

    def validate(self, data: dict[str, float]) -> dict[str, float]:
        if any(map(isnan, data.values())):
            self.fail("required")
        return data


class SearchSerializer(s.Serializer[Any]):
    q = s.CharField(max_length=150, default="", allow_blank=True)
    players = s.BooleanField(default=False)


def _call(method: str) -> Callable[[Callable[..., Response]], Any]:
    def wrap(view: Callable[..., Response]) -> Any:
        by_login = authentication_classes([SessionAuthentication])(view)
        return extend_schema(exclude=True)(api_view([method])(by_login))

    return wrap


def _proposal(request: Request, world: World) -> tuple[edits.Proposal, str]:
    body = validated(ProposalSerializer, request)
    if "outline" in body:
        body["outline"] = Outline(body["outline"])
    if "target" in body:
        body["target"] = get_object_or_404(Edit, world=world, pk=body["target"])
    if "player" in body:
        body["player"] = get_object_or_404(Player, pk=body["player"])
    reason = body.pop("reason")
    return edits.Proposal(world, **body), reason


@_call("POST")
def preview(request: Request, slug: str) -> Response:
    world = world_for(request.user, slug)
    return Response(preview_of(world, edits.try_out(_proposal(request, world)[0])))


@_call("POST")
def apply(request: Request, slug: str) -> Response:
    world = world_for(request.user, slug)
    proposal, reason = _proposal(request, world)
    edit = edits.make(proposal, player_of(request), reason)
    summary = edit.outcome and summary_of(world, edit.outcome)
    return Response({**entry_of(edit), "summary": summary}, status=201 if summary else 202)


def _zones(world: World) -> list[Edit]:
    drawn = Edit.objects.filter(command__in=EDITORS[world.game].zones(world))
    return list(drawn.select_related("moderator").prefetch_related("undone_by").order_by("-pk"))


@_call("GET")
def log(request: Request, slug: str) -> Response:
    world = world_for(request.user, slug)
    latest = Edit.objects.filter(world=world).select_related("moderator", "player").order_by("-pk")
    return Response({"edits": map(entry_of, latest[:SHOWN_EDITS]), "zones": map(entry_of, _zones(world))})


@_call("GET")
def place(request: Request, slug: str) -> Response:
    world, asked = world_for(request.user, slug), asked_for(SpotSerializer, request)
    spot = asked["lat"], asked["lng"]
    return Response(
        {
            "history": history_of(world, spot),
            "zones": [entry_of(zone) for zone in _zones(world) if Outline(zone.outline).covers(spot)],
            "handles": EDITORS[world.game].handles(world, spot),
        }
    )


@_call("GET")
def sides(request: Request) -> Response:
    """Sides that can hold land, or any players, by part of their name."""
    asked = asked_for(SearchSerializer, request)

    def keys(rows: Any, role: str) -> Q:
        return Q(key__in=rows.values(key=key_in_sql(role)))

    players = Player.objects.without_guests()
    if asked["players"]:
        wanted = keys(players, PLAYER)
    else:
        wanted = keys(players.filter(is_active=True, membership=None), PLAYER) | keys(Clan.objects, CLAN)
    found = Side.objects.filter(wanted, name__icontains=asked["q"]).order_by(Length("name"), "name")
    return Response(found.values("key", "name", "colour")[:SHOWN_SIDES])
