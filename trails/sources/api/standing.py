"""Where a player stands in a world: the `me` route."""

from datetime import timedelta

from django.db.models import F, Sum
from django.utils import timezone

from clans.models import Side
from config.lib import clock
from players.models import Player
from territory.games import GAMES
from territory.games.turns import Json
from territory.models import QueuedCommand, Standing, World, player_state_of, side_of
from territory.rules.settings import next_founding
from trails.atlas.joining import count_joining
from trails.intake.verdicts import explained
from trails.models import Tally, Walker
from trails.outings.covers import lens_for
from trails.outings.models import Outing
from trails.sources.recordings.accepting import count_unfinished


def standing_of(world: World, player_id: int) -> Json:
    mine = {"world": world, "player_id": player_id}
    # Counted in the order in which inputs move on, and before the land: 0 means that the figures are final.
    pending = count_unfinished(world, player_id)
    walker = Walker.objects.filter(**mine).values_list("waiting", "riding", "silent_at").first()
    waiting, riding, silent_at = walker or (0, False, None)
    pending += waiting + (silent_at is not None and silent_at <= clock.now())
    pending += Outing.objects.filter(**mine, restake=True).count()
    pending += count_joining(world, player_id)
    pending += QueuedCommand.objects.filter(**mine).count()

    side, player_state = Side.objects.get(pk=side_of(world, player_id)), player_state_of(world, player_id)
    score = Standing.objects.filter(world=world, side=side, pieces__gt=0).values_list("pieces", "area_m2")
    pieces, area_m2 = score.first() or (0, 0)
    found_after = next_founding(world.settings, player_state.get("founded_at"), landless=not pieces)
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
            world, player_id, side.key, pieces, player_state, lens_for(world, player_id, side.key)
        ),
    }


def note_walkers() -> None:
    """Somebody who plays by tracker alone opens no page, and is not absent for that."""
    walked = Walker.objects.filter(seen_at__gt=F("player__last_seen") + timedelta(hours=1))
    for player_id, seen_at in walked.order_by("seen_at").values_list("player_id", "seen_at"):
        Player.objects.filter(pk=player_id).update(last_seen=seen_at)
