"""Outings that end in a shared world join their player's atlas by themselves."""

from typing import Any

from django.db import transaction
from django.db.models import Q

from config.lib.sql import query
from territory.models import World
from territory.shards.queue import lock_senders
from trails.outings.fences import fences_of
from trails.outings.kept import keep_routes
from trails.outings.models import Outing
from trails.outings.tracks import route_of

from .entering import AT_ONCE, enter, is_behind
from .models import Joining

# Practice can be played by keys, and a match counts toward nothing else.
REAL = Q(world__practice=False, world__is_match=False)


def expect(instance: Outing, **_: Any) -> None:
    """Hears of each outing that ends. Those entered in an atlas are stored in bulk, which tells nobody."""
    if not (instance.world.practice or instance.world.is_match):
        query(
            """INSERT INTO atlas_joining (outing_id, player_id)
               SELECT %s, atlas_of_id FROM territory_world WHERE atlas_of_id = %s ON CONFLICT DO NOTHING""",
            [instance.pk, instance.player_id],
        )


def expect_earlier(player_id: int) -> None:
    """A new atlas starts with the outings whose positions are still stored."""
    earlier = Outing.objects.filter(REAL, player_id=player_id, world__is_atlas=False)
    keys = earlier.values_list("pk", flat=True)
    Joining.objects.bulk_create(Joining(outing_id=key, player_id=player_id) for key in keys)


def count_joining(world: World, player_id: int) -> int:
    return Joining.objects.filter(player_id=player_id).count() if world.is_atlas else 0


def bring_in() -> None:
    for player_id in Joining.objects.values_list("player_id", flat=True).distinct():
        while _bring_some(player_id):
            pass


@transaction.atomic
def _bring_some(player_id: int) -> bool:
    lock_senders([player_id])
    atlas = World.objects.filter(atlas_of=player_id).first()
    if atlas is None or is_behind(atlas, player_id):
        return False
    waiting = Joining.objects.filter(player_id=player_id).select_related("outing__world")
    outings = [one.outing for one in waiting.order_by("outing__started_at")[:AT_ONCE]]
    fences = fences_of(atlas, player_id)
    routes = [(one, route_of(one, fences)) for one in outings if one.void != Outing.TAKEN_BACK]
    # One that was walked in the atlas itself is staked already. Its route must only outlive its fixes.
    keep_routes({one.pk: route for one, route in routes if one.world_id == atlas.pk})
    copies = [(Outing.source_of_copy(one.pk), route) for one, route in routes if one.world_id != atlas.pk]
    enter(atlas, player_id, copies)
    waiting.filter(outing__in=outings).delete()
    return len(outings) == AT_ONCE
