"""A triangle bot founds at the edge of the view and grows by small triangles. It leaves beginners alone.

It plans one move at a time from the map as it is, and dawdles, so that people have time to cut its drafts.
"""

from math import tau
from random import Random

from config.lib import clock
from territory.games.base import Unlocked
from territory.games.triangles.judging import verdict_on
from territory.games.triangles.outlines import centre_of
from territory.games.triangles.stores import Stored
from territory.games.triangles.table import TriangleTable
from territory.models import Standing
from territory.rules import triangles
from territory.rules.sphere import LatLng, distance_m
from territory.rules.triangles import Outcome, Shape, lat_lng, point_at
from territory.rules.triangles.area import gained_m2
from territory.rules.triangles.limits import smallest_angle

from .brains import Bot, Brain, Move, towards

MOVES_A_SECOND = 0.25
TRIES = 8
RANGE_M = 900
# A side with no more triangles than this has only its base. Bots keep so far from it.
BEGINNER_TRIANGLES = 1
ROOM_M = 250
LEAST_GAIN_M2 = 3000
LEAST_ANGLE = 25


def plan(bot: Bot, random: Random) -> list[Move]:
    if random.random() > MOVES_A_SECOND:
        return []
    table = TriangleTable(Stored(bot.world.pk), Unlocked())
    draft = table.draft(bot.player_id)
    points = [lat_lng(point) for point in draft.points] if draft else []
    if points and distance_m(bot.near, points[0]) > 2 * RANGE_M:
        return [("cancel_p1", points[0])]

    def around(place: LatLng, nearest: float, furthest: float) -> list[LatLng]:
        return [
            towards(place, random.uniform(0, tau), random.uniform(nearest, furthest)) for _ in range(TRIES)
        ]

    if len(points) == 3:
        do, places = "close", points[:1]
    elif points:
        do, places = f"p{len(points) + 1}", around(points[0], 120, 300)
    elif land := [one for one in table.claims_near(_diagonal(bot.near, RANGE_M)) if one.side == bot.side]:
        do, places = "p1", [_near_a_corner(random.choice(land).corners, random)]
    else:
        do, places = "found", around(bot.near, 300, 600)
    for place in places:
        if _is_good(bot, table, do, place):
            return [(do, place)]
    return [("cancel_p1", points[0])] if points else []


def _is_good(bot: Bot, table: TriangleTable, do: str, place: LatLng) -> bool:
    move = triangles.Move(bot.player_id, bot.side, do, point_at(*place), clock.now())
    outcome = verdict_on(table, move, bot.world.settings)
    if not isinstance(outcome, Outcome) or distance_m(bot.near, place) > RANGE_M:
        return False
    if do == "p3":
        gain = gained_m2(outcome.shape, (claim.corners for claim in table.land_met(outcome.shape)))
        if gain < LEAST_GAIN_M2 or smallest_angle(outcome.shape) < LEAST_ANGLE:
            return False
    room = _diagonal(place, ROOM_M)
    bothered = {claim.side for claim in table.claims_near(room)} | {d.side for d in table.drafts_near(room)}
    bothered.update(cut.draft.side for cut in outcome.cuts)
    people = Standing.objects.filter(world=bot.world, side_id__in=bothered - {bot.side})
    return not people.filter(pieces__lte=BEGINNER_TRIANGLES).exists()


def _diagonal(place: LatLng, metres: float) -> Shape:
    """An edge whose bounds reach so far round the place."""
    return tuple(point_at(*towards(place, bearing, metres * 2**0.5)) for bearing in (tau / 8, 5 * tau / 8))


def _near_a_corner(corners: Shape, random: Random) -> LatLng:
    corner = random.choice(corners)
    return centre_of((*corners, *[corner] * 9))


BRAIN = Brain(plan)
