"""A hex bot founds at the edge of the view and walks small loops from its land. It leaves beginners alone."""

from math import pi, tau
from random import Random

from territory.games.base import Unlocked
from territory.games.hexes import HEXES
from territory.games.hexes.source import Stored
from territory.models import Standing
from territory.rules import hexes
from territory.rules.sphere import LatLng, distance_m

from .brains import Bot, Brain, Move, towards

STRIDE_M = 45
# A side with no more cells than this has yet to make a real capture.
BEGINNER_CELLS = 30


def plan(bot: Bot, random: Random) -> list[Move]:
    goal = towards(bot.near, random.uniform(0, tau), random.uniform(350, 650))
    land = HEXES.outlook(bot.world, bot.side, {}, goal)["nearest"]
    if land is None or distance_m(bot.near, (land["lat"], land["lng"])) > 1200:
        return [("found", goal)]
    home, heading, radius = (land["lat"], land["lng"]), random.uniform(0, tau), random.uniform(80, 170)
    middle = towards(home, heading, radius)
    if _has_beginner(bot, middle, reach=round(radius / STRIDE_M) + 2):
        return []
    strides = round(tau * radius / STRIDE_M)
    loop = [towards(middle, heading + pi + tau * i / strides, radius) for i in range(1, strides)]
    return [("abandon", None), ("jump", home), *(("walk", place) for place in [*loop, home])]


def spares(bot: Bot, move: Move) -> bool:
    do, place = move
    return place is not None and _has_beginner(bot, place, reach=6 if do == "found" else 1)


def _has_beginner(bot: Bot, place: LatLng, reach: int) -> bool:
    """Whether a beginner's land or trail is within so many cells."""
    around = hexes.masks_of(hexes.disk(hexes.cell_at(*place, bot.world.resolution), reach))
    sides = set()
    for parcel, plot in Stored(bot.world.pk, Unlocked()).plots(around).items():
        sides |= {side for side, mask in plot.land.items() if mask & around[parcel]}
        sides |= {
            side for side, trail in plot.trails.items() if hexes.masks_of(trail)[parcel] & around[parcel]
        }
    rivals = sides - {bot.side}
    return Standing.objects.filter(world=bot.world, side_id__in=rivals, pieces__lte=BEGINNER_CELLS).exists()


BRAIN = Brain(plan, spares)
