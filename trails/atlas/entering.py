"""Entering whole outings in an atlas: a row, a packed route and a stake for each, and no row for a fix."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q

from clans.sides import side_key
from config.lib import clock
from territory.games import GAMES
from territory.games.turns import Order
from territory.models import QueuedCommand, World
from territory.rules.outings import Point, fence_of
from territory.rules.outings.doorsteps import KEY_BITS
from territory.rules.outings.fence import open_gap
from territory.rules.outings.route import LEAST_M, length_m, outside_of
from territory.rules.walking.fences import UNFENCED
from territory.shards.queue import enqueue
from trails.outings import doorsteps
from trails.outings.fences import fences_of
from trails.outings.kept import keep_routes
from trails.outings.models import Outing

# The player is locked meanwhile, and other imports wait behind what is queued, so both stay small.
AT_ONCE = 10
MOST_QUEUED = 50
# Two recordings of one outing never measure quite the same.
LONGER = 1.1
# Only so that the index by an outing's end can serve.
LONGEST_OUTING = timedelta(days=30)
REPLACED = "source", "started_at", "ended_at", "stored_at", "metres", "gap"


class Entered(NamedTuple):
    """`keys` has each route's outing, or None if the atlas had it already."""

    keys: list[int | None]
    commands: list[int]


def is_behind(atlas: World, player_id: int) -> bool:
    return QueuedCommand.objects.filter(world=atlas, player_id=player_id).count() >= MOST_QUEUED


def enter(atlas: World, player_id: int, routes: Sequence[tuple[str, Sequence[Point]]]) -> Entered:
    """Each route comes with its source. The caller has locked the player."""
    zones = fences_of(atlas, player_id).zones  # One may be newer than the route.
    parted = [(source, outside_of(route, zones)) for source, route in routes]
    drafts = [(_outing(atlas, player_id, source, route), route) for source, route in parted]
    known = _around([outing for outing, _route in drafts if outing])
    keys: list[int | None] = []
    kept: dict[int, Sequence[Point]] = {}
    for outing, route in drafts:
        same = [other for other in known.values() if outing and _is_same(outing, other)]
        if outing is None or outing.metres <= LONGER * sum(other.metres for other in same):
            keys.append(None)
            continue
        # It takes the place of the parts of itself that came before.
        if same:
            outing.pk = same[0].pk
        for part in same[1:]:
            del known[part.pk]
            kept.pop(part.pk, None)
            Outing.objects.filter(pk=part.pk).delete()
        known[outing.pk], kept[outing.pk] = outing, route
        keys.append(outing.pk)

    outings = [known[key] for key in kept]
    Outing.objects.bulk_create(outings, update_conflicts=True, unique_fields=["id"], update_fields=REPLACED)
    keep_routes(kept)
    orders = [order for outing in outings for order in _stake(atlas, outing, kept[outing.pk])]
    commands = enqueue(atlas.pk, orders, player_id, side_key(player_id), bulky=True) if orders else []
    return Entered(keys, commands)


def _outing(atlas: World, player_id: int, source: str, route: Sequence[Point]) -> Outing | None:
    if (metres := length_m(route)) < LEAST_M:
        return None
    return Outing(
        id=doorsteps.RANDOM.getrandbits(KEY_BITS),
        world=atlas,
        player_id=player_id,
        side=side_key(player_id),
        source=source,
        started_at=clock.moment(route[0].time),
        ended_at=clock.moment(route[-1].time),
        stored_at=clock.moment(clock.now()),
        metres=metres,
        public_metres=0,
        gap=open_gap(route, metres, ()),
    )


def _around(outings: Sequence[Outing]) -> dict[int, Outing]:
    if not outings:
        return {}
    meets = (
        Q(ended_at__range=(one.started_at, one.ended_at + LONGEST_OUTING), started_at__lte=one.ended_at)
        for one in outings
    )
    own = Outing.objects.filter(world_id=outings[0].world_id, player_id=outings[0].player_id)
    return {outing.pk: outing for outing in own.filter(Q(*meets, _connector=Q.OR))}


def _is_same(one: Outing, other: Outing) -> bool:
    """Whether they share most of the shorter one's time."""
    shared = min(one.ended_at, other.ended_at) - max(one.started_at, other.started_at)
    return 2 * shared >= min(one.ended_at - one.started_at, other.ended_at - other.started_at)


def _stake(atlas: World, outing: Outing, route: Sequence[Point]) -> list[Order]:
    fence = fence_of(route, outing.metres, (), UNFENCED)
    return GAMES[atlas.game].stake(atlas, outing.pk, fence, neutral=False)
