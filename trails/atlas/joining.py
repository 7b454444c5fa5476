"""Outings that end in a shared world, or are too old for one, join their player's atlas by themselves."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Q

from config.lib.chores import apart
from config.lib.sql import query
from territory.models import World
from territory.rules.outings import Point
from territory.rules.outings.route import outside_of
from territory.rules.walking import Circle
from territory.shards.queue import lock_senders
from trails.outings.fences import fences_of
from trails.outings.kept import keep_routes, packed, unpacked
from trails.outings.models import Outing
from trails.outings.tracks import route_of

from .entering import AT_ONCE, enter, is_behind
from .models import Joining, OldRoute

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


def expect_old(player_id: int, source: str, route: Sequence[Point]) -> None:
    """The caller has locked the player."""
    OldRoute.objects.create(player_id=player_id, source=source, points=packed(route))


def forget_old_within(player_id: int, zone: Circle) -> None:
    for old in OldRoute.objects.filter(player_id=player_id).iterator(100):
        OldRoute.objects.filter(pk=old.pk).update(points=packed(outside_of(unpacked(old.points), [zone])))


def count_joining(world: World, player_id: int) -> int:
    if not world.is_atlas:
        return 0
    return sum(model.objects.filter(player_id=player_id).count() for model in (Joining, OldRoute))


def bring_in() -> None:
    old = OldRoute.objects.filter(player__in=World.objects.filter(is_atlas=True).values("atlas_of"))
    for (player_id,) in Joining.objects.values_list("player_id").union(old.values_list("player_id")):
        with apart("Filling the atlas of player", player_id):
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
    old = list(OldRoute.objects.filter(player_id=player_id).order_by("pk")[: AT_ONCE - len(outings)])
    enter(atlas, player_id, copies + [(one.source, unpacked(one.points)) for one in old])
    waiting.filter(outing__in=outings).delete()
    OldRoute.objects.filter(pk__in=[one.pk for one in old]).delete()
    return len(outings) + len(old) == AT_ONCE
