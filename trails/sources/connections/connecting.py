"""Making, changing and ending a player's connection."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import get_language

from players.models import Player
from territory.games import GAMES
from territory.models import World
from trails.outings.models import Outing

from .keys import seal
from .models import Arrival, Connection

# What a new connection brings with it. A real world takes the same by default.
FIRST_FETCH = timedelta(days=7)


def worlds_for(player: Player) -> QuerySet[World]:
    """Those in which a recording can count."""
    games = [name for name, game in GAMES.items() if not game.drafting]
    return World.objects.visible_to(player).filter(game__in=games, uploads=True, practice=False)


def usual_world(player: Player) -> World | None:
    """That of their connection, or else of their latest outing, or else the first."""
    worlds = worlds_for(player)
    connected = Connection.objects.filter(player=player).values("world_id")
    latest = Outing.objects.filter(player=player, world__in=worlds).values("world_id")[:1]
    return worlds.filter(pk__in=connected).first() or worlds.filter(pk__in=latest).first() or worlds.first()


@transaction.atomic
def connect(player: Player, world: World, key: str) -> None:
    """With no key, the one that is stored stays."""
    fields: dict[str, object] = {
        "world": world,
        "language": get_language() or "",
        "time_zone": timezone.get_current_timezone_name(),
        "trouble": "",
    }
    if key:
        fields["sealed_key"] = seal(key)
    if not Connection.objects.select_for_update().filter(player=player, world=world):
        fields |= {"since": timezone.now() - FIRST_FETCH, "listed_at": None}
        _forget_unsettled(player)
    Connection.objects.update_or_create(player=player, defaults=fields)
    check_soon(player)


def check_soon(player: Player) -> None:
    """It still waits as long as the service has asked."""
    Connection.objects.filter(player=player).update(due_at=timezone.now(), checking=True)


@transaction.atomic
def disconnect(player: Player) -> None:
    Connection.objects.filter(player=player).delete()
    _forget_unsettled(player)


def _forget_unsettled(player: Player) -> None:
    player.arrivals.exclude(state__in=Arrival.SETTLED).delete()
