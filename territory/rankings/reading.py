"""What a page and its route have in common: who may read, how often, and what was asked."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from clans.sides import side_key
from config.lib.rates import address_of, spend
from config.lib.refusals import Refusal
from players.api import asked_for
from territory.games.turns import Json
from territory.models import World, side_of
from territory.worlds.access import world_for

from . import boards
from .serializers import BoardQuerySerializer

# (calls, seconds). Visitors are counted by address, which may be a whole class's.
BY_PLAYER, BY_ADDRESS = (120, 60), (600, 60)


def admit(request: HttpRequest, slug: str) -> World:
    world, player_id = world_for(request.user, slug), request.user.pk
    if player_id is None:
        spend("rankings", address_of(request), *BY_ADDRESS)
    else:
        spend("rankings", player_id, *BY_PLAYER)
    return world


def leaderboard(request: HttpRequest, world: World) -> tuple[boards.Leaderboard, int, Json]:
    """The board and page asked for, and what stands on it."""
    query, player_id = asked_for(BoardQuerySerializer, request), request.user.pk
    page, own = query.pop("page"), None
    board = boards.Leaderboard(**query)
    if player_id is None and board.scope == "view":
        raise Refusal("not_authenticated", _("Log in to rank the area in view."), status=401)
    if player_id is not None:
        own = side_of(world, player_id) if board.who == "clans" else side_key(player_id)
    return board, page, boards.page_of(world, board, page, own)
