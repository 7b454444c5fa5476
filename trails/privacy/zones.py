"""Making a quiet zone."""

from math import cos, radians, sin, sqrt, tau
from random import SystemRandom

from django.db import transaction
from django.utils.translation import gettext as _

from config.lib.rates import spend
from config.lib.refusals import Refusal
from players.models import Player
from territory.rules.blocks import wrap_lng
from territory.rules.sphere import LatLng
from territory.rules.walking.fences import METRES_PER_DEGREE
from territory.shards.queue import lock_senders
from trails.models import QuietZone
from trails.outings.covers import announce_cover

from .retention import forget_news_within, forget_within

MAX_ZONES = 10
MAX_LATITUDE = 85
MIN_RADIUS_M, DEFAULT_RADIUS_M, MAX_RADIUS_M = 100, 300, 2000
# For one player: (zones, seconds).
NEW_ZONES = (60, 3600)


def shifted(place: LatLng, radius_m: float) -> LatLng:
    """Anywhere within half the radius, evenly. Trails that end at a zone's edge give its centre away."""
    random = SystemRandom()
    degrees, bearing = radius_m / 2 * sqrt(random.random()) / METRES_PER_DEGREE, tau * random.random()
    lat, lng = place
    return lat + degrees * cos(bearing), wrap_lng(lng + degrees * sin(bearing) / cos(radians(lat)))


@transaction.atomic
def add_zone(player: Player, lat: float, lng: float, radius_m: int, name: str = "") -> QuietZone:
    """The place itself is not kept. Positions already stored inside the zone go, and so do places in news."""
    spend("zones", player.pk, *NEW_ZONES)
    # Fixes are taken under the same lock, so each is either deleted here or meets the zone.
    lock_senders([player.pk])
    if player.quiet_zones.count() >= MAX_ZONES:
        message = _("You have %(most)d quiet zones. Remove one first.") % {"most": MAX_ZONES}
        raise Refusal("too_many_zones", message)
    lat, lng = shifted((lat, lng), radius_m)
    zone = player.quiet_zones.create(name=name, lat=lat, lng=lng, radius_m=radius_m)
    forget_within(player.pk, zone.circle)
    forget_news_within(player.pk, zone.circle)
    announce_cover(player.pk)
    return zone
