from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from clans.sides import side_of
from players.api import asked_for, validated
from players.authentication import player_of
from players.rates import spend
from players.schema import answers
from territory.access import describe, world_for
from territory.games import GAMES
from territory.models import Event, World
from territory.news import audiences_of, worded
from territory.shards.moves import queue_move, refusal_of, wait_for
from trails.fixes import read_fixes
from trails.intake import take_fixes
from trails.privacy.covers import lens_for
from trails.privacy.fences import fenced_order
from trails.standing import seat_of, standing_of
from trails.verdicts import explained

from . import shapes

MAX_FIXES = 5000
# For one player: (calls, seconds). A held arrow key makes about ten moves a second.
MOVES = (1500, 60)
DELIVERIES = (3000, 60)
OUTLOOKS = (120, 60)


@extend_schema(operation_id="worlds_list", responses={200: {"type": "array", "items": {"type": "object"}}})
@api_view(["GET"])
@permission_classes([AllowAny])
def worlds(request: Request) -> Response:
    return Response([describe(world) for world in World.objects.visible_to(request.user)])


@extend_schema(responses=answers(OpenApiTypes.OBJECT))
@api_view(["GET"])
@permission_classes([AllowAny])
def world(request: Request, slug: str) -> Response:
    return Response(describe(world_for(request.user, slug)))


@extend_schema(
    request=shapes.MoveSerializer,
    responses=answers(shapes.MoveStatusSerializer) | answers(shapes.MoveStatusSerializer, 202),
)
@api_view(["POST"])
def moves(request: Request, slug: str) -> Response:
    """Plays a move: 200 when played, 409 when refused, 202 if it is still queued after 5 s."""
    player, world = player_of(request), world_for(request.user, slug)
    spend("moves", player.pk, *MOVES)
    move = validated(shapes.MoveSerializer, request)
    place = (move["lat"], move["lng"]) if "lat" in move and "lng" in move else None
    order = fenced_order(world, player.pk, move["do"], place)
    played = wait_for(queue_move(world, player.pk, order, move["key"]))
    if played is None:
        return Response({"status": "queued"}, status=202)
    if refusal := refusal_of(world, played):
        raise refusal
    return Response({"status": "played"})


@extend_schema(request=shapes.FixesSerializer, responses=answers(shapes.ReceiptSerializer, 202))
@api_view(["POST"])
def fixes(request: Request, slug: str) -> Response:
    """Stores up to 5,000 fixes durably. They are played soon after; `pending` in `me` says when."""
    player, world = player_of(request), world_for(request.user, slug)
    spend("fixes", player.pk, *DELIVERIES)
    sent = read_fixes(request.data, MAX_FIXES, "api")
    receipt = take_fixes(world, player.pk, sent)
    return Response({"received": len(sent), "ignored": explained(receipt.verdicts)}, status=202)


@extend_schema(responses=answers(shapes.StandingSerializer))
@api_view(["GET"])
def me(request: Request, slug: str) -> Response:
    return Response(standing_of(world_for(request.user, slug), player_of(request).pk))


@extend_schema(parameters=[shapes.AfterSerializer], responses=answers(shapes.EventsSerializer))
@api_view(["GET"])
def events(request: Request, slug: str) -> Response:
    """The newest 100 things that happened to the player or their side, oldest first."""
    asked = asked_for(shapes.AfterSerializer, request)
    found = Event.objects.filter(
        world=world_for(request.user, slug),
        side_id__in=audiences_of(player_of(request).pk),
        pk__gt=asked["after"],
    )
    return Response({"events": worded(list(found.order_by("-pk")[:100])[::-1], player_of(request).pk)})


@extend_schema(parameters=[shapes.PlaceSerializer], responses=answers(OpenApiTypes.OBJECT))
@api_view(["GET"])
def outlook(request: Request, slug: str) -> Response:
    """The nearest own land, and what going straight to it would gain."""
    player, world = player_of(request), world_for(request.user, slug)
    spend("outlook", player.pk, *OUTLOOKS)
    asked = asked_for(shapes.PlaceSerializer, request)
    place = asked["lat"], asked["lng"]
    side, seat = side_of(player.pk), seat_of(world, player.pk)
    return Response(
        GAMES[world.game].outlook(world, side, seat, place, player.pk, lens_for(world, player.pk, side))
    )
