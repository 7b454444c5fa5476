"""Where a player's positions count in a world."""

from functools import lru_cache
from threading import get_ident

import shapely
from django.utils.translation import gettext as _

from players.refusals import Refusal
from territory.games.turns import Order
from territory.models import World
from territory.rules.sphere import LatLng
from territory.rules.walking import Fences
from territory.shards.moves import order_for

from .models import QuietZone


@lru_cache(maxsize=256)
def _prepared(wkb: bytes, thread: int) -> shapely.Geometry:
    """One for each thread, since GEOS writes to a prepared geometry as it is used."""
    area = shapely.make_valid(shapely.from_wkb(wkb))
    shapely.prepare(area)
    return area


def area_of(world: World) -> shapely.Geometry | None:
    return _prepared(bytes(world.bounds.wkb), get_ident()) if world.bounds else None


def fences_of(world: World, player_id: int) -> Fences:
    return Fences([zone.circle for zone in QuietZone.objects.filter(player_id=player_id)], area_of(world))


def fenced_order(world: World, player_id: int, do: str, place: LatLng | None) -> Order:
    """The command for a move, unless it would keep a place where the player's positions do not count."""
    order = order_for(world, do, place)
    if place and order.payload:
        fences = fences_of(world, player_id)
        if fences.is_quiet(place):
            message = _("That place is in one of your quiet zones, where nothing is stored or played.")
            raise Refusal("quiet_zone", message)
        if fences.is_outside(place):
            raise Refusal("outside", _("That place is outside this world's area."))
    return order
