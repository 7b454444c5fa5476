"""The command that stakes an outing, at its end or anew."""

from collections.abc import Sequence

from django.db import transaction

from config.lib import clock
from territory.games import GAMES
from territory.games.turns import Order
from territory.models import World, side_of
from territory.rules.outings import Door, Line, Point, fence_of
from territory.rules.outings.route import length_m
from territory.shards.queue import enqueue, lock_free_players, lock_senders
from territory.worlds.bounds import fences_in

from .doorsteps import doors_of
from .fences import fences_of
from .models import Outing
from .tracks import route_of

# Whoever has more waits a round, so that one player keeps nobody else waiting.
RESTAKES_AT_ONCE = 5


def fence_for(world: World, route: Sequence[Point], doors: Sequence[Door]) -> list[Line]:
    return fence_of(route, length_m(route), doors, fences_in(world)) if route else []


def is_of_past_season(world: World, ended: float) -> bool:
    return world.season_began is not None and ended < world.season_began


def stake_orders(
    world: World, key: int, route: Sequence[Point], doors: Sequence[Door], earlier: Outing | None
) -> list[Order]:
    """`earlier` is what is known of the outing if it has been staked before."""
    cut_until = (earlier and earlier.outcome and earlier.outcome.get("cut_until")) or 0
    since = max(cut_until + 1, world.season_began or 0)
    fence = [line for line in fence_for(world, route, doors) if line.time >= since]
    is_old = world.trail_age_s is not None and clock.now() - route[0].time > world.trail_age_s
    return GAMES[world.game].stake(world, key, fence, neutral=is_old or bool(earlier and earlier.restake))


def restake_marked() -> None:
    marked = Outing.objects.filter(restake=True).order_by()
    for player_id in marked.values_list("player_id", flat=True).distinct():
        _restake(player_id)


@transaction.atomic
def _restake(player_id: int) -> None:
    """A player who is locked, as by an upload, is left for the next round."""
    if not lock_free_players([player_id]):
        return
    sender = lock_senders([player_id]).get(player_id)
    marked = Outing.objects.filter(player_id=player_id, restake=True).select_related("world")
    for outing in marked.order_by("ended_at")[:RESTAKES_AT_ONCE]:
        world = outing.world
        route = route_of(outing, fences_of(world, player_id))
        is_member = World.objects.visible_to(outing.player).filter(pk=world.pk).exists()
        if sender and sender.may_play and is_member and route and not outing.void:
            orders = stake_orders(world, outing.pk, route, doors_of(world, player_id).private, outing)
            enqueue(world.pk, orders, player_id, side_of(world, sender.ties))
        Outing.objects.filter(pk=outing.pk).update(restake=False)
