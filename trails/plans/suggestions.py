"""Which way to go for the most ground."""

from territory.games.turns import Json
from territory.rules.sphere import LatLng

from .estimates import Estimator
from .loops import ring

BEARINGS = range(0, 360, 45)
MOST = 3


def suggest(estimator: Estimator, start: LatLng, metres: float) -> list[Json]:
    """The round loops from `start` that gain most, or keep most from fading. The best is first."""
    rings = {bearing: ring(start, metres, bearing) for bearing in BEARINGS}
    tried = [{"bearing": way, "points": loop, **estimator.estimate(loop)} for way, loop in rings.items()]
    return sorted(filter(_worth, tried), key=_worth, reverse=True)[:MOST]


def _worth(estimate: Json) -> int:
    return int(estimate["gain_m2"] + estimate["fading_m2"])
