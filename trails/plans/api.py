"""Places travel in bodies, never in addresses, which proxies log."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from config.lib.downloads import EXPORTS, download
from config.lib.rates import spend
from players.api import validated
from players.authentication import player_of
from players.schema import answers
from territory.models import World

from . import serializers
from .estimates import Estimator
from .gpx import course_of
from .keeping import add_plan, change_plan, worlds_to_plan_in
from .models import Plan
from .serializers import PlanSerializer
from .suggestions import suggest

# For one player: (calls, seconds).
ESTIMATES = (120, 60)
SUGGESTIONS = (12, 60)
SAVES = (60, 60)


def _world(request: Request, slug: str) -> World:
    return get_object_or_404(worlds_to_plan_in(player_of(request)), slug=slug)


def _own(request: Request, slug: str, plan_id: int) -> Plan:
    return get_object_or_404(player_of(request).plans, world=_world(request, slug), pk=plan_id)


class Plans(APIView):
    @extend_schema(operation_id="plans_list", responses=answers(serializers.PlansSerializer))
    def get(self, request: Request, slug: str) -> Response:
        """The player's own plans, the last saved first."""
        own = player_of(request).plans.filter(world=_world(request, slug))
        return Response({"plans": PlanSerializer(own, many=True).data})

    @extend_schema(request=PlanSerializer, responses=answers(PlanSerializer, 201))
    def post(self, request: Request, slug: str) -> Response:
        player, world = player_of(request), _world(request, slug)
        spend("plans", player.pk, *SAVES)
        plan = add_plan(world, player, **validated(PlanSerializer, request))
        return Response(PlanSerializer(plan).data, status=201)


class OnePlan(APIView):
    @extend_schema(request=PlanSerializer, responses=answers(PlanSerializer))
    def put(self, request: Request, slug: str, plan_id: int) -> Response:
        plan = _own(request, slug, plan_id)
        spend("plans", plan.player_id, *SAVES)
        change_plan(plan, **validated(PlanSerializer, request))
        return Response(PlanSerializer(plan).data)

    @extend_schema(responses=answers(None, 204))
    def delete(self, request: Request, slug: str, plan_id: int) -> Response:
        _own(request, slug, plan_id).delete()
        return Response(status=204)


@extend_schema(responses=answers(OpenApiTypes.STR, (200, "application/gpx+xml")))
@api_view(["GET"])
def course(request: Request, slug: str, plan_id: int) -> HttpResponse:
    """The plan as a GPX course."""
    plan = _own(request, slug, plan_id)
    spend("exports", plan.player_id, *EXPORTS)
    return download(course_of(plan), "application/gpx+xml", f"jintori-plan-{plan.pk}.gpx")


@extend_schema(request=serializers.LoopSerializer, responses=answers(serializers.EstimateSerializer))
@api_view(["POST"])
def estimate(request: Request, slug: str) -> Response:
    """What running this loop now would win. Nothing is stored."""
    player, world = player_of(request), _world(request, slug)
    spend("estimates", player.pk, *ESTIMATES)
    points = validated(serializers.LoopSerializer, request)["points"]
    return Response(Estimator(world, player.pk).estimate(points))


@extend_schema(request=serializers.WishSerializer, responses=answers(serializers.SuggestionsSerializer))
@api_view(["POST"])
def suggestions(request: Request, slug: str) -> Response:
    """The best round loops of this length from this place. Nothing is stored."""
    player, world = player_of(request), _world(request, slug)
    wish = validated(serializers.WishSerializer, request)
    spend("suggestions", player.pk, *SUGGESTIONS)
    found = suggest(Estimator(world, player.pk), (wish["lat"], wish["lng"]), wish["metres"])
    return Response({"suggestions": found})
