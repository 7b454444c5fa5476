"""The area of a bounded world."""

from collections.abc import Sequence
from functools import lru_cache
from threading import get_ident

import shapely
from django.utils.translation import gettext as _

from config.lib.refusals import Refusal
from territory.games.turns import Order
from territory.models import World
from territory.rules.sphere import LatLng
from territory.rules.walking import Circle, Fences
from territory.rules.walking.fences import Core
from territory.shards.moves import order_for


@lru_cache(maxsize=2048)
def _prepared(wkb: bytes, thread: int) -> shapely.Geometry:
    """One for each thread, since GEOS writes to a prepared geometry as it is used."""
    area = shapely.make_valid(shapely.from_wkb(wkb))
    shapely.prepare(area)
    return area


@lru_cache(maxsize=512)
def _core(wkb: bytes) -> Core | None:
    return Core.of(_prepared(wkb, get_ident()))


def fences_in(world: World, zones: Sequence[Circle] = ()) -> Fences:
    wkb = world.bounds_wkb
    return Fences(zones, _prepared(wkb, get_ident()), _core(wkb)) if wkb else Fences(zones)


def bounded_order(world: World, do: str, place: LatLng | None) -> Order:
    """The command for a move, unless it would keep a place outside the world's area."""
    order = order_for(world, do, place)
    if place and order.payload and fences_in(world).is_outside(place):
        raise Refusal("outside", _("That place is outside this world's area."))
    return order
