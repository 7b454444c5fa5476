from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from config.lib.fields import PlaceSerializer
from config.lib.rates import spend
from config.lib.refusals import Refusal
from players.api import asked_for, validated
from players.authentication import player_of
from players.schema import answers
from territory.games import GAMES
from territory.models import player_state_of, side_of
from territory.shards.moves import queue_move, refusal_of, sent_before, wait_for
from territory.worlds.access import world_for
from trails.intake.fixes import read_fixes
from trails.intake.taking import take_fixes
from trails.intake.verdicts import explained
from trails.outings.covers import lens_for
from trails.outings.fences import fenced_order

from . import serializers
from .standing import standing_of

MAX_FIXES = 5000
# For one player: (calls, seconds). A held arrow key makes about ten moves a second.
MOVES = (1500, 60)
DELIVERIES = (3000, 60)
OUTLOOKS = (120, 60)


@extend_schema(
    request=serializers.MoveSerializer,
    responses=answers(serializers.MoveStatusSerializer) | answers(serializers.MoveStatusSerializer, 202),
)
@api_view(["POST"])
def moves(request: Request, slug: str) -> Response:
    """Plays a move: 200 when played, 409 when refused, 202 if it is still queued after 5 s."""
    player, world = player_of(request), world_for(request.user, slug)
    spend("moves", player.pk, *MOVES)
    move = validated(serializers.MoveSerializer, request)
    place = (move["lat"], move["lng"]) if "lat" in move and "lng" in move else None
    try:
        order = fenced_order(world, player.pk, move["do"], place)
        command = queue_move(world, player.pk, order, move["key"])
    except Refusal:
        # A resent move may have been taken before this was so, as in a match that has been paused since.
        if not (earlier := sent_before(world, player.pk, move["key"])):
            raise
        command = earlier
    played = wait_for(command)
    if played is None:
        return Response({"status": "queued"}, status=202)
    if refusal := refusal_of(world, played):
        raise refusal
    return Response({"status": "played"})


@extend_schema(request=serializers.FixesSerializer, responses=answers(serializers.ReceiptSerializer, 202))
@api_view(["POST"])
def fixes(request: Request, slug: str) -> Response:
    """Stores up to 5,000 fixes durably. They are played soon after; `pending` in `me` says when."""
    player, world = player_of(request), world_for(request.user, slug)
    spend("fixes", player.pk, *DELIVERIES)
    sent = read_fixes(request.data, MAX_FIXES, "api")
    receipt = take_fixes(world, player.pk, sent)
    return Response({"received": len(sent), "ignored": explained(receipt.verdicts)}, status=202)


@extend_schema(responses=answers(serializers.StandingSerializer))
@api_view(["GET"])
def me(request: Request, slug: str) -> Response:
    return Response(standing_of(world_for(request.user, slug), player_of(request).pk))


@extend_schema(parameters=[PlaceSerializer], responses=answers(OpenApiTypes.OBJECT))
@api_view(["GET"])
def outlook(request: Request, slug: str) -> Response:
    """The nearest own land, and what going straight to it would gain."""
    player, world = player_of(request), world_for(request.user, slug)
    spend("outlook", player.pk, *OUTLOOKS)
    asked = asked_for(PlaceSerializer, request)
    place = asked["lat"], asked["lng"]
    side, player_state = side_of(world, player.pk), player_state_of(world, player.pk)
    return Response(
        GAMES[world.game].outlook(
            world, side, player_state, place, player.pk, lens_for(world, player.pk, side)
        )
    )
