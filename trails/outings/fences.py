"""Where a player's positions count in a world."""

from django.utils.translation import gettext as _

from config.lib.refusals import Refusal
from territory.games.turns import Order
from territory.matches.running import check_move
from territory.models import World
from territory.rules.sphere import LatLng
from territory.rules.walking import Fences
from territory.worlds.bounds import bounded_order, fences_in
from trails.models import QuietZone


def fences_of(world: World, player_id: int) -> Fences:
    return fences_in(world, [zone.circle for zone in QuietZone.objects.filter(player_id=player_id)])


def fenced_order(world: World, player_id: int, do: str, place: LatLng | None) -> Order:
    """The command for a move, unless it would keep a place where the player's positions do not count."""
    if world.is_match:
        check_move(world, player_id, do)
    order = bounded_order(world, do, place)
    if place and order.payload and fences_of(world, player_id).is_quiet(place):
        message = _("That place is in one of your quiet zones, where nothing is stored or played.")
        raise Refusal("quiet_zone", message)
    return order
