"""What running a plan would win: the commands of its outing, played on a table that is never saved."""

from collections.abc import Sequence

from django.contrib.gis.geos import LineString
from django.contrib.gis.measure import D

from config.lib import clock
from territory.games import GAMES
from territory.games.base import Unlocked
from territory.games.hexes.table import HexTable
from territory.games.turns import Json, Order, Turn
from territory.models import World, side_of
from territory.rules.outings import Door, Move, Point
from territory.rules.outings.fence import open_gap
from territory.rules.outings.route import JUMP, LEAST_M, WALKED, length_m
from territory.rules.outings.way import Way
from territory.rules.sphere import LatLng, distance_m
from territory.rules.walking import Leg
from territory.rules.walking.fixes import QUIET, Fix
from territory.seasons.models import LastVisit
from territory.seasons.visits import NEAR_M, area_near
from trails.logbook.reasons import shortfalls, too_short, why_nothing
from trails.outings.doorsteps import doors_of
from trails.outings.fences import fences_of
from trails.outings.staking import fence_for

from .loops import loop_m, places_along
from .public_map import PublicMap

_OUTING = 1
_NOTHING = {"gain_m2": 0, "taken_m2": 0, "renewed_m2": 0, "fading_m2": 0}


class Estimator:
    """Tries one player's plans in one world."""

    def __init__(self, world: World, player_id: int) -> None:
        self.world, self.player_id, self.now = world, player_id, clock.now()
        self.game, self.side = GAMES[world.game], side_of(world, player_id)
        self.doors, self.fences = doors_of(world, player_id), fences_of(world, player_id)

    def estimate(self, corners: Sequence[LatLng]) -> Json:
        route, metres = self._route(corners), round(loop_m(corners))
        if (counted := length_m(route)) < LEAST_M:
            return {"metres": metres, **_NOTHING, "note": too_short()}
        doors = self.doors.private
        if self.doors.wanted_at(route[0].place):
            doors.append(Door(0, *route[0].place))  # The real one is shifted at random about this place.
        orders = [
            *self.game.follow(self.world, self._moves(route, doors)),
            *self.game.stake(self.world, _OUTING, fence_for(self.world, route, doors), neutral=False),
        ]
        gain, taken, outcome = self._play(orders, doors)
        gap, places = open_gap(route, counted, doors), [point.place for point in route]
        note = next(shortfalls(self.world, outcome, gap), None)
        return {
            "metres": metres,
            "gain_m2": round(gain),
            "taken_m2": round(taken),
            "renewed_m2": round(area_near(self.world, self.side, places)),
            "fading_m2": round(self._fading_near(places)),
            "note": note if gain else why_nothing(self.world, "", outcome, gap),
        }

    def _route(self, corners: Sequence[LatLng]) -> list[Point]:
        """Without what lies in quiet zones or outside the world."""
        route, link = [], JUMP
        for place in places_along(corners):
            if self.fences.is_quiet(place):
                link = QUIET
            elif self.fences.is_outside(place):
                link = JUMP
            else:
                route.append(Point(place, self.now, link))
                link = WALKED
        return route

    def _moves(self, route: Sequence[Point], doors: Sequence[Door]) -> list[Move]:
        way, limits, last = Way(), self.world.limits, None
        moves: list[Move] = []
        for place, time, link in route:
            start, gap = last if link == WALKED else None, QUIET if link == QUIET else ""
            metres = distance_m(start or place, place)
            leg = Leg(start, place, time, False, last is None, metres, Fix(*place, time), stream=0, gap=gap)
            moves += way.follow(_OUTING, leg, doors, limits, self.fences)
            last = place
        return moves + way.finish(_OUTING, route[-1].place, self.now, False, doors, self.fences)

    def _play(self, orders: Sequence[Order], doors: Sequence[Door]) -> tuple[float, float, Json]:
        """The area gained, how much of that was a rival's, and what the stake met."""
        world, table = self.world, HexTable(PublicMap(self.world.pk, Unlocked()))
        gain = taken = 0.0
        state: Json = {}
        outcome: Json = {}
        for kind, payload, _block in orders:
            payload["doorsteps"] = [list(door.centre) for door in doors]
            turn = Turn(
                0, world.pk, self.player_id, self.side, kind, payload, self.now, world.settings, state
            )
            self.game.play(table, turn)
            gain += sum(one.area_m2 for one in turn.transfers)
            taken += sum(one.area_m2 for one in turn.transfers if one.before)
            outcome = turn.outcome
        return gain, taken, outcome

    def _fading_near(self, places: Sequence[LatLng]) -> float:
        """Only the side's own: which of a rival's land fades would tell where they have not been."""
        way = LineString([(lng, lat) for lat, lng in places], srid=4326)
        warned = LastVisit.objects.filter(world=self.world, side_id=self.side, warned_at__isnull=False)
        lots = list(warned.filter(ground__dwithin=(way, D(m=NEAR_M))).values_list("lot", flat=True))
        return self.game.lots.area_m2(self.world.pk, self.side, lots) if lots else 0.0
