"""Giving up the land in a quiet zone. It is public, and the zone cannot hide it."""

from typing import NamedTuple

from django.db import transaction

from clans.sides import side_key, usual_side
from config.lib.rates import spend
from players.models import Player
from territory.games import GAMES
from territory.games.turns import Order
from territory.models import LandChange, Standing, World, side_of
from territory.shards.queue import enqueue, lock_senders
from trails.models import QuietZone

# For one player: (offers, seconds).
OFFERS = (240, 3600)


class Offer(NamedTuple):
    world: World
    area_m2: int
    orders: list[Order]


def offers_for(player: Player, zone: QuietZone) -> list[Offer]:
    """Of a clan's land, only what this player gained or brought: or any member could wipe it all out."""
    spend("offers", player.pk, *OFFERS)
    side = usual_side(player.pk)
    gains = LandChange.objects.filter(after=side)
    if side != side_key(player.pk):
        gains = gains.filter(player=player)
    held_in = Standing.objects.filter(side_id=side, pieces__gt=0).values("world_id")
    offers = []
    for world in World.objects.visible_to(player).filter(pk__in=held_in):
        rows = gains.filter(world=world).values_list("area", "shape")
        shapes = ((area, bytes(shape)) for area, shape in rows.iterator())
        orders, area_m2 = GAMES[world.game].lots.ceding(world, side, shapes, zone.circle)
        if orders:
            offers.append(Offer(world, round(area_m2), orders))
    return offers


@transaction.atomic
def give_up_land(player: Player, zone: QuietZone) -> list[Offer]:
    ties = lock_senders([player.pk])[player.pk].ties
    offers = offers_for(player, zone)
    for offer in offers:
        enqueue(offer.world.pk, offer.orders, player.pk, side_of(offer.world, ties))
    return offers
