"""Reading an outing's route from its stored fixes."""

from collections.abc import Sequence
from datetime import datetime

from config.lib.clock import moment
from config.lib.sql import query
from territory.rules.outings import Point, Walking
from territory.rules.outings.diary import RESTED
from territory.rules.outings.route import before_rest, parted_by
from territory.rules.walking import Fences

from .kept import kept_route
from .models import Outing

# Times are stored to the microsecond.
_ROUNDING_S = 0.0005


def _route(player_id: int, key: int, since: float, until: float, fences: Fences) -> Sequence[Point]:
    rows = query(
        """SELECT lat, lng, date_part('epoch', time), link FROM trails_storedfix
           WHERE player_id = %s AND outing = %s AND time BETWEEN %s AND %s ORDER BY time, id""",
        [player_id, key, moment(since - _ROUNDING_S), moment(until + _ROUNDING_S)],
    )
    return parted_by([Point((lat, lng), time, link) for lat, lng, time, link in rows], fences.zones)


def route_so_far(player_id: int, walking: Walking, fences: Fences) -> Sequence[Point]:
    route = _route(player_id, walking.key, walking.since, walking.ends_on_foot[1], fences)
    return before_rest(route, walking.camped) if walking.state == RESTED else route


def arrived_at(player_id: int, key: int, route: Sequence[Point]) -> datetime:
    """When the server had half of the route."""
    middle: datetime = query(
        """SELECT percentile_disc(0.5) WITHIN GROUP (ORDER BY stored_at) FROM trails_storedfix
           WHERE player_id = %s AND outing = %s AND time BETWEEN %s AND %s""",
        [player_id, key, moment(route[0].time - _ROUNDING_S), moment(route[-1].time + _ROUNDING_S)],
    )[0][0]
    return middle


def route_of(outing: Outing, fences: Fences) -> Sequence[Point]:
    """Empty once its fixes have been forgotten, unless an atlas keeps it."""
    if outing.world.is_atlas and (kept := kept_route(outing.pk)):
        return kept
    return _route(
        outing.player_id, outing.pk, outing.started_at.timestamp(), outing.ended_at.timestamp(), fences
    )
