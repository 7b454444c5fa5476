"""Where a player stands in a world: the `me` route."""

from collections.abc import Callable
from datetime import timedelta

from django.db.models import F, Sum
from django.utils import timezone

from clans.models import Side
from clans.sides import side_of
from players.models import Player
from territory import clock
from territory.games import GAMES
from territory.games.turns import Json
from territory.models import QueuedCommand, Seat, Standing, World
from territory.rules.settings import next_founding

from .models import Tally, Walker
from .outings.models import Outing
from .privacy.covers import lens_for
from .verdicts import explained

# Each counts a player's inputs to a world that have yet to become fixes or commands.
PENDING_INPUTS: list[Callable[[World, int], int]] = []


def seat_of(world: World, player_id: int) -> Json:
    return Seat.objects.filter(world=world, player_id=player_id).values_list("state", flat=True).first() or {}


def standing_of(world: World, player_id: int) -> Json:
    mine = {"world": world, "player_id": player_id}
    # Counted in the order in which inputs move on, and before the land: 0 means that the figures are final.
    pending = sum(count(world, player_id) for count in PENDING_INPUTS)
    walker = Walker.objects.filter(**mine).values_list("waiting", "riding", "silent_at").first()
    waiting, riding, silent_at = walker or (0, False, None)
    pending += waiting + (silent_at is not None and silent_at <= clock.now())
    pending += Outing.objects.filter(**mine, restake=True).count()
    pending += QueuedCommand.objects.filter(**mine).count()

    side, seat = Side.objects.get(pk=side_of(player_id)), seat_of(world, player_id)
    score = Standing.objects.filter(world=world, side=side, pieces__gt=0).values_list("pieces", "area_m2")
    pieces, area_m2 = score.first() or (0, 0)
    found_after = next_founding(world.settings, seat.get("founded_at"), landless=not pieces)
    tallies = Tally.objects.filter(**mine, hour__gte=timezone.now() - timedelta(days=1))
    return {
        "side": side.key,
        "name": side.name,
        "colour": side.colour,
        "area_m2": round(area_m2),
        "pending": pending,
        "found_after": clock.moment(found_after) if found_after > clock.now() else None,
        "riding": riding,
        "ignored": explained(dict(tallies.values_list("verdict").annotate(Sum("count")))),
        **GAMES[world.game].summary(
            world, player_id, side.key, pieces, seat, lens_for(world, player_id, side.key)
        ),
    }


def note_walkers() -> None:
    """Somebody who plays by tracker alone opens no page, and is not absent for that."""
    walked = Walker.objects.filter(seen_at__gt=F("player__last_seen") + timedelta(hours=1))
    for player_id, seen_at in walked.order_by("seen_at").values_list("player_id", "seen_at"):
        Player.objects.filter(pk=player_id).update(last_seen=seen_at)
