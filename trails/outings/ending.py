"""What is stored and queued when an outing ends."""

from collections.abc import Sequence

from django.db.models import Sum

from clans.sides import side_at
from config.lib import clock
from territory.games.turns import Order
from territory.models import LandChange, World, side_of
from territory.rankings.totals import Walked
from territory.rules.outings import Diary, Point, Walking
from territory.rules.outings.doorsteps import door_at
from territory.rules.outings.fence import open_gap
from territory.rules.outings.route import length_m
from territory.seasons.visits import area_near
from territory.shards.queue import Sender

from .doorsteps import note_use
from .models import Outing
from .staking import is_of_past_season, stake_orders
from .tracks import arrived_at, route_so_far


def end(world: World, sender: Sender, walking: Walking, diary: Diary) -> tuple[list[Order], list[Walked]]:
    """Stores the outing, whose fixes are stored already. Returns its stake and its public distance."""
    route = route_so_far(sender.id, walking, diary.fences)
    if len(route) < 2:
        return [], []
    doors, metres = diary.doors.private, length_m(route)
    passed = [door.key for door in diary.doors.known if any(door.holds(point.place) for point in route)]
    note_use(passed)
    earlier = Outing.objects.filter(pk=walking.key).first()
    outing = Outing(
        id=walking.key,
        world=world,
        player_id=sender.id,
        side=side_at(sender.id, arrived_at(sender.id, walking.key, route)),
        source=walking.source,
        started_at=clock.moment(route[0].time),
        ended_at=clock.moment(route[-1].time),
        stored_at=clock.moment(clock.now()),
        metres=metres,
        public_metres=length_m(route, lambda place: door_at(doors, place) is None),
        renewed_m2=_renewed(world, side_of(world, sender.ties), walking.key, route),
        doorsteps=passed,
        credit=earlier.credit if earlier else "",
        gap=open_gap(route, metres, doors),
        void=Outing.PAST_SEASON if is_of_past_season(world, route[-1].time) else "",
    )
    outing.save(force_insert=earlier is None)
    walked = [distance_of(outing), *([distance_of(earlier, -1)] if earlier else [])]
    return stake_orders(world, walking.key, route, doors, earlier), walked


def distance_of(outing: Outing, sign: int = 1) -> Walked:
    return Walked(
        outing.world_id, outing.player_id, outing.side, outing.ended_at, sign * outing.public_metres
    )


def _renewed(world: World, side: str, key: int, route: Sequence[Point]) -> float:
    """The side's land that the outing has kept from fading, less what it has gained itself."""
    if not (near := area_near(world, side, [point.place for point in route])):
        return 0.0
    gains = LandChange.objects.filter(outing=key, after=side).aggregate(m2=Sum("area_m2", default=0.0))
    return max(0.0, near - float(gains["m2"]))
